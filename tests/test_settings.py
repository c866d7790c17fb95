import pytest

from lisa_spark.errors import InputError
from lisa_spark.settings import PROFILES, check_relations, load_settings


def write(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("profile", PROFILES)
def test_profiles_load_by_name_and_by_path(profile):
    assert load_settings(profile) == load_settings(f"lisa_spark/profiles/{profile}.toml")


def test_the_paper_profile_is_formula_3_with_a_loss_per_hop():
    paper = load_settings("paper")
    assert paper.propagation.hop == 0.9
    assert set(paper.conductance.values()) == {0, 1}
    assert "hyponym" in paper.propagation.divided
    assert "hypernym" not in paper.propagation.divided
    assert not paper.seeds.graded


def test_a_file_changes_only_what_it_names(tmp_path):
    mine = write(tmp_path, '\ufeffbase = "paper"\r\n[conductance]\r\nantonym = 0.5\r\n')
    settings = load_settings(mine)
    assert settings.conductance["antonym"] == 0.5
    assert settings.conductance["hypernym"] == 1
    assert settings.senses.choice == "paper"


def test_all_problems_are_reported_together(tmp_path):
    mine = write(tmp_path, "[propagation]\nflor = 0.1\nhop = nan\n[conductance]\nhyponym = 1.5\n")
    with pytest.raises(InputError) as caught:
        load_settings(mine)
    for part in ("propagation.flor", "Did you mean 'floor'", "propagation.hop", "hyponym = 1.5"):
        assert part in str(caught.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[propagation\n", "line 1"),
        ('base = "papr"', "`base` must be one of"),
        ("propagation = 3", "propagation = 3"),
        ("[conductance]\nhyponym = true", "hyponym = True"),
        ("[refinement.shares]\nglos = 1", "Did you mean 'gloss'"),
        ("[refinement.shares]\nembedding = 0.5", "needs an embedding_model"),
        ("[refinement.shares]\ngloss = 0\npropagated = 0", "must be above 0"),
        ("hop = 0.5", r"belongs under \[propagation\]"),
        ('targets = "joy"', r"must be a list: \['joy'\]"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        load_settings(write(tmp_path, text))


def test_a_missing_file_lists_the_profiles():
    with pytest.raises(InputError, match="default, paper, embeddings"):
        load_settings("papr")


def test_a_relation_must_be_wordnets_or_the_graphs():
    settings = load_settings(conductance={"hypernim": 0.5})
    check_relations(settings, ["hypernim"])
    with pytest.raises(InputError, match="Did you mean 'hypernym'"):
        check_relations(settings, ["hypernym"])
