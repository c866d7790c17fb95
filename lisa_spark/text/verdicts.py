"""The labels that follow from a text's scores."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lisa_spark.scores import POLARITIES, SIGNED

SENTIMENTS = ("negative", "neutral", "positive")
NEGATIVE_UP_TO, POSITIVE_FROM = -0.06, 0.2  # people say pleasant things in passing
CLEAR_EMOTION = 0.12

# These often go with another emotion, which is then the one that people name.
_COUNTS_FOR = {"love": 0.8, "surprise": 0.7, "trust": 0.25, "anticipation": 0.25}


def sentiments(valence: Any) -> Any:
    """The position in SENTIMENTS of a valence, or of each in an array."""
    return 1 + (valence >= POSITIVE_FROM) - (valence <= NEGATIVE_UP_TO)


class TopEmotion:
    """Which emotion shows most in each row of scores, if any shows clearly."""

    def __init__(self, columns: Sequence[str]) -> None:
        shares = _COUNTS_FOR | dict.fromkeys((*SIGNED, *POLARITIES), 0.0)
        self._shares = np.array([shares.get(name, 1.0) for name in columns])

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        """Positions among the columns, or 0."""
        shown = scores * self._shares
        shown[:, 0] = CLEAR_EMOTION  # valence's place stands for no emotion
        return shown.argmax(axis=1)
