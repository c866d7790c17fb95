import pytest

from lisa_spark.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "The screen is awful but the speakers are superb",
        "Superb speakers, awful screen",
        "Although the screen is dreadful, I love the speaker.",
        "I hate the screens. The speakers? Wonderful speakers.",
        "The screen is not good and the speakers are excellent",
        "The speakers are far better than the screen",
        "The screen is four inches wide but the speakers are wonderful",
    ],
)
def test_opposed_aspects_have_opposite_signs(lexicon, text):
    rows = lexicon.score_aspects([text], ["screen", "speaker"]).to_pylist()
    valences = {row["aspect"]: row["valence"] for row in rows}
    assert valences["screen"] < 0 < valences["speaker"]


def test_a_row_for_each_mention_in_any_inflection(lexicon):
    texts = [None, "Both Batteries died", "a combattery", "Great battery-life; café, fine battery"]
    rows = lexicon.score_aspects(texts, ["battery", "battery life", "café"]).to_pylist()
    assert [(r["row"], r["aspect"], texts[r["row"]][r["start"] : r["end"]]) for r in rows] == [
        (1, "battery", "Batteries"),
        (3, "battery life", "battery-life"),
        (3, "café", "café"),
        (3, "battery", "battery"),
    ]
    assert [row["sentiment"] for row in rows[:2]] == ["negative", "positive"]


def test_an_aspects_own_name_is_no_opinion(lexicon):
    [row] = lexicon.score_aspects(["The pain clinic is upstairs"], ["pain clinic"]).to_pylist()
    assert row["valence"] == 0


def test_a_mention_scores_alike_alone_and_among_others(lexicon):
    texts = ["awful", "the zorp is on the desk", "superb but zorp", "www.zorp.com", "zorp"] * 5000
    rows = lexicon.score_aspects(texts, ["zorp"]).slice(19_996).to_pylist()
    alone = [lexicon.score_aspects([text], ["zorp"]).to_pylist()[0] for text in texts[1:5]]
    assert [row["row"] for row in rows] == list(range(24_996, 25_000))
    assert [row["valence"] for row in rows] == pytest.approx([row["valence"] for row in alone])
    assert rows[-1]["valence"] is None


def test_no_mention_gives_no_row_and_the_same_columns(lexicon):
    none, one = (lexicon.score_aspects([text], ["bed"]) for text in ("a chair", "a bed"))
    assert (len(none), none.schema) == (0, one.schema)


@pytest.mark.parametrize("aspects", ["battery", [], [" "], [3]])
def test_aspects_must_be_a_list_of_names(lexicon, aspects):
    with pytest.raises(InputError):
        lexicon.score_aspects(["a battery"], aspects)
