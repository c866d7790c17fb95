import pickle
import random
import string

import pandas as pd
import pytest

from lisa_spark import LisaError

WORDS = {
    "chargeback": -0.7,
    "Profit Warning": {"valence": -0.8, "fear": 0.5},
    "can't fault": 0.6,
    "writedowns": -0.5,
    "panic": 0.3,
    "miss": None,
    "battery": -0.4,
    "🚀": 0.8,
    "#yolo": -0.3,
}


@pytest.fixture(scope="module")
def mine(lexicon):
    return lexicon.with_words(WORDS)


def terms(lexicon, text):
    return {term["term"]: term for term in lexicon.score_text(text, terms=True)["terms"]}


@pytest.mark.parametrize(
    ("form", "valence"),
    [
        ("chargeback", -0.7),
        ("CHARGEBACKS", -0.7),
        ("profit-warnings", -0.8),
        ("writedowns", -0.5),
        ("panicked", 0.3),
        ("batteries", -0.4),
        ("can’t fault", 0.6),
        ("🚀", 0.8),
        ("yolo", -0.3),
    ],
)
def test_lookups_and_text_give_the_users_score_in_any_inflection(mine, form, valence):
    [row] = mine.score_words([form]).to_pylist()
    assert (row["valence"], row["basis"]) == (valence, "user")
    [term] = terms(mine, form.lower()).values()
    assert (term["valence"], term["rules"]) == (valence, ["your_word"])


def test_they_obey_negation_and_degree(mine):
    plain, strong, denied = (
        terms(mine, f"{lead} chargeback")["chargeback"] for lead in ("a", "such a", "no")
    )
    assert strong["valence"] < plain["valence"] < 0 < denied["valence"]


def test_a_score_that_is_not_given_is_kept(lexicon, mine):
    before, after = (each.score_words(["panic"]).to_pylist()[0] for each in (lexicon, mine))
    assert after["fear"] == before["fear"] > 0.5
    assert (after["positive"], after["negative"]) == (0.3, 0)
    assert terms(mine, "panic")["panic"]["fear"] == terms(lexicon, "panic")["panic"]["fear"]


def test_an_ignored_word_is_no_evidence(mine):
    assert mine.score_words(["miss"])["valence"].to_pylist() == [None]
    assert mine.score_text("misses")["matched"] == 0


def test_the_rest_is_unchanged(lexicon, mine):
    texts = ["I can't win", "not a bad day", "We were warned of the profit"]
    assert mine.score_texts(texts) == lexicon.score_texts(texts)
    assert lexicon.score_words(["profit warning"]) != mine.score_words(["profit warning"])
    assert lexicon.score_text("panic")["valence"] < 0


def test_a_plain_phrase_does_not_hide_the_users_word(mine):
    assert terms(mine, "the battery life")["battery"]["valence"] == -0.4


def test_later_words_are_laid_over_earlier_ones(mine):
    later = pickle.loads(pickle.dumps(mine.with_words({"profit warning": -0.2, "miss": 0.1})))
    rows = later.score_words(["profit warning", "miss", "chargeback"]).to_pylist()
    assert [row["valence"] for row in rows] == [-0.2, 0.1, -0.7]
    assert rows[0]["fear"] == 0.5


@pytest.mark.parametrize("name", ["words.csv", "words.tsv", "words.xlsx", "words.parquet"])
def test_saved_words_come_back_the_same(lexicon, mine, tmp_path, name):
    changed = mine.with_words({"=)": 0.5, "+1": 0.4})
    changed.save_words(tmp_path / name)
    assert lexicon.with_words(tmp_path / name).own == changed.own


def test_a_dataframe_serves_as_a_table(lexicon):
    table = pd.DataFrame({"Term": ["dud", "moat"], "Valence": [-0.5, None], "joy": [None, 0.4]})
    assert lexicon.with_words(table).own.scores == {"dud": {"valence": -0.5}, "moat": {"joy": 0.4}}


def test_a_spreadsheets_totals_are_no_word(lexicon, tmp_path):
    (file := tmp_path / "words.csv").write_text("word,valence\ndud,-0.5\nmoat,0.2\nTotal,-0.3\n")
    assert list(lexicon.with_words(file).own.scores) == ["dud", "moat"]


def test_a_long_list_applies_whole(lexicon):
    generator = random.Random(3)
    words = {
        "".join(generator.choices(string.ascii_lowercase, k=9)): round(generator.uniform(-1, 1), 2)
        for _ in range(3000)
    }
    found = lexicon.with_words(words).score_words(list(words))
    assert found["valence"].to_pylist() == list(words.values())


def test_all_of_a_files_problems_are_listed_at_once(lexicon, tmp_path):
    (file := tmp_path / "words.csv").write_text(
        "word,valence,joy\ndud,-3,\nmoat,,\nflop,bad,\nbear.n.02,-0.5,\nwin,0.5,\nWin,0.6,\n,0.1,\n"
    )
    with pytest.raises(LisaError) as raised:
        lexicon.with_words(file)
    causes = [
        "2: valence must be",
        "3: it has no score",
        "4: ",
        "5: that names",
        "7: 'win' is",
        "8: ",
    ]
    assert all(f"line {cause}" in str(raised.value) for cause in causes)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"dud": {"valance": 0.1}}, "Did you mean 'valence'"),
        ({"dud": float("nan")}, "must be a number"),
        ({"see https://example.org": 0.2}, "would never match"),
        (["dud"], "as a dict"),
    ],
)
def test_bad_words_are_refused_by_name(lexicon, words, message):
    with pytest.raises(LisaError, match=message):
        lexicon.with_words(words)
