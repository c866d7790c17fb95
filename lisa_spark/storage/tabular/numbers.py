"""Numbers as people type them, with a decimal point or a decimal comma."""

import math
import re
import unicodedata
from collections.abc import Iterable

_MISSING = frozenset({"", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none"})
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


def parse_number(cell: str, marks: Iterable[str] = ()) -> float | None:
    """A number with a decimal point or comma; None for an empty cell, NA and the like.

    `marks` are the decimal marks that the cell's neighbours use. Raises ValueError.
    """
    text = _plain(cell)
    if text in _MISSING:
        return None
    if not _NUMBER.fullmatch(text) or math.isinf(value := float(text.replace(",", "."))):
        raise ValueError(f"{cell[:40]!r} is not a number. Correct it.")
    grouped = _MAYBE_THOUSANDS.fullmatch(text)
    if grouped and grouped[1] not in (set(marks) or {"."}):
        raise ValueError(
            f"{cell!r} could be {value:g} or {value * 1000:.0f}. "
            "Write the whole column with decimal points and no thousands separators."
        )
    return value


def is_missing(cell: str) -> bool:
    return _plain(cell) in _MISSING


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell)))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that `cells` use where they cannot be thousands separators."""
    clear = (cell for cell in cells if is_number(cell) and not _MAYBE_THOUSANDS.fullmatch(cell))
    return {mark for cell in clear for mark in ".," if mark in cell}


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("\u2212", "-").strip().lower()
