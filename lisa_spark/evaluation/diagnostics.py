"""What a correlation hides: neutral items that get a score, muddled emotions, the worst misses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from lisa_spark.evaluation.scales import Floats
from lisa_spark.scores import ALL_EMOTIONS

RATED_NEUTRAL = 0.125  # half a point either side of 5, on a scale of 1 to 9
SCORED_NEUTRAL = 0.25
CLEAR_LEVEL = 0.5  # 3 on a scale of 1 to 5
CLEAR_LEAD = 0.125  # half a point on that scale
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Share:
    n: int
    share: float | None


@dataclass(frozen=True)
class EmotionHits:
    n: int
    share: float | None
    by_emotion: dict[str, Share]  # joy is by far the commonest, and would hide the others


@dataclass(frozen=True)
class Miss:
    item: str
    rated: float
    scored: float | None


def neutral_share(rated: Floats, scored: Floats) -> Share:
    """Of the items that people rate neutral, those whose valence is within 0.25 of zero."""
    neutral = np.abs(rated) <= RATED_NEUTRAL + _ROUNDING
    return _share(np.abs(np.nan_to_num(scored[neutral])) <= SCORED_NEUTRAL)


def top_emotion(rated: Mapping[str, Floats], scored: Mapping[str, Floats]) -> EmotionHits | None:
    """Of the items with one clear emotion, those that score highest on it.

    A tie between k emotions that includes the right one earns 1/k; no emotion at all earns 0.
    None unless both sides have two emotions or more.
    """
    names = [name for name in ALL_EMOTIONS if name in rated and name in scored]
    if len(names) < 2:
        return None
    people = np.column_stack([rated[name] for name in names])
    second, first = np.sort(people, axis=1)[:, -2:].T
    clear = (first >= CLEAR_LEVEL - _ROUNDING) & (first - second >= CLEAR_LEAD - _ROUNDING)
    right = people[clear].argmax(axis=1)
    ours = np.nan_to_num(np.column_stack([scored[name] for name in names])[clear])
    tops = (ours == ours.max(axis=1, keepdims=True)) & (ours > 0)
    credit = tops[np.arange(len(right)), right] / np.maximum(tops.sum(axis=1), 1)
    overall = _share(credit)
    by_emotion = {name: _share(credit[right == at]) for at, name in enumerate(names)}
    return EmotionHits(overall.n, overall.share, by_emotion)


def worst_misses(items: Sequence[str], rated: Floats, scored: Floats, count: int) -> list[Miss]:
    errors = np.abs(rated - np.nan_to_num(scored))
    return [
        Miss(items[at], float(rated[at]), None if np.isnan(scored[at]) else float(scored[at]))
        for at in np.argsort(-errors, kind="stable")[:count]
        if errors[at] > _ROUNDING
    ]


def _share(hits: np.ndarray) -> Share:
    return Share(len(hits), float(hits.mean()) if len(hits) else None)
