"""The `forms` table: the resolver's answer for every form, so that a text is read by indexing.

It follows from a lexicon's `words` and `exceptions` alone. A lexicon may carry it, to start sooner.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from lisa_spark.graph.morphology import Inflection, Inflector
from lisa_spark.lexicon.columns import number_column, string_column
from lisa_spark.lexicon.forms import Forms
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import WordIndex

FORMS = "forms"

_READABLE = re.compile(r"[^\W\d_]+([ -][^\W\d_]+|'s\b|'[^\W\d_]{3,}$)*")
_ACCIDENTAL = re.compile(r"be .*|\w+-(in|on|to|by)")  # in a text, `love in` is no love-in
_ONE_INFLECTION = 0.3  # the share of a word's uses that any one of its inflections is taken to have


class Reading(NamedTuple):
    """One thing that a form can be."""

    form: str
    entry: int  # a row of the table of words
    weight: float  # the entry's share of the form's scores
    inflection: int = Inflection.NONE


def form_table(readings: Sequence[Reading]) -> pa.Table:
    """A row for each form id, with lists of its readings. Give a form's likeliest reading first."""
    written = list(dict.fromkeys(reading.form for reading in readings))
    forms, ids = Forms.reserved().extended(written)
    # `ice cream` and `ice-cream` are one form in a text, and the first of them gives its scores.
    id_of = dict(zip(written, ids.tolist(), strict=True))
    leading = set(dict(zip(ids[::-1].tolist(), written[::-1], strict=True)).values())
    owners = np.array([id_of[each.form] for each in readings], np.intp)
    order = owners.argsort(kind="stable")
    edges = np.append(0, np.bincount(owners, minlength=len(forms)).cumsum()).astype(np.int32)

    def lists(values: Sequence[float], kind: type) -> pa.Array:
        flat: np.ndarray = np.array(values, kind)[order]
        return pa.ListArray.from_arrays(number_column(edges), number_column(flat))

    columns = {
        "word": string_column([*forms.words, *[""] * (len(forms) - len(forms.words))]),
        "head": number_column(forms.heads),
        "last": number_column(forms.lasts),
        "entries": lists([each.entry for each in readings], np.int32),
        "weights": lists([each.weight * (each.form in leading) for each in readings], np.float32),
        "inflections": lists([each.inflection for each in readings], np.int8),
    }
    return pa.Table.from_arrays(list(columns.values()), list(columns))


def english_forms(store: LexiconStore) -> pa.Table:
    """The table that `store` carries, or else the same made afresh."""
    if any(path.startswith(f"{FORMS}/") for path in store.manifest.files):
        return store.table(FORMS)
    return form_table(list(_english_readings(store)))


def write_forms(table: pa.Table, path: Path) -> None:
    steps = dict.fromkeys(["head", "last", "entries.list.element"], "DELTA_BINARY_PACKED")
    pq.write_table(
        table,
        path,
        compression="zstd",
        compression_level=19,
        use_dictionary=False,
        column_encoding=steps | {"word": "DELTA_BYTE_ARRAY"},
        write_page_checksum=True,
    )


def _english_readings(store: LexiconStore) -> Iterator[Reading]:
    index, inflector = WordIndex(store), Inflector(store.table("exceptions"))
    words = store.table("words", ["word", "pos", "frequency", "valence"]).to_pydict()
    found: dict[str, list[tuple[float, int, Inflection]]] = defaultdict(list)
    for row, (word, pos, use, valence) in enumerate(zip(*words.values(), strict=True)):
        if valence is not None and _READABLE.fullmatch(word) and not _ACCIDENTAL.fullmatch(word):
            found[word].append((use, row, Inflection.NONE))
            for form, inflection in inflector.forms(word, pos):
                found[form].append((use * _ONE_INFLECTION, row, inflection))
    for form in sorted(found):
        # Letters, and the two-letter nouns, are nearly all abbreviations: u, wa, IT.
        is_symbol = len(form) == 1 or (len(form) == 2 and words["pos"][max(found[form])[1]] == "n")
        weights = {} if is_symbol else dict(index.entries(form))
        for _, row, inflection in sorted(found[form], reverse=True):
            yield Reading(form, row, weights.pop(row, 0.0), inflection)
        yield from (Reading(form, row, weight) for row, weight in weights.items() if weight)
