"""What every wordnet reader and every affect reader returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

SYNSETS = pa.schema(
    [
        ("id", pa.string()),  # 01148283-a; satellites are `a`
        ("pos", pa.string()),  # n, v, a or r
        ("name", pa.string()),  # happy.a.01
        ("lexname", pa.string()),  # the lexicographer file: noun.feeling
        ("gloss", pa.string()),  # the definition, without its examples
        ("examples", pa.list_(pa.string())),
        ("lemmas", pa.list_(pa.string())),  # as written, with spaces
    ]
)
# `dst` is the `relation` of `src`: (dog, canine, hypernym).
RELATIONS = pa.schema([("src", pa.string()), ("dst", pa.string()), ("relation", pa.string())])
LEMMAS = pa.schema(
    [
        ("word", pa.string()),  # lower case, with spaces
        ("pos", pa.string()),
        ("synset", pa.string()),
        ("key", pa.string()),  # the sense key, happy%3:00:00::, where the wordnet has them
        ("rank", pa.int32()),  # 1 for the word's commonest sense in this part of speech
        ("count", pa.int32()),  # occurrences in the sense-tagged corpus
    ]
)
EXCEPTIONS = pa.schema([("form", pa.string()), ("pos", pa.string()), ("base", pa.string())])
TRANSLATIONS = pa.schema(
    [("lang", pa.string()), ("word", pa.string()), ("pos", pa.string()), ("synset", pa.string())]
)

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
GRAPH_FILE = "graph.json"
CATEGORY_PREFIX = "affect:"
AFFECT_RELATIONS = ("affect_parent", "affect_child", "affect")


@dataclass(frozen=True)
class Wordnet:
    version: str
    synsets: pa.Table
    relations: pa.Table
    lemmas: pa.Table
    exceptions: pa.Table
    report: dict[str, Any] = field(default_factory=dict)  # what the reader had to drop
    both_ways: bool = False  # whether it stores a hyponym for each hypernym, and so on
    notice: str = ""  # its licence, as graph/notices.py sets it out


@dataclass(frozen=True)
class Hierarchy:
    """A tree of affect categories, and the synsets that express each."""

    parents: dict[str, str | None]
    links: list[tuple[str, str]]  # (category, synset id)
    report: dict[str, Any] = field(default_factory=dict)  # what was linked, and what was not


def table_of(rows: Sequence[Sequence[Any]], schema: pa.Schema) -> pa.Table:
    return pa.table([[row[at] for row in rows] for at in range(len(schema))], schema=schema)
