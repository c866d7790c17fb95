"""From what a text's words count for to the text's scores.

A sentence's scores are a weighted mean of its words', and a text's are a weighted mean of its
sentences'. Both are ratios, so repeating a text changes nothing.
"""

from collections.abc import Sequence

import numpy as np

from lisa_spark.lexicon.forms import MOST_FORMS
from lisa_spark.scores import SIGNED
from lisa_spark.text.classes import mask
from lisa_spark.text.judging import Judged

SMOOTHING = 0.08  # the say of each word of substance, be it ever so plain
VARIETY = 0.28  # the power of the number of different words of feeling, which add up a little
SCALE = 1.45
# An emotion grows with the text's valence on its side, and that valence alone is a trace of it.
AT_NO_VALENCE, TRACE = 0.6, 0.11

_SIDES = {"joy": 1, "love": 1, "anger": -1, "fear": -1, "sadness": -1, "disgust": -1}
_NOT_ZERO = 1e-200  # a sentence of small words alone has no say
_ENDS_SENTENCE = mask("SENTENCE_END")


def text_means(judged: Judged, first: np.ndarray) -> np.ndarray:
    """A row for each text. A sentence has the square root of its words' say."""
    felt = judged.felt
    if not len(felt):
        return np.zeros((len(first) - 1, judged.scores.shape[1]))
    ends = _ENDS_SENTENCE.take(np.frombuffer(judged.passage.classes, np.uint8)).nonzero()[0]
    words = judged.is_content.cumsum(dtype=np.int32)[ends]
    words[1:] = words[1:] - words[:-1]
    says, sentence = says_of(judged.scores) * judged.passage.weight[felt], ends.searchsorted(felt)
    dilution = SMOOTHING * words + _NOT_ZERO
    sentence_says = np.sqrt(np.bincount(sentence, says, len(ends)) + dilution)
    text_says = np.add.reduceat(sentence_says, ends.searchsorted(first[:-1]))

    text = first.searchsorted(felt, "right") - 1
    keys = text * MOST_FORMS + judged.tokens.form[felt]
    keys.sort()
    is_new = np.concatenate([[True], keys[1:] != keys[:-1]])
    variety = np.bincount(text, is_new) ** VARIETY
    shares = says * variety[text] / (sentence_says[sentence] * text_says[text])
    return sums(judged.scores * shares[:, None], felt.searchsorted(first))


def says_of(scores: np.ndarray) -> np.ndarray:
    """A strong word has more say than a weak one."""
    return np.sqrt(np.abs(scores.T, order="C", dtype=np.float32).max(axis=0))


def sums(values: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """A row for each run of rows, edges[n]:edges[n + 1]. A run may be empty."""
    totals = np.zeros((len(edges) - 1, values.shape[1]))
    filled = (edges[1:] > edges[:-1]).nonzero()[0]
    totals[filled] = np.add.reduceat(values, edges[filled])
    return totals


def floors(columns: Sequence[str]) -> np.ndarray:
    """Each column's least value. An emotion that is denied more than it is shown scores 0."""
    return np.array([-np.inf if name in SIGNED else 0.0 for name in columns])


class Squashing:
    """Brings means, with valence first, within -1 and 1."""

    def __init__(self, columns: Sequence[str]) -> None:
        self._floors = floors(columns)
        self._sides = np.array([_SIDES.get(name, 0) for name in columns], float)
        self._base = np.where(self._sides, AT_NO_VALENCE, 1)
        self._traces = np.array([TRACE * (name in _SIDES and name != "love") for name in columns])

    def __call__(self, means: np.ndarray) -> np.ndarray:
        means = np.maximum(means * SCALE, self._floors)
        leaning = np.tanh(means[:, :1]) * self._sides
        means *= self._base + AT_NO_VALENCE * leaning
        return np.tanh(means + self._traces * np.maximum(leaning, 0))
