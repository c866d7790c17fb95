"""Tables of graded seeds: the bundled ones, and a user's `--seeds FILE`."""

from collections.abc import Callable
from importlib import resources
from typing import NamedTuple

import pyarrow as pa
from pyarrow import csv

from lisa_spark.errors import InputError
from lisa_spark.graph.keys import KEY_COLUMNS, NAMING_COLUMNS, Sense, key_reader
from lisa_spark.lexicon.own_words import IGNORE, cause_of, checked_scores
from lisa_spark.scores import SCORES, grades_among
from lisa_spark.storage.locations import Location
from lisa_spark.storage.tabular.formats import Source
from lisa_spark.storage.tabular.sheets import Row, Table, read_table

GRADES = tuple(grades_among(SCORES))

_OTHER_NAMES = {"joy": ("happiness",), "fear": ("negative-fear",)}


class UserSeed(NamedTuple):
    line: int
    key: str | Sense  # a sense key, a synset's id or name, or a word
    # In the order of GRADES, with None for what is not given. None for a word to be ignored.
    grades: tuple[float | None, ...] | None
    problem: str = ""  # why the row cannot be used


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
    table.check_unread(read, GRADES)
    for column in filter(None, columns.values()):
        for row in table.cut_numbers(column) if column + 1 not in read else ():
            if row[column] == "0" and not any("." in each[column] for each in table.rows):
                raise table.cut_error(row, column)
    rows = table.rows[: -1 if table.ends_in_totals(table.rows, columns["valence"]) else None]
    key_of = key_reader(table)
    seeds = [_seed(table, row, key_of, columns) for row in rows]
    if not seeds:
        raise InputError(f"{table.name} has a header and no seeds. Add a row for each.")
    return seeds


def _seed(
    table: Table, row: Row, key_of: Callable[[Row], str | Sense], columns: dict[str, int | None]
) -> UserSeed:
    try:
        if not (key := key_of(row)):
            raise table.error(row, "it names no word or sense.")
        if row[columns["valence"]].lower() == IGNORE:
            return UserSeed(row.line, key, None)
        given = {grade: table.number(row, column) for grade, column in columns.items()}
        checked_scores({grade: each for grade, each in given.items() if each is not None}, GRADES)
    except (InputError, ValueError) as error:
        return UserSeed(row.line, "", None, cause_of(error, row.line))
    # An empty cell is 0, but for valence, which is then kept like an absent column.
    empty = {grade: 0.0 for grade in GRADES[1:] if columns[grade] is not None}
    grades = (empty.get(grade) if each is None else each for grade, each in given.items())
    return UserSeed(row.line, key, tuple(grades))
