"""Excel's .xlsx."""

import datetime
import io
import math
import tempfile
from collections.abc import Iterable
from typing import IO, Any

import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular.cells import as_text, text_array
from lisa_spark.storage.tabular.columns import name_key
from lisa_spark.storage.tabular.formats import Source

_EXACT = 10**15  # Excel keeps 15 digits


def workbook_rows(stream: IO[bytes], source: Source, column: str | None) -> list[list[Any]]:
    """The values of the sheet that was named, or else of the only one that can be meant."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(stream.read()))
        names = [name for name in book.sheet_names if source.sheet in (None, name)]
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in names}
    except CalamineError as error:
        raise InputError(f"{source} cannot be read as a workbook: {error}") from None

    def fits(sheet: Any) -> bool:
        top = (str(cell) for row in sheet.to_python(nrows=20) for cell in row)
        return name_key(column) in map(name_key, top) if column else sheet.width > 1

    filled = [sheet for sheet in sheets.values() if sheet.height] or list(sheets.values())[:1]
    chosen = list(filter(fits, filled)) or filled
    if len(chosen) != 1:
        raise InputError(
            f"{source} has the sheets {', '.join(map(repr, book.sheet_names))}. "
            "Name one with --sheet, or save it in a file of its own."
        )
    above: list[list[Any]] = [[]] * (chosen[0].start or (0, 0))[0]
    rows = chosen[0].to_python(preserve_errors=True)
    return above + [list(map(_value, row)) if any(map(str, row)) else [] for row in rows]


def workbook_column(values: Iterable[Any]) -> pa.Array:
    """Numbers and dates keep their type, unless the column mixes kinds."""
    values = list(values)
    kinds = {type(value) for value in values if value is not None}
    return pa.array(values) if len(kinds) == 1 or kinds == {int, float} else text_array(values)


def write_workbook(tables: Iterable[pa.Table], stream: IO[bytes]) -> None:
    """A string is always a text cell, never a formula, a link or a number."""
    import xlsxwriter

    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as whole:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        with xlsxwriter.Workbook(whole, options) as book:
            sheet, number = book.add_worksheet(), 0
            day, moment = (book.add_format({"num_format": code}) for code in (14, 22))
            styles = {datetime.date: day, datetime.datetime: moment}
            for table in tables:
                rows = zip(*map(_cells, table.columns), strict=True)
                for row in rows if number else [table.column_names, *rows]:
                    for at, value in enumerate(row):
                        write = sheet.write_string if type(value) is str else sheet.write
                        if write(number, at, value, styles.get(type(value))):
                            raise InputError(
                                f"Row {number + 1:,} does not fit a workbook, which holds "
                                "1,048,576 rows and 32,767 characters in a cell. Write CSV."
                            )
                    number += 1
        whole.seek(0)
        stream.writelines(whole)


def _value(value: Any) -> Any:
    if type(value).__name__ == "CellError":  # such as #DIV/0!
        return str(value)
    whole = type(value) is float and value.is_integer() and abs(value) < _EXACT
    return int(value) if whole else None if value == "" else value


def _cells(column: pa.ChunkedArray) -> list[Any]:
    """Each value itself if Excel can hold it exactly, and else its text."""
    if pa.types.is_nested(column.type):
        return as_text(column).to_pylist()
    pairs = zip(column.to_pylist(), as_text(column).to_pylist(), strict=True)
    return [value if _fits(value) else text for value, text in pairs]


def _fits(value: Any) -> bool:
    if isinstance(value, datetime.date):
        return value.year >= 1900 and not getattr(value, "tzinfo", None)
    return (
        math.isfinite(value)
        if type(value) is float
        else isinstance(value, int) and abs(value) < _EXACT
    )
