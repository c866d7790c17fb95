"""The word lists in data/. Each file's head says what its columns mean."""

import itertools
import re
from collections.abc import Iterator
from enum import IntEnum
from importlib import resources
from typing import NamedTuple


class Role(IntEnum):
    """What a token does. A scope ends at the next token of its own role or a later one."""

    STOP = 0
    TERM = 1
    DEGREE = 2
    ENDER = 3
    CHOICE = 4
    NEGATOR = 5
    ASIDE = 6
    PAUSE = 7
    SUBJECT = 8
    HEDGE = 9
    CONTRAST = 10
    END = 11
    MARK = 12
    EDGE = 13  # of a text


class Label(NamedTuple):
    """The scores that the tables give a word or phrase."""

    word: str
    verb: bool
    aside: bool
    scores: dict[str, float]


Grammar = dict[str, tuple[Role, float]]


def grammar() -> Grammar:
    return {
        entry: (Role[role.upper()], float(value)) for (role, value), entry in _read("grammar.tsv")
    }


def spellings() -> dict[str, list[str]]:
    return {
        entry: reading.split() for (reading,), entry in _read("spellings.tsv") if " " not in entry
    }


def literal() -> set[str]:
    return {entry for _, entry in _read("literal.tsv")}


def labels() -> list[Label]:
    found = []
    for name in ("words.tsv", "topics.tsv", "idioms.tsv", "asides.tsv"):
        for (valence, emotions), entry in _read(name):
            value = float(valence)
            scores = {"valence": value, "positive": max(value, 0), "negative": max(-value, 0)}
            scores |= {key: float(level) for key, level in re.findall(r"(\w+)=(\S+)", emotions)}
            word = entry.removeprefix("to ")
            found.append(Label(word, word != entry, name == "asides.tsv", scores))
    return found


def _read(name: str) -> Iterator[tuple[list[str], str]]:
    """Each entry of a table, with the cells before it."""
    text = resources.files("lisa_spark.text").joinpath("data").joinpath(name).read_text("utf-8")
    _header, *rows = (line for line in text.splitlines() if not line.startswith("#"))
    for *cells, entries in (row.split("\t") for row in rows):
        for entry in entries.split(", "):
            parts = re.split(r"\{([^{}]*\|[^{}]*)\}", entry)
            choices = (part.split("|") if at % 2 else [part] for at, part in enumerate(parts))
            for chosen in itertools.product(*choices):
                yield cells, "".join(chosen).replace(" _", " ,")
