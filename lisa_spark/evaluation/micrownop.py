"""Micro-WNOp (Cerini et al. 2007): each rater's positive and negative score, then a synset."""

from statistics import fmean
from typing import NamedTuple

from lisa_spark.errors import InputError
from lisa_spark.graph.keys import offset_id
from lisa_spark.storage.tabular.numbers import is_number, parse_number
from lisa_spark.storage.tabular.sheets import Row, Sheet


class SynsetRating(NamedTuple):
    synset: str  # 01938508-a
    positive: float  # the raters' mean, from 0 to 1
    negative: float


def is_micrownop(sheet: Sheet) -> bool:
    return any(len(row.cells) > 2 and _synset(row.cells[-1]) for row in sheet.rows[:50])


def parse_micrownop(sheet: Sheet) -> list[SynsetRating]:
    return [_rating(sheet, row) for row in sheet.rows if len(row.cells) > 1]


def _rating(sheet: Sheet, row: Row) -> SynsetRating:
    *cells, last = row.cells
    synset = _synset(last)
    numbers = [parse_number(cell, ".,") for cell in cells if is_number(cell)]
    scores = [number for number in numbers if number is not None and 0 <= number <= 1]
    if not synset or len(scores) != len(cells) or len(scores) % 2:
        raise InputError(
            f"{sheet.name}, line {row.line}: a Micro-WNOp row holds pairs of scores from 0 to 1 "
            f"and then a synset such as a01938508, but this is {row.cells}."
        )
    return SynsetRating(synset, fmean(scores[::2]), fmean(scores[1::2]))


def _synset(cell: str) -> str | None:
    """Only as Micro-WNOp writes it, with the letter first."""
    return offset_id(cell) if cell[1:].isdecimal() else None
