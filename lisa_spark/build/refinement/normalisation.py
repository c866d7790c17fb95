"""The paper's score normalisation (section 4.2)."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lisa_spark.scores import POLARITIES

Floats = NDArray[np.float64]


def normalise_polarity(positive: ArrayLike, negative: ArrayLike) -> tuple[Floats, Floats]:
    """Two scores that sum to 1. The result is step 3's median, which step 5 equals only while
    the raw scores sum to at most 1."""
    positive, negative = np.asarray(positive, dtype=float), np.asarray(negative, dtype=float)
    ratio = _divide(positive, positive + negative, 0.5)
    median = ((positive + ratio) / 2 + 1 - (negative + 1 - ratio) / 2) / 2
    return median, 1 - median


def normalise(raw: Mapping[str, ArrayLike]) -> dict[str, Floats]:
    """Both polarities as above, `valence` as their difference, and the rest by Formula 8."""
    positive, negative = normalise_polarity(raw["positive"], raw["negative"])
    others = {name: np.asarray(raw[name], dtype=float) for name in raw if name not in POLARITIES}
    total = sum(others.values(), np.zeros_like(positive))
    shares = {name: _divide(values, total, 0.0) for name, values in others.items()}
    return {"valence": positive - negative, "positive": positive, "negative": negative, **shares}


def _divide(part: Floats, whole: Floats, otherwise: float) -> Floats:
    return np.divide(part, whole, out=np.full_like(whole, otherwise), where=whole != 0)
