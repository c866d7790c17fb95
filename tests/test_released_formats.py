"""What release 0.1.0 wrote still opens, whole, and gives what it gave then."""

import json
from pathlib import Path

import pytest

from lisa_spark import Lexicon
from lisa_spark.explanation.explain import Explainer
from lisa_spark.graph.store import Graph

STORED = Path(__file__).parent / "fixtures" / "format-1"
ANSWERS = json.loads((STORED / "answers.json").read_text("utf-8"))


def assert_holds(now, then):
    """Later releases may add keys, and nothing else."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for new, old in zip(now, then, strict=True):
            assert_holds(new, old)
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then)


@pytest.fixture(scope="module")
def stored():
    return Lexicon.open(STORED / "lexicon")


def test_the_manifest_and_the_columns_are_as_stored(stored):
    written = json.loads((STORED / "lexicon" / "manifest.json").read_text("utf-8"))
    assert_holds(stored.manifest, written)
    assert list(stored.columns) == written["columns"]


@pytest.mark.parametrize(("answer", "lang"), [("words", "eng"), ("polish", "pol")])
def test_words_score_as_they_did(stored, answer, lang):
    words = [row["word"] for row in ANSWERS[answer]]
    assert_holds(stored.score_words(words, lang=lang).to_pylist(), ANSWERS[answer])


def test_senses_are_as_they_were(stored):
    synsets = [row["synset"] for row in ANSWERS["synsets"]]
    assert_holds(stored.score_synsets(synsets).to_pylist(), ANSWERS["synsets"])
    assert_holds(stored.senses("fear"), ANSWERS["senses"])


def test_a_word_is_explained_as_it_was():
    assert_holds(Explainer(STORED / "lexicon").explain("homicide"), ANSWERS["explanation"])


@pytest.mark.parametrize("senses", ["average", "lesk"])
def test_it_scores_text(stored, senses):
    happy, unhappy = stored.score_texts(["so happy", "not happy"], senses=senses).to_pylist()
    assert happy["valence"] > 0.3 > 0 > unhappy["valence"]
    assert "compassion" in happy


@pytest.mark.parametrize("folder", ["graph", "lexicon"])
def test_the_graph_has_every_row(folder):
    graph = Graph(STORED / folder)
    counts = graph.info["counts"]
    assert set(counts) >= {"vertices", "edges", "lemmas", "exceptions", "translations"}
    assert {table: len(graph.read(table)) for table in counts} == counts
