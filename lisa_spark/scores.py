"""The score columns, and the affect categories behind them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

POLARITIES = ("positive", "negative")
EMOTIONS = ("joy", "love", "surprise", "anger", "fear", "sadness", "disgust")
SCORES = ("valence", *POLARITIES, *EMOTIONS)
NOTICEABLE = 0.1

_SHOWN = 3
_SHORT_NAMES = {
    "positive-emotion": "positive",
    "negative-emotion": "negative",
    "negative-fear": "fear",
}


def column_of(category: str) -> str:
    """The column that holds a category's scores: a name that SQL takes without quoting."""
    return _SHORT_NAMES.get(category, category).replace("-", "_")


def grades_among(columns: Collection[str]) -> list[str]:
    """What a graded seed states and refinement learns: valence, and the emotions in `columns`."""
    return ["valence", *(emotion for emotion in EMOTIONS if emotion in columns)]


def leading_emotions(scores: Mapping[str, Any], columns: Sequence[str]) -> list[str]:
    """The strongest few columns other than valence and the polarities."""
    names = [name for name in columns if name not in ("valence", *POLARITIES)]
    ranked = sorted(names, key=lambda name: -(scores[name] or 0))
    return [name for name in ranked[:_SHOWN] if (scores[name] or 0) >= NOTICEABLE]
