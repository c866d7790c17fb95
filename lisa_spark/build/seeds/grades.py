"""Tables of graded seeds: the bundled ones, and a user's `--seeds FILE`."""

from importlib import resources
from typing import NamedTuple

import pyarrow as pa
from pyarrow import csv

from lisa_spark.errors import InputError, suggest
from lisa_spark.graph.keys import KEY_COLUMNS, NAMING_COLUMNS, Sense, key_reader
from lisa_spark.scores import POLES, SCORES, grades_among
from lisa_spark.storage.locations import Location
from lisa_spark.storage.tabular.formats import Source
from lisa_spark.storage.tabular.numbers import is_missing, is_number, parse_number
from lisa_spark.storage.tabular.sheets import Row, Table, header_key, read_table

GRADES = tuple(grades_among(SCORES))

_OTHER_NAMES = {"joy": ("happiness",), "fear": ("negative-fear",)}


class UserSeed(NamedTuple):
    line: int
    key: str | Sense  # a sense key, a synset's id or name, or a word
    grades: tuple[float | None, ...]  # in the order of GRADES; None where the column is absent


def bundled(name: str) -> pa.Table:
    """One of our own tables, keyed by WordNet sense key."""
    lines = (resources.files(__package__) / "data" / name).read_bytes().splitlines(keepends=True)
    rows = b"".join(line for line in lines if not line.startswith(b"#"))
    return csv.read_csv(
        pa.BufferReader(rows),
        parse_options=csv.ParseOptions(delimiter="\t", quote_char=False),
        convert_options=csv.ConvertOptions(column_types=dict.fromkeys(GRADES, pa.float64())),
    )


def read_user_seeds(path: Location, encoding: str | None = None) -> list[UserSeed]:
    table = read_table(Source(path, encoding=encoding), NAMING_COLUMNS, "valence")
    columns = {grade: table.column(grade, *_OTHER_NAMES.get(grade, ())) for grade in GRADES}
    read = {*columns.values(), *map(table.column, KEY_COLUMNS)}
    _check_unread(table, read)
    for column in filter(None, columns.values()):
        for row in table.cut_numbers(column) if column + 1 not in read else ():
            if row[column] == "0" and not any("." in each[column] for each in table.rows):
                raise table.cut_error(row, column)
    seeds, key_of = [], key_reader(table)
    for row in table.rows[: -1 if table.ends_in_totals(table.rows, columns["valence"]) else None]:
        if not (key := key_of(row)):
            raise table.error(row, "it names no word or sense.")
        grades = (_grade(table, row, grade, column) for grade, column in columns.items())
        seeds.append(UserSeed(row.line, key, tuple(grades)))
    if not seeds:
        raise InputError(f"{table.name} has a header and no seeds. Add a row for each.")
    return seeds


def _check_unread(table: Table, read: set[int | None]) -> None:
    """Notes and years are passed over, but not a column that may have been meant as grades."""
    for at, name in enumerate(table.header):
        cells = [row[at] for row in table.rows if at not in read and not is_missing(row[at])]
        if cells and all(
            is_number(cell) and abs(parse_number(cell, ".,") or 0) <= 1 for cell in cells
        ):
            raise InputError(
                f"{table.name} has grades in the column {name!r}, and seeds grade only "
                f"{', '.join(GRADES)}. {suggest(header_key(name), GRADES)}Rename or remove it."
            )


def _grade(table: Table, row: Row, grade: str, column: int | None) -> float | None:
    value, lowest = table.number(row, column), -1 if grade in POLES else 0
    if value is None and grade == "valence":
        raise table.error(row, "it has no valence. Give one from -1 to 1.")
    if value is not None and not lowest <= value <= 1:
        raise table.error(row, f"{grade} must be from {lowest} to 1, not {value:g}.")
    return None if column is None else value or 0.0
