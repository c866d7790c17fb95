"""How a delimited file is cut into cells, judged from its first lines."""

import csv
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lisa_spark.commands.scoring.request import Request
from lisa_spark.errors import InputError
from lisa_spark.storage.columns import DEFAULT_TEXT
from lisa_spark.storage.delimited import DELIMITERS, detect_delimiter
from lisa_spark.text.scorer import MAX_CHARACTERS

SAMPLE_LINES = 1000
MERGED_ROWS = (
    "a pair of quotes makes one cell of what look like several rows. "
    "Use --no-quotes if they are rows, or --quotes if they are one text."
)
_TITLE_LINES = 20


class Dialect(NamedTuple):
    delimiter: str
    quotes: bool
    guessed: bool = False  # tabs, with quotes that the user has not vouched for

    def reader(self, lines: Iterable[str]) -> Any:
        csv.field_size_limit(max(csv.field_size_limit(), MAX_CHARACTERS))
        quoting: Any = csv.QUOTE_MINIMAL if self.quotes else csv.QUOTE_NONE
        return csv.reader(lines, delimiter=self.delimiter, quoting=quoting, strict=True)


def find_dialect(sample: Sequence[str], request: Request, tabs: bool) -> Dialect:
    """`sample` is up to SAMPLE_LINES lines, with their ends. `tabs` if the name says TSV."""
    # The header alone decides, since texts are full of commas and semicolons.
    wanted = (request.text or DEFAULT_TEXT).casefold()
    lines = [(number, line) for number, line in enumerate(sample, 1) if line.strip(" \t\r\n,;")]
    header = lines[0][1] if lines else ""
    fitting = _fitting(header, wanted)
    if not fitting and wanted not in header.casefold() and not wanted.isdecimal():
        for number, line in lines[1:_TITLE_LINES]:
            if _fitting(line, wanted):
                raise InputError(
                    f"{request.name}: the column {wanted!r} is named on line {number}, and the "
                    "header must come first. Delete the lines above it, or name another column "
                    f"with --text. The first line is {header.strip()[:200]!r}."
                )
    found = request.delimiter or fitting or detect_delimiter(header[:65_536])
    delimiter = found or ("\t" if tabs else ",")
    if request.quotes is not None:
        return Dialect(delimiter, request.quotes)
    quoted_tabs = delimiter == "\t" and _is_quoted(sample)
    return Dialect(delimiter, delimiter != "\t" or quoted_tabs, quoted_tabs)


def holds_rows(tabs: Any, breaks: Any, width: int) -> Any:
    """Whether a row's cells hold a row's tabs for each line break. Serves Spark's columns too."""
    return (tabs > 0) & (tabs == breaks * (width - 1))


def _fitting(line: str, wanted: str) -> str | None:
    """The delimiter that cuts `line` into cells of which one is `wanted`."""
    for delimiter in (*DELIMITERS, "|"):
        cells = [cell.strip(' "\r\n').casefold() for cell in line.split(delimiter)]
        if len(cells) > 1 and wanted in cells:
            return delimiter
    return None


def _is_quoted(sample: Sequence[str]) -> bool:
    """Many tab-separated files are written with no quoting, so a quote is part of the text."""
    reader = Dialect("\t", True).reader(sample)
    try:
        list(reader)
    except csv.Error:
        return reader.line_num == SAMPLE_LINES  # the sample may end inside a cell
    return True
