"""Sums of scores along time, or along the texts' order, in bounded memory."""

from typing import NamedTuple

import numpy as np

from lisa_spark.errors import InputError

MOST_PERIODS = 60
_MOST_KEYS = 20_000
_MINUTE, _HOUR, _DAY = 60, 3600, 86_400
_CALENDAR = {"minute": "m", "hour": "h", "day": "D", "week": "W", "month": "M", "year": "Y"}
_TO_MONDAY = np.timedelta64(3, "D")  # NumPy's weeks start on a Thursday


class Periods(NamedTuple):
    """Periods of equal length, empty ones included."""

    unit: str  # "week", or "" along numbers
    labels: list[str]
    sums: np.ndarray  # a row for each


class Course:
    """Rows of numbers, summed by place. Places merge as their number grows."""

    def __init__(self) -> None:
        self._dated: bool | None = None
        self._step = 1
        self._keys, self._sums = np.empty(0), np.empty((0, 0))

    def add(self, places: np.ndarray, values: np.ndarray) -> None:
        """`places` are dates or numbers, one for each row of `values`. Absent ones are left out."""
        known = ~np.isnan(places)
        if not known.any():
            return
        dated = places.dtype.kind == "M"
        if self._dated not in (None, dated):
            raise InputError("The --time column has both dates and plain numbers. Keep to one.")
        self._dated = dated
        keys = places[known].astype(np.int64) if dated else places[known]
        self._keys = np.append(self._keys, keys)
        self._sums = np.vstack([self._sums.reshape(-1, values.shape[1]), values[known]])
        self._merge()
        while len(self._keys) > _MOST_KEYS and not (dated and self._step == _DAY):
            longer = (step for step in (_MINUTE, _HOUR, _DAY) if step > self._step)
            self._step = next(longer) if dated else 2 * self._step
            self._merge()

    def periods(self) -> Periods | None:
        """None unless there is more than one."""
        if len(self._keys) < 2:
            return None
        unit, numbers, labels = self._by_calendar() if self._dated else self._by_number()
        sums = _summed(numbers, self._sums, len(labels))
        return Periods(unit, labels, sums) if len(labels) > 1 else None

    def _merge(self) -> None:
        keys = self._keys // self._step * self._step
        self._keys, numbers = np.unique(keys, return_inverse=True)
        self._sums = _summed(numbers, self._sums, len(self._keys))

    def _by_calendar(self) -> tuple[str, np.ndarray, list[str]]:
        times = self._keys.astype(np.int64).astype("datetime64[s]")
        whole_days = not (self._keys % _DAY).any()
        for unit, code in list(_CALENDAR.items())[2 * whole_days :]:  # noqa: B007
            shift = _TO_MONDAY * (code == "W")
            periods = (times + shift).astype(f"datetime64[{code}]")
            numbers = (periods - periods[0]).astype(int)
            if numbers[-1] < MOST_PERIODS:
                break
        starts = periods[0] + np.arange(numbers[-1] + 1)
        shown = starts - shift if code == "W" else starts
        labels = np.datetime_as_string(shown, "m" if code == "h" else None)
        return unit, numbers, [label.replace("T", " ") for label in labels]

    def _by_number(self) -> tuple[str, np.ndarray, list[str]]:
        first, span = self._keys[0], self._keys[-1] - self._keys[0] + self._step
        width = np.ceil(span / MOST_PERIODS / self._step) * self._step
        numbers = ((self._keys - first) // width).astype(int)
        return "", numbers, [f"{first + width * at:.0f}" for at in range(numbers[-1] + 1)]


def _summed(numbers: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.column_stack([np.bincount(numbers, column, size) for column in values.T])
