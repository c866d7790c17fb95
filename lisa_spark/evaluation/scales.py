"""Rating scales, and the move from one of them to a lexicon's (Formulas 4 to 6)."""

from typing import NamedTuple

import numpy as np

from lisa_spark.scores import POLES

Floats = np.ndarray[tuple[int, ...], np.dtype[np.float64]]


class Scale(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.low:g} to {self.high:g}"

    def holds(self, other: "Scale") -> bool:
        return self.low <= other.low and other.high <= self.high

    def to_unit(self, values: Floats) -> Floats:
        """Formulas 4 to 6, dividing by the scale's width so that its middle becomes 0.5."""
        return (values - self.low) / ((self.high - self.low) or 1)

    def convert(self, values: Floats, target: "Scale") -> Floats:
        return target.low + self.to_unit(values) * (target.high - target.low)


UNIT = Scale(0, 1)
SIGNED = Scale(-1, 1)
# Narrowest first.
CUSTOMARY = (
    UNIT,
    SIGNED,
    *(Scale(*ends) for ends in [(1, 5), (0, 4), (-2, 2), (1, 7), (-3, 3), (1, 9), (-4, 4)]),
    *(Scale(*ends) for ends in [(1, 10), (0, 10), (-5, 5), (-10, 10), (0, 100), (-100, 100)]),
)
# Mean ratings stop short of a scale's ends, but values that fill less than this could be on any.
_LEAST_SPAN = 0.7


def scale_of(dimension: str) -> Scale:
    """The range of a lexicon's column. Zero is neutral on both."""
    return SIGNED if dimension in POLES else UNIT


def scale_beside(valence: Scale, observed: Scale) -> Scale | None:
    """The scale of arousal or dominance, which is mostly that of the valence in the same table."""
    same_kind = valence.low >= 0 or observed.low < 0
    return valence if valence.holds(observed) and same_kind else infer_scale(*observed)


def infer_scale(low: float, high: float) -> Scale | None:
    """The narrowest customary scale that holds the values, if they leave little doubt."""
    scale = next((each for each in CUSTOMARY if each.holds(Scale(low, high))), None)
    if scale is None or scale == SIGNED:
        return scale
    return scale if high - low >= _LEAST_SPAN * (scale.high - scale.low) else None
