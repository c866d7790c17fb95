"""Against VADER and NRCLex, on the halves of the rated texts that chose no constant."""

import runpy
from pathlib import Path

import numpy as np
import pytest

from lisa_spark.evaluation.metrics import agreement
from lisa_spark.evaluation.peers import NrcLex, Vader

CORPORA = runpy.run_path(Path(__file__).parents[2] / "benchmarks/text_corpora.py")


def compare(corpus, lexicon, peer):
    """For each rated column, our agreement and the peer's."""
    texts, ratings = corpus.half(1)
    ours, theirs = lexicon.score_texts(texts), list(map(peer.text, texts))
    for name, rated in ratings.items():
        scored = np.array([each.get(name) for each in theirs], float)
        yield agreement(name, rated, ours[name].to_numpy()), agreement(name, rated, scored)


@pytest.mark.parametrize(
    "name", ["EmoBank", "Headlines", "Finance", "Film sentences", "Whole film reviews", "TweetEval"]
)
def test_valence_beats_vader(lexicon, shared_data, name):
    pytest.importorskip("vaderSentiment")
    [(ours, theirs)] = compare(CORPORA["valence_corpora"](shared_data)[name], lexicon, Vader())
    assert ours.pcc > theirs.pcc + 0.05


def test_each_emotion_beats_nrclex(lexicon, shared_data):
    pytest.importorskip("nrclex")
    pairs = compare(CORPORA["goemotions"](shared_data), lexicon, NrcLex())
    assert [ours.auc > theirs.auc for ours, theirs in pairs] == [True] * 6
