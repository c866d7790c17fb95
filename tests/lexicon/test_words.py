import json

import pandas as pd
import pyarrow as pa
import pytest

from lisa_spark.errors import InputError


def lemmas(lexicon, word):
    return {sense["lemma"] for sense in lexicon.senses(word)}


def test_a_row_per_input_in_order(lexicon):
    words = ["murder", None, "happy", "qwzx", "", "murder", "x" * 100_000, "qwzx"]
    table = lexicon.score_words(words)
    assert table.column_names == ["word", *lexicon.columns, "basis"]
    assert table["word"].to_pylist() == words
    signs = [value and (value > 0) - (value < 0) for value in table["valence"].to_pylist()]
    assert signs == [-1, None, 1, None, None, -1, None, None]
    assert lexicon.score_words([]).schema == table.schema


@pytest.mark.parametrize("wrap", [iter, pa.array, lambda words: pd.Series(words, dtype="string")])
def test_any_sequence_of_words(lexicon, wrap):
    assert lexicon.score_words(wrap(["joy", None])) == lexicon.score_words(["joy", float("nan")])


@pytest.mark.parametrize("words", ["happy", [3]])
def test_what_is_not_a_list_of_words(lexicon, words):
    with pytest.raises(InputError, match="string"):
        lexicon.score_words(words)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (" HAPPY ", "happy"),
        ("happiest", "happy"),
        ("murders", "murder"),
        ("wept", "weep"),
        ("Stole", "steal"),
        ("using", "use"),
        ("glasses", "glasses"),
        ("caresses", "caress"),
        ("hoping", "hope"),
        ("hopping", "hop"),
        ("mice", "mouse"),
        ("Heart  Attacks", "heart attack"),
        ("heart_attack", "heart attack"),
        ("gave up", "give up"),
        ("fed-up", "fed up"),
        ("mother’s", "mother"),
        ("naïve", "naive"),
        ("happy!", "happy"),
    ],
)
def test_words_as_people_write_them(lexicon, written, expected):
    assert lemmas(lexicon, written) == {expected}


@pytest.mark.parametrize("word", ["blue", "tables", "cool"])
def test_a_word_is_the_sum_of_its_senses(lexicon, word):
    parts = sum(sense["share"] * sense["valence"] for sense in lexicon.senses(word))
    assert lexicon.score_words([word])["valence"][0].as_py() == pytest.approx(parts)


def test_synsets_by_id_or_name(lexicon):
    valence = lexicon.score_synsets(["01148283-a", "happy.a.01", "nothing", None])["valence"]
    assert valence[0] == valence[1]
    assert valence.is_null().to_pylist() == [False, False, True, True]


def test_an_absent_language_says_how_to_add_it(lexicon):
    with pytest.raises(InputError, match="--translations"):
        lexicon.score_words(["kot"], lang="pol")


def test_the_command(lisa, lexicon_dir):
    shown = lisa("lookup", "--lexicon", lexicon_dir, "happy", "[/red]qwzx").stdout
    assert "happy.a.01" in shown
    assert "enjoying" in shown
    assert "[/red]qwzx: not in the lexicon" in shown
    happy, unknown = json.loads(
        lisa("lookup", "--lexicon", lexicon_dir, "--json", "happy", "qwzx").stdout
    )
    assert happy["senses"][0]["synset"] == "01148283-a"
    assert (unknown["valence"], unknown["senses"]) == (None, [])


def test_a_table_is_not_taken_for_its_column_names(lexicon):
    with pytest.raises(InputError, match="one column of a table"):
        lexicon.score_words(pd.DataFrame({"happy": ["sad"]}))


def test_the_commoner_base_form_comes_first(lexicon):
    assert lexicon.senses("does")[0]["lemma"] == "do"


def test_a_synset_can_be_looked_up(lisa, lexicon_dir):
    output = lisa("lookup", "--lexicon", lexicon_dir, "felicitous.s.01").output
    assert "marked by good fortune" in " ".join(output.split())


def valence(lexicon, word, **options):
    return lexicon.score_words([word], **options)["valence"][0].as_py()


def test_one_part_of_speech(lexicon):
    assert valence(lexicon, "fine", pos="a") > 0.2 > -0.1 > valence(lexicon, "fine", pos="v")
    assert valence(lexicon, "rose", pos="v") == valence(lexicon, "rise", pos="v")
    assert valence(lexicon, "happy", pos="v") is None
    with pytest.raises(InputError, match="pos must be"):
        lexicon.score_words(["fine"], pos="gerund")


def test_the_basis_of_a_score(lexicon):
    found = lexicon.score_words(["happy", "aardwolf", "sadistically", "lmao", "qwzx"])["basis"]
    assert found.to_pylist() == ["labelled", "inferred", "derived", "labelled", None]


@pytest.mark.parametrize(
    ("word", "sign"),
    [
        ("sadistically", -1),
        ("unlovably", -1),
        ("underprepared", -1),
        ("panicproof", 1),
        ("charmlessness", -1),
        ("Underprepared", -1),
        ("lol", 1),
        ("meh", -1),
        ("luv", 1),
    ],
)
def test_lookups_and_texts_know_words_that_wordnet_lacks(lexicon, word, sign):
    assert sign * valence(lexicon, word) > 0.1
    assert sign * lexicon.score_text(word)["valence"] > 0.02


def test_a_name_is_no_derived_word(lexicon):
    names = ["marcy", "killington", "mallory", "Pickering", "lovewell", "goodreads", "Spotify"]
    assert lexicon.score_words(names)["valence"].null_count == len(names)


def test_the_command_suggests_and_names_a_base(lisa, lexicon_dir):
    shown = lisa("lookup", "--lexicon", lexicon_dir, "terible", "panicproof", "lmao").stdout
    assert "Did you mean terrible" in shown
    assert "Derived from panic" in shown
    assert "lmao  valence +" in shown
