"""Files of polarity labels: a plain table, Micro-WNOp, or plWordNet's annotations."""

import re
from typing import NamedTuple

import numpy as np

from lisa_spark.errors import InputError
from lisa_spark.evaluation.micrownop import is_micrownop, parse_micrownop
from lisa_spark.graph.keys import NAMING_COLUMNS, Sense, key_reader, looks_like_key
from lisa_spark.storage.locations import Location
from lisa_spark.storage.tabular.formats import Source
from lisa_spark.storage.tabular.numbers import is_number, parse_number
from lisa_spark.storage.tabular.sheets import Sheet, Table, find_table, headed, read_sheet

_LABEL = ("label", "polarity", "sentiment", "class", "stopien_nacechowania")

# Without spaces. In plWordNet's marks, m is strong and s is weak.
_DEGREES = {
    name: degree
    for degree, names in {
        -2: "strongnegative stronglynegative -m",
        -1: "negative neg weaknegative weaklynegative - -s",
        0: "neutral neu objective ambiguous amb",
        1: "positive pos weakpositive weaklypositive + +s",
        2: "strongpositive stronglypositive +m",
    }.items()
    for name in names.split()
}


class Label(NamedTuple):
    line: int
    key: str | Sense
    degree: int | None  # from -2, strong negative, to 2; None for an empty cell


def read_labels(path: Location, encoding: str | None = None) -> list[Label]:
    sheet = read_sheet(Source(path, encoding=encoding))
    if table := find_table(sheet, NAMING_COLUMNS, _LABEL):
        return _of_table(table)
    if is_micrownop(sheet):
        return _of_micrownop(sheet)
    first = sheet.rows[0]
    if len(first.cells) == 2 and (looks_like_key(first[0]) or _degree(first[1]) is not None):
        return _of_table(headed(sheet, ["synset", "label"], sheet.rows))
    raise InputError(
        f"{sheet.name} needs a header row with `label` and either `synset` or `word` "
        f"(with `pos` and `sense`). Its first row is {first.cells[:12]}."
    )


def _of_micrownop(sheet: Sheet) -> list[Label]:
    # Rounded, since equal means of different scores can differ in the last bit.
    return [
        Label(row.line, synset, int(np.sign(round(positive - negative, 9))))
        for row in sheet.rows
        for synset, positive, negative in parse_micrownop(sheet._replace(rows=[row]))
    ]


def _of_table(table: Table) -> list[Label]:
    key = key_reader(table)
    pairs = zip(table.rows, _degrees(table), strict=True)
    return [Label(row.line, key(row), degree) for row, degree in pairs]


def _degrees(table: Table) -> list[int | None]:
    column = table.column(*_LABEL)
    cells = {row[column].upper() for row in table.rows}
    # A dash is a minus sign only in a column that has plus signs.
    blanks = {"", "NULL", "NA", "NAN", "N/A", "#N/A"} | (set() if "+" in cells else {"-"})
    degrees = {cell: _degree(cell) for cell in cells - blanks}
    for row in table.rows:
        if degrees.get(row[column].upper(), 0) is None:
            raise table.error(
                row,
                f"{row[column][:40]!r} is not a label. Use positive, negative, neutral or "
                "ambiguous, with `strong` or `weak` in front if you like, or -2, -1, 0, 1 or 2.",
            )
    if len(set(degrees.values())) > 1 and all(cell[0].isdecimal() for cell in degrees):
        raise InputError(
            f"The labels in {table.name} are {', '.join(sorted(degrees))}, and the lowest could "
            "mean negative or neutral. Write them as words, or with signs: -1, 0, +1."
        )
    blank = 0 if column == table.column("stopien_nacechowania") else None
    return [degrees.get(row[column].upper(), blank) for row in table.rows]


def _degree(cell: str) -> int | None:
    if is_number(cell):
        value = parse_number(cell, ".,")
        return int(value) if value is not None and value in range(-2, 3) else None
    return _DEGREES.get(re.sub(r"[\s_]|(?<=\w)-", "", cell.lower().replace("\u2212", "-")))
