"""How people name a synset or a sense, in a word or in the columns of a table."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from lisa_spark.errors import InputError
from lisa_spark.graph.model import PARTS_OF_SPEECH
from lisa_spark.graph.offsets import release, synset_id

if TYPE_CHECKING:  # Lookups need no reader of tables.
    from lisa_spark.storage.tabular.sheets import Row, Table

_OFFSET = re.compile(r"(?:\w+-)*?(\d{1,8})-([nvars])|([nvars])#?(\d{8})")
_DOTTED = re.compile(r"(.+)[.#]([nvars])[.#](\d{1,4})")
_SENSE_KEY = re.compile(r".+%\d:.*")

# Some of these names are Polish, as in plWordNet's files.
SYNSET_COLUMNS = ("synset", "synset id", "synset name", "sense key")
_WORD = ("word", "lemma", "lemat", "term", "phrase", "token")
_VAGUE = (
    "sense",
    "key",
    "name",
    "id",
    "offset",
)  # beside a word, only what is clearly a key counts
_POS = ("pos", "part of speech", "pos tag", "czesc_mowy")
_NUMBER = ("sense number", "sense", "wariant")
NAMING_COLUMNS = (*SYNSET_COLUMNS, *_WORD, *_VAGUE)
KEY_COLUMNS = (*NAMING_COLUMNS, *_POS, *_NUMBER)

_OTHER_NAMES = {
    "n": "rzeczownik",
    "v": "czasownik",
    "a": "s adj przymiotnik",
    "r": "adv przyslowek przysłówek",
}
POS_BY_NAME = {
    name: pos
    for pos, english in PARTS_OF_SPEECH.items()
    for name in (pos, english, *_OTHER_NAMES[pos].split())
}


class Sense(NamedTuple):
    """A word, with as much of its part of speech and sense number as is known."""

    word: str
    pos: str = ""
    number: int | None = None

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part not in ("", None))


def looks_like_key(text: str) -> bool:
    return any(shape.fullmatch(text.lower()) for shape in (_OFFSET, _DOTTED, _SENSE_KEY))


def offset_id(key: str) -> str | None:
    """01148283-a for that, and for 1148283-s, a01148283 or eng-30-01148283-a."""
    found = _OFFSET.fullmatch(key.lower())
    return synset_id(found[1] or found[4], found[2] or found[3]) if found else None


def check_release(key: str, version: str) -> None:
    """Refuse an id whose prefix names another wordnet than the one of this `version`."""
    meant, held = release("-".join(key.split("-")[:-2])), release(version)
    if meant and held and meant != held:
        raise InputError(
            f"{key!r} is an id in {meant}, and this is {held}, whose ids differ. "
            "Give sense keys, or build with --wordnet."
        )


def dotted_sense(key: str) -> Sense | None:
    """The parts of happy.a.01 or happy#a#1. A satellite's `s` stays."""
    found = _DOTTED.fullmatch(key.lower())
    return Sense(found[1], found[2], int(found[3])) if found else None


def key_reader(table: Table) -> Callable[[Row], str | Sense]:
    """A function that gives the narrowest key that a row has, or else ""."""
    synset, word, offset = (
        table.column(*SYNSET_COLUMNS),
        table.column(*_WORD),
        table.column("offset"),
    )
    pos_column, number = table.column(*_POS), table.column(*_NUMBER)
    vague = [table.column(name) for name in _VAGUE]

    def key(row: Row) -> str | Sense:
        pos, others = _part_of_speech(table, row, pos_column), [row[at] for at in vague if row[at]]
        named = row[synset] or next(filter(looks_like_key, (*others, row[word])), "")
        if not named and (not row[word] or (pos and row[offset])):
            named = row[offset] or next(iter(others), "")
        if named or not row[word]:
            return f"{named}-{pos}" if pos and named.isdecimal() else named
        return Sense(row[word], pos, _sense_number(table, row, number))

    return key


def _part_of_speech(table: Table, row: Row, column: int | None) -> str:
    # plWordNet marks the English units that it is mapped to: `rzeczownik pwn`.
    name = row[column].lower().removesuffix(" pwn").rstrip(".")
    if name and name not in POS_BY_NAME:
        raise table.error(row, f"{row[column][:40]!r} is not a part of speech. Use n, v, a or r.")
    return POS_BY_NAME.get(name, "")


def _sense_number(table: Table, row: Row, column: int | None) -> int | None:
    number = table.number(row, column)
    if number is not None and not number.is_integer():
        raise table.error(row, f"{row[column][:40]!r} is not a sense number, such as 1.")
    return None if number is None else int(number)
