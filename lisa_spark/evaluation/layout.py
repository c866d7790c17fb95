"""Which columns of a table hold the rated items, and which the ratings."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lisa_spark.errors import InputError
from lisa_spark.evaluation.scales import Scale
from lisa_spark.graph.keys import SYNSET_COLUMNS
from lisa_spark.scores import FURTHER_SCORES
from lisa_spark.storage.tabular.numbers import is_number
from lisa_spark.storage.tabular.sheets import Sheet, Table, find_table, headed, header_key

ITEM_NAMES: dict[str | None, tuple[str, ...]] = {
    "synsets": (*SYNSET_COLUMNS, "sense", "offset"),
    "words": ("word", "words", "term", "lemma", "token", "phrase", "description"),
    "texts": ("text", "sentence", "tweet", "review", "headline", "comment", "body"),
    None: ("item",),
}
_STEMS = {
    "valence": ("valence", "val", "v", "pleasure", "pleasantness"),
    "positive": ("positive",),
    "negative": ("negative",),
    "joy": ("joy", "happiness", "happy", "hap"),
    "love": ("love",),
    "surprise": ("surprise",),
    "anger": ("anger", "ang"),
    "fear": ("fear",),
    "sadness": ("sadness", "sad"),
    "disgust": ("disgust", "dis"),
    "arousal": ("arousal", "arou", "aro", "a"),
    "dominance": ("dominance", "dom", "d"),
    "trust": ("trust",),
    "anticipation": ("anticipation",),
}
_FORMS = ("{}", "mean {}", "{} mean", "{} mean sum", "{}mn", "{} m", "{} rating", "{} score")
RATING_NAMES = {
    dimension: [form.format(stem) for stem in stems for form in _FORMS]
    for dimension, stems in _STEMS.items()
}
# Taken for valence only where no column is named after it or one of the seven emotions.
_VAGUE_NAMES = ("sentiment", "polarity", "rating", "score", "mean", "label", "labels", "emotion")
# Published tables, known by their columns.
_PUBLISHED = [
    ({"wdnum", "valmn"}, "ANEW", Scale(1, 9)),
    ({"anew #", "mean hap"}, "Stevenson et al.", Scale(1, 5)),
    ({"word", "v mean sum"}, "Warriner et al.", Scale(1, 9)),
    ({"split", "v", "a", "d", "text"}, "EmoBank", Scale(1, 5)),
]
_LABEL_NUMBERS = re.compile(r"\d+(, ?\d+)*")


@dataclass(frozen=True)
class Hints:
    """What the user says about a table. A column is given by its name or number."""

    item: str | None = None
    ratings: Mapping[str, str] = field(default_factory=dict)  # dimension -> column
    kind: str | None = None
    scale: Scale | None = None
    labels: Path | None = None
    prefix: str = "--"  # of the options that give these hints, for messages


@dataclass(frozen=True)
class Layout:
    table: Table
    item: int
    ratings: dict[str, int]
    kind: str | None  # None where the item column's name does not say
    published: tuple[str, Scale] | None


def find_layout(sheet: Sheet, hints: Hints) -> Layout:
    table = _table(sheet, hints)
    item = _given(table, hints.item) if hints.item else _item_column(table, hints)
    ratings = {name: _given(table, column) for name, column in hints.ratings.items()}
    ratings = ratings or _rating_columns(table, hints)
    if item is None or not ratings:
        missing = "the rated words, synsets or texts" if item is None else "the ratings"
        option = hints.prefix + ("item-column" if item is None else "column")
        raise InputError(
            f"Cannot tell which column of {sheet.name} holds {missing}. Its columns are "
            f"{table.header[:20]}. Name one with {option}, or head them `word` and `valence`."
        )
    keys = [header_key(name) for name in table.header]
    kind = next((kind for kind, names in ITEM_NAMES.items() if keys[item] in names), None)
    published = next(((name, scale) for signs, name, scale in _PUBLISHED if signs <= {*keys}), None)
    return Layout(table, item, ratings, hints.kind or kind, published)


def _table(sheet: Sheet, hints: Hints) -> Table:
    given = [name for name in (hints.item, *hints.ratings.values()) if name and not name.isdigit()]
    items = [name for names in ITEM_NAMES.values() for name in names]
    ratings = [*(name for names in RATING_NAMES.values() for name in names), *_VAGUE_NAMES]
    table = find_table(sheet, *given) if given else find_table(sheet, items, ratings)
    if table:
        return table
    # Titles are narrower than the table. Its first row is a header unless it holds a number.
    width = max(2, min(len(row.cells) for row in sheet.rows[len(sheet.rows) // 2 :]))
    start = next((at for at, row in enumerate(sheet.rows) if len(row.cells) >= width), 0)
    first, *rest = rows = sheet.rows[start:]
    if not any(is_number(cell) or _LABEL_NUMBERS.fullmatch(cell) for cell in first.cells):
        return headed(sheet, first.cells, rest)
    return headed(sheet, [f"column {at + 1}" for at in range(len(first.cells))], rows)


def _given(table: Table, name: str) -> int:
    column = table.column(name)
    if column is None and name.isdecimal() and 1 <= int(name) <= len(table.header):
        return int(name) - 1
    if column is None:
        raise InputError(f"{table.name} has no column {name!r}. It has {table.header[:20]}.")
    return column


def _item_column(table: Table, hints: Hints) -> int | None:
    if not _is_headless(table):
        # A word beside a synset only shows which one it is.
        synset = table.column(*ITEM_NAMES["synsets"])
        others = [name for names in ITEM_NAMES.values() for name in names]
        return _only(table, others, f"{hints.prefix}item-column") if synset is None else synset
    return next((at for at in range(len(table.header)) if not _is_numeric(table, at)), None)


def _rating_columns(table: Table, hints: Hints) -> dict[str, int]:
    if _is_headless(table):
        # word, rating, ... or id, rating, text
        return {"valence": 1} if len(table.header) > 1 and _is_numeric(table, 1) else {}
    option = f"{hints.prefix}column"
    found = {dimension: _only(table, names, option) for dimension, names in RATING_NAMES.items()}
    if found["valence"] is None:  # `A` and `D` mean nothing without `V`
        letters = {table.column("a"), table.column("d")}
        found = {name: None if column in letters else column for name, column in found.items()}
    if all(column is None or name in FURTHER_SCORES for name, column in found.items()):
        found["valence"] = _only(table, _VAGUE_NAMES, option)
    return {dimension: column for dimension, column in found.items() if column is not None}


def _only(table: Table, names: Sequence[str], option: str) -> int | None:
    found = sorted({at for name in names if (at := table.column(name)) is not None})
    if len(found) > 1:
        listed = " or ".join(repr(table.header[at]) for at in found)
        raise InputError(f"In {table.name}, {listed} could be meant. Name one with {option}.")
    return found[0] if found else None


def _is_headless(table: Table) -> bool:
    return table.header[0] == "column 1"


def _is_numeric(table: Table, column: int) -> bool:
    cells = [row[column] for row in table.rows[:50]]
    return 2 * sum(is_number(cell) for cell in cells) > len(cells)
