import unicodedata
from dataclasses import replace

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.errors import InputError
from lisa_spark.graph.readers import princeton as wordnet_30
from lisa_spark.graph.readers import translations

JOY, ANGER, HAPPY = "07527352-n", "07516354-n", "01148283-a"
TAB = f"""# Sample\tpol\thttp://example.org\tCC0
{JOY}\tpol:lemma\tRadość
{JOY}\tpol:def\t0\t"wielkie szczęście
{ANGER}\tlemma\tzły_humor
{ANGER}\tpol:lemma\tGAP!
01148283-s\tpol:lemma\tszczęśliwy
"""
LEMMAS = [("pol", "radość", JOY), ("pol", "zły humor", ANGER), ("pol", "szczęśliwy", HAPPY)]


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    path = tmp_path_factory.mktemp("omw") / "pol.tab"

    def run(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return translations.read(path, "pol.tab")

    return run


@pytest.fixture
def keys(monkeypatch):
    """Three of WordNet 3.0's sense keys, in place of its download."""
    known = {"joy%1:12:00::": JOY, "anger%1:12:00::": ANGER, "happy%3:00:00::": HAPPY}
    monkeypatch.setattr(wordnet_30, "sense_keys", lambda cure: known)


def renumbered(wordnet, ids):
    def change(table, column):
        values = pa.array([ids.get(value, value) for value in table[column].to_pylist()])
        return table.set_column(table.column_names.index(column), column, values)

    return replace(
        wordnet, synsets=change(wordnet.synsets, "id"), lemmas=change(wordnet.lemmas, "synset")
    )


@pytest.mark.parametrize(
    "content",
    [
        TAB,
        unicodedata.normalize("NFD", TAB),
        TAB.replace("\n", "\r\n").encode("utf-8-sig"),
        TAB.encode("utf-16"),
        TAB.replace("\t", ";").replace("Radość", '"Radość"'),
        f"Polish words\nsynset\ttype\tword\n\n{TAB}{JOY}\tpol:lemma\tradość",
    ],
    ids=["clean", "nfd", "windows", "utf-16", "spreadsheet", "title and repeat"],
)
def test_lemmas_are_read_and_normalised(parse, content):
    assert parse(content) == LEMMAS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("hello\n", "holds no lemmas"),
        (f"{JOY}\tlemma\tradość\n", "line 1: no language is named"),
        (f"{TAB}{JOY} pol:lemma radość\n", "line 7: expected a row like"),
        (f"{TAB}radość\t{JOY}\tpol:lemma\n", "line 7: expected a row like"),
        (f"{TAB}radość\tpol:lemma\t{JOY}\n", "line 7: expected a row like"),
        (TAB.encode("cp1250"), "--encoding"),
    ],
)
def test_bad_files_are_refused(parse, content, message):
    with pytest.raises(InputError, match=message):
        parse(content)


def test_any_damage_gives_lemmas_or_a_clear_error(survives_damage, parse):
    survives_damage(TAB.encode(), parse)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text("ażłéß,;'情", min_size=1, max_size=6), min_size=1, unique=True))
def test_any_words_come_back(parse, words):
    text = "".join(f"{JOY}\tpol:lemma\t{word}\n" for word in words)
    assert [word for _, word, _ in parse(text)] == words


def test_lemmas_link_by_id_and_the_rest_are_counted(princeton):
    table, report = translations.link([*LEMMAS, ("pol", "nic", "99999999-n")], princeton, "f")
    assert table.to_pylist()[2] == {
        "lang": "pol",
        "word": "szczęśliwy",
        "pos": "a",
        "synset": HAPPY,
    }
    assert report == {"languages": ["pol"], "linked_by": "id", "linked": 3, "dropped": 1}


def test_offsets_reach_another_wordnet_through_sense_keys(tiny, keys):
    # Anger's offset in WordNet 3.0 is joy's in this one.
    other = renumbered(tiny, {JOY: ANGER, ANGER: "00000001-n", HAPPY: "00000002-a"})
    table, report = translations.link(LEMMAS, other, "f")
    assert table["synset"].to_pylist() == [ANGER, "00000001-n", "00000002-a"]
    assert report["linked_by"] == "sense key"


def test_offsets_that_cannot_be_mapped_are_refused(tiny, princeton, keys):
    with pytest.raises(InputError, match="Only 0 of the 1 synset ids"):
        translations.link([("pol", "radość", "07542591-n")], princeton, "f")
    other = renumbered(tiny, {JOY: ANGER, ANGER: "00000001-n"})
    with pytest.raises(InputError, match="No lemma in f finds its synset"):
        translations.link(LEMMAS, replace(other, lemmas=other.lemmas.slice(0, 0)), "f")


def test_only_princetons_own_offsets_pass_for_them(princeton):
    assert wordnet_30.sense_keys("")["glad%5:00:00:willing:00"] == "02565583-a"
    assert wordnet_30.has_same_offsets(princeton)
    assert not wordnet_30.has_same_offsets(renumbered(princeton, {HAPPY: "01148284-a"}))


def test_the_shared_files_link_whole(shared_data, princeton):
    for lang, word, synset in [("pol", "gniew", ANGER), ("ita", "gioia", JOY)]:
        lemmas = translations.read(shared_data / "wordnets" / f"wn-data-{lang}.tab", lang)
        assert (lang, word, synset) in lemmas
        assert translations.link(lemmas, princeton, lang)[1]["dropped"] == 0
