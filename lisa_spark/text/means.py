"""From what a text's words count for to the text's scores, and the labels that follow from them."""

from collections.abc import Sequence

import numpy as np

SMOOTHING = 0.06  # the say of each word, be it ever so plain
SCALE = 1.3

SIGNED = ("valence", "arousal", "dominance")
SENTIMENTS = ("negative", "neutral", "positive")
NEGATIVE_BELOW, POSITIVE_ABOVE = -0.15, 0.25
CLEAR_EMOTION = 0.1


def weighted_means(
    scores: np.ndarray, weights: np.ndarray, edges: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    """A row for each group of the rows of `scores`. Group n is edges[n]:edges[n + 1].

    Strong words outweigh weak ones, and each of a group's `lengths` tokens dilutes it a little.
    """
    says = abs(scores)
    says *= weights[:, None]
    totals, said = _sums(says * scores, edges), _sums(says, edges)
    said += (np.maximum(lengths, 1) * SMOOTHING)[:, None]
    return np.tanh(totals * SCALE / said)


def floors(columns: Sequence[str]) -> np.ndarray:
    """Each column's least value. An emotion that is denied more than it is shown scores 0."""
    return np.array([-1.0 if name in SIGNED else 0.0 for name in columns])


def sentiments(valence: np.ndarray) -> np.ndarray:
    """Positions in SENTIMENTS."""
    return 1 + (valence >= POSITIVE_ABOVE) - (valence <= NEGATIVE_BELOW)


class TopEmotion:
    """Which emotion shows most in each row of scores, if any shows clearly."""

    def __init__(self, columns: Sequence[str]) -> None:
        says = {name: 1.0 for name in columns if name not in (*SIGNED, "positive", "negative")}
        says |= {"trust": 0.5, "anticipation": 0.5}
        self._says = np.array([says.get(name, 0.0) for name in columns])

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        """Positions among the columns, or -1."""
        shown = scores * self._says
        return np.where(shown.max(axis=1) >= CLEAR_EMOTION, shown.argmax(axis=1), -1)


def _sums(values: np.ndarray, edges: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(edges) - 1, values.shape[1]))
    filled = (edges[1:] > edges[:-1]).nonzero()[0]
    sums[filled] = np.add.reduceat(values, edges[filled])
    return sums
