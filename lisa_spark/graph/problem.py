"""The problem that both engines solve: Back_Propagation (section 3.3.2).

Edges are (`src`, `dst`, `weight`, `flip`) over integer vertex ids. Seeds are (`id`, then a column
per channel), and keep their values. Any other vertex scores, on each channel, the greatest
(seed's value x product of the weights along a path), or 0 where that is below the floor.
Every seed has 1 on the channel `reach`, which thus says how near a vertex is to any evidence.
The result has the seeds' columns, and a row for each vertex that is reached.
"""

from lisa_spark.scores import OPPOSED, POLES

REACH = "reach"

_ACROSS_A_FLIP = {REACH: REACH} | {
    pole: other for name in OPPOSED for pole, other in (POLES[name], POLES[name][::-1])
}


def crossing(channel: str) -> str | None:
    """The sender's channel that feeds this one over a flipping edge, if any does."""
    return _ACROSS_A_FLIP.get(channel)


def threshold(floor: float) -> float:
    """A hair under the floor, so that rounding cannot part the engines on a product equal to it."""
    return floor * (1 - 1e-9)
