"""A user's time column, as dates or as plain numbers such as years and chapters."""

import re
from datetime import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError

_NUMBER = r"^\s*-?\d+(\.\d*)?\s*$"
_MISSING = pa.array(["", "NA", "N/A", "NaN", "NaT", "null", "NULL", "None"])
# Of Unix time, by its number of digits from 1973 to 2286
_UNITS_A_SECOND = {9: 1, 10: 1, 12: 10**3, 13: 10**3, 16: 10**6, 19: 10**9}
_SECONDS = "datetime64[s]"


def read_times(column: pa.Array, time_format: str | None = None) -> np.ndarray:
    """Seconds on the clock that the column uses, with NaT for none; or numbers, with NaN."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_timestamp(column.type) or pa.types.is_date(column.type):
        local = pc.local_timestamp(column) if getattr(column.type, "tz", None) else column
        return local.to_numpy(zero_copy_only=False).astype(_SECONDS)
    try:
        cells = pc.utf8_trim_whitespace(column.cast(pa.string()))
    except pa.ArrowException:
        raise InputError(f"The --time column holds {column.type}. Name one of dates.") from None
    cells = pc.if_else(pc.is_in(cells, _MISSING), None, cells)
    numeric = pa.types.is_floating(column.type) or _all_match(cells, _NUMBER)
    if numeric and not time_format and not _all_match(cells, r"^(19|20)\d\d[01]\d[0-3]\d$"):
        return _numbers(cells.cast(pa.float64()).to_numpy(zero_copy_only=False))
    distinct = cells.dictionary_encode()
    dates = [_date(cell, time_format) for cell in distinct.dictionary.to_pylist()]
    parsed = pa.array(dates, pa.timestamp("us")).take(distinct.indices)
    return parsed.to_numpy(zero_copy_only=False).astype(_SECONDS)


def _all_match(cells: pa.Array, pattern: str) -> bool:
    return bool(pc.all(pc.match_substring_regex(cells, pattern)).as_py())


def _numbers(values: np.ndarray) -> np.ndarray:
    values = np.where(np.isfinite(values), values, np.nan)
    digits = len(f"{np.nanmax(values, initial=0):.0f}")
    if digits in _UNITS_A_SECOND:
        return (values / _UNITS_A_SECOND[digits]).astype(_SECONDS)
    return values


def _date(cell: str, time_format: str | None) -> datetime:
    try:
        if time_format:
            return datetime.strptime(cell, time_format).replace(tzinfo=None)
        plain = re.sub(r"^(\d{4})/(\d\d)/", r"\1-\2-", cell) if "/" in cell else cell
        plain = f"{plain}-01" if len(plain) == len("2024-03") else plain.removesuffix(" UTC")
        return datetime.fromisoformat(plain).replace(tzinfo=None)
    except (ValueError, re.error):
        expected = f"in the form {time_format}" if time_format else "a date such as 2024-03-31"
        raise InputError(
            f"The --time column has {cell[:60]!r}, which is not {expected}. Say how dates are "
            "written, such as --time-format %d/%m/%Y or %m/%d/%Y."
        ) from None
