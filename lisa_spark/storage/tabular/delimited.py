"""Cutting CSV and its relatives into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular.columns import name_key
from lisa_spark.storage.tabular.formats import Source
from lisa_spark.storage.tabular.numbers import decimal_marks, is_number
from lisa_spark.storage.tabular.streams import MAX_LINE

Record = tuple[int, list[Any]]  # the line where it starts, from 1, and its cells

# In order of precedence: commas also occur inside texts and numbers, tabs hardly ever.
_DELIMITERS = "\t;,|"
_TITLE_LINES, _SAMPLE_LINES = 20, 1000
_STATED = re.compile(r'"?sep=(.)"?\s*')  # Excel's first line
_QUOTED = re.compile(r"""(?<![^\t;,\r\n]) ?"(?:[^"]|"")*+"(?![^\t;,\r\n])""")


class Dialect(NamedTuple):
    delimiter: str = ","
    quotes: bool = True
    spaced: bool = False  # a space follows each delimiter
    titles: int = 0  # lines above the header
    decimal_comma: bool = False

    def reader(self, lines: Iterable[str]) -> Any:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
        quoting: Any = csv.QUOTE_MINIMAL if self.quotes else csv.QUOTE_NONE
        return csv.reader(
            lines,
            delimiter=self.delimiter,
            quoting=quoting,
            skipinitialspace=self.spaced,
            strict=True,
        )


def find_dialect(sample: Sequence[str], source: Source, column: str | None, whole: bool) -> Dialect:
    """From the first lines, which may be the `whole` file. The header is where `column` is."""
    stated = _STATED.fullmatch(sample[0]) if sample else None
    delimiter, titles = source.delimiter or (stated and stated[1]), int(bool(stated))
    shown = sample[titles : titles + _SAMPLE_LINES]
    if column and source.header:  # It alone decides, since texts are full of commas.
        cuts = [
            (header_at([line.split(each) for line in shown[:_TITLE_LINES]], column), each)
            for each in delimiter or _DELIMITERS
        ]
        at = min((at for at, _ in cuts if at is not None), default=None)
        if at is None:
            at = next((at for at, line in enumerate(shown) if line.strip(" \t\r\n,;")), 0)
        shown, titles = shown[at : at + 1], titles + at
        fitting = (each for found, each in cuts if found == at and each in shown[0])
        delimiter = delimiter or next(fitting, None)
    delimiter = delimiter or detect_delimiter("".join(shown)[:65_536])
    delimiter = delimiter or ("\t" if source.format == "tsv" or not column else ",")
    first = "".join(shown[:1])
    spaced = not column or first.count(f"{delimiter} ") == first.count(delimiter) > 0
    dialect = Dialect(delimiter, source.quotes is not False, spaced, titles)
    reader = dialect.reader(sample[titles:])
    cells: list[str] = []
    try:
        for row in reader:
            cells += row if reader.line_num < _SAMPLE_LINES else ()
    except csv.Error:
        # Many tab-separated files are written with no quoting, so a quote is part of the text.
        cut_short = not whole and titles + reader.line_num == len(sample)
        if delimiter == "\t" and not source.quotes and not cut_short:
            dialect = dialect._replace(quotes=False)
    # Spreadsheets save with semicolons where the comma is the decimal mark.
    marks = decimal_marks(cells) or {"," if delimiter == ";" and not stated else "."}
    return dialect._replace(decimal_comma=delimiter != "," and marks == {","})


def header_at(rows: Sequence[Sequence[str]], column: str) -> int | None:
    """The first row that names `column`, if those above are titles: narrower, or set apart."""
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows[:_TITLE_LINES]]
    for at, width in enumerate(widths):
        named = name_key(column) in (name_key(cell.strip(' "\r\n')) for cell in rows[at])
        if named and not column.isdecimal():
            return at if 0 in widths[:at][-1:] or max(widths[:at], default=0) < width else None
    return None


def detect_delimiter(sample: str) -> str | None:
    """The delimiter that cuts most rows of `sample`, outside quotes; None if none cuts any."""
    lines = [line for line in _QUOTED.sub("", sample).splitlines() if line[:2] != "# "]
    widths = {
        each: Counter(line.count(each) for line in lines if each in line) for each in _DELIMITERS
    }
    # A ragged table still has its delimiter in every row, so it keeps its precedence.
    most = max(1, *(max(counts.values(), default=0) for counts in widths.values()))
    return next((each for each in _DELIMITERS if widths[each].total() >= most), None)


def records(lines: Iterator[str], dialect: Dialect, source: Source) -> Iterator[Record]:
    """The rows from the header on."""
    for _ in range(dialect.titles):
        next(lines)
    reader, start = dialect.reader(lines), dialect.titles + 1
    try:
        for row in reader:
            end = dialect.titles + reader.line_num
            if end > start and not source.quotes and _holds_rows(row, dialect.delimiter):
                raise InputError(
                    f"{source}, line {start}: a pair of quotes makes one cell of what look like "
                    "several rows. Remove the quotes or use --no-quotes if they are rows, "
                    "and use --quotes if they are one text."
                )
            yield start, row
            start = end + 1
    except csv.Error as error:
        raise InputError(
            f"{source}, line {start}: {error}. Close each quote and double those inside a "
            "quoted cell, or use --no-quotes if the file has no quoting."
        ) from None


def _holds_rows(row: list[str], delimiter: str) -> bool:
    """Whether each line of the row could be a row. Texts hold commas, so those need more proof."""
    lines = [line.split(delimiter) for line in re.split(r"[\r\n]+", delimiter.join(row))]
    if len(row) == 1 or sum(map(len, lines)) != len(lines) * len(row) or len(lines) == 1:
        return False
    return delimiter == "\t" or any(
        all(map(is_number, cells)) for cells in zip(*lines, strict=False)
    )
