import numpy as np
import pyarrow as pa
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.graph.morphology import base_candidates, exception_map
from lisa_spark.text import tables
from lisa_spark.text.inflections import inflect
from lisa_spark.text.phrases import MAX_WORDS, Phrases
from lisa_spark.text.rules import MAX_REACH

PIECES = "good Bad SAD not very but fed up isn't lol cant I A ok uncharacteristically 3.5 é 😢 :D"
TEXTS = st.lists(
    st.sampled_from([*PIECES.split(), *"    \n\t\r\0\u00a0,.!?;:()\"'-#@\ud83d"])
    | st.text(max_size=3),
    max_size=25,
).map("".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(TEXTS, min_size=1, max_size=6))
def test_a_text_scores_the_same_alone_and_in_a_large_batch(lexicon, texts):
    together = lexicon.score_texts([*texts, "filler " * 1000], terms=True).to_pylist()
    assert together[:-1] == [lexicon.score_texts([t], terms=True).to_pylist()[0] for t in texts]
    plain = lexicon.score_texts([*texts, "filler " * 1000]).to_pylist()
    assert plain[:-1] == [lexicon.score_texts([text]).to_pylist()[0] for text in texts]
    for row in together:
        assert row["matched"] == len(row["terms"])
        assert (row["valence"] is None) == (row["matched"] == 0)
        if row["matched"]:
            assert -1 <= row["valence"] <= 1
            assert all(0 <= row[name] <= 1 for name in lexicon.columns if name != "valence")


def test_word_lookup_undoes_every_inflection(lexicon):
    words = lexicon.store.table("words", ["word", "pos"]).to_pylist()[::97]
    words = [row for row in words if len(row["word"]) > 2 and row["word"].isalpha()]
    table = lexicon.store.table("exceptions")
    exceptions = exception_map(table)
    forms, bases = inflect(*(pa.array([row[key] for row in words]) for key in words[0]), table)
    assert len(forms) > len(words) / 2
    for form, base in zip(forms.to_pylist(), bases, strict=True):
        if form not in exceptions:
            assert tuple(words[base].values()) in base_candidates(form, exceptions)


def test_the_longest_phrase_wins_and_then_the_left_one():
    words, lengths = np.array([2, 3, 3, 4, 2, 3, 5]), np.array([2, 2, 3])
    phrases = Phrases(np.array([10, 11, 12]), words, lengths)
    ids = np.array([1, 2, 3, 4, 1, 2, 3, 5, 1, 3, 4, 1])
    assert (phrases.merge(2 * ids) // 2).tolist() == [1, 10, 0, 4, 1, 12, 0, 0, 1, 11, 0, 1]


def test_no_negator_reaches_past_the_limit():
    reaches = [value for role, value in tables.grammar().values() if role == tables.Role.NEGATOR]
    assert max(reaches) == MAX_REACH


def test_every_label_is_listed_once_and_can_be_reached(lexicon):
    labels = tables.labels()
    assert len({(label.word, label.verb) for label in labels}) == len(labels)
    assert max(len(label.word.split()) for label in labels) <= MAX_WORDS
    assert {name for label in labels for name in label.scores} == set(lexicon.columns)
    found = lexicon.score_texts([label.word for label in labels], terms=True)["terms"].to_pylist()
    lost = [
        label.word
        for label, terms in zip(labels, found, strict=True)
        if [term["term"] for term in terms] != [label.word]
    ]
    assert lost == []


def test_a_large_batch_of_listed_words_alone_keeps_its_stress(lexicon):
    texts = ["good", "GOOD", "GOod", "Good"]
    plain, loud, *mixed = lexicon.score_texts(texts * 500)["valence"].to_pylist()[:4]
    assert loud > plain
    assert mixed == [plain, plain]
