"""The `forms` table: the resolver's answer for every form, so that a text is read by indexing.

It follows from a lexicon's `words` and `exceptions` alone. A lexicon may carry it, to start sooner.
"""

import re
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.graph.morphology import Inflection, Inflector
from lisa_spark.lexicon.columns import number_column, numbers_of, string_column
from lisa_spark.lexicon.forms import Forms
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import WordIndex

FORMS = "forms"

_READABLE = re.compile(r"[^\W\d_]+([ -][^\W\d_]+|'s\b|'[^\W\d_]{3,}$)*")
_ACCIDENTAL = re.compile(r"be .*|\w+-(in|on|to|by)")  # in a text, `love in` is no love-in
_MOST_READINGS = 20  # of one form
_ONE_INFLECTION = 0.3  # the share of a word's uses that any one of its inflections is taken to have


def form_table(readings: pa.Table) -> pa.Table:
    """A row for each form id, with lists of its readings.

    `readings` has a row for each thing that a `form` can be, the likeliest first: an `entry`, which
    is a row of the table of words; its `weight` in the form's scores; and which `inflection` it is.
    """
    written = readings["form"].combine_chunks().dictionary_encode()
    forms, ids = Forms.reserved().extended(written.dictionary.to_pylist())
    # `ice cream` and `ice-cream` are one form in a text, and the first of them gives its scores.
    leads = np.zeros(len(ids), bool)
    leads[np.unique(ids, return_index=True)[1]] = True
    owners = ids[at := numbers_of(written.indices)]
    order = owners.argsort(kind="stable")
    edges = np.append(0, np.bincount(owners, minlength=len(forms)).cumsum()).astype(np.int32)

    def lists(values: np.ndarray, kind: type) -> pa.Array:
        flat = number_column(values[order].astype(kind))
        return pa.ListArray.from_arrays(number_column(edges), flat)

    columns = {
        "word": forms.column,
        "head": number_column(forms.heads),
        "last": number_column(forms.lasts),
        "entries": lists(numbers_of(readings["entry"]), np.int32),
        "weights": lists(numbers_of(readings["weight"]) * leads[at], np.float32),
        "inflections": lists(numbers_of(readings["inflection"]), np.int8),
    }
    return pa.Table.from_arrays(list(columns.values()), list(columns))


def english_forms(store: LexiconStore) -> pa.Table:
    """The table that `store` carries, or else the same made afresh."""
    if any(path.startswith(f"{FORMS}/") for path in store.manifest.files):
        return store.table(FORMS)
    return form_table(_english_readings(store))


def _english_readings(store: LexiconStore) -> pa.Table:
    words = store.table("words", ["word", "pos", "frequency", "valence"])
    readings = _inflected(words, Inflector(store.table("exceptions")))
    entries, inflections = (numbers_of(readings[name]) for name in ("entry", "inflection"))
    uses = numbers_of(words["frequency"])[entries] * np.where(inflections, _ONE_INFLECTION, 1)
    readings = readings.append_column("use", number_column(-uses))
    readings = readings.sort_by([(name, "ascending") for name in ("form", "use", "entry")])

    # A form with one reading is all that. The resolver weighs the others, as it does in a lookup.
    forms, entries = readings["form"].to_pylist(), numbers_of(readings["entry"]).tolist()
    numbers = numbers_of(readings["form"].combine_chunks().dictionary_encode().indices)
    weights, weighed = np.ones(len(forms)), cache(WordIndex(store).entries)
    for at in np.flatnonzero(np.bincount(numbers)[numbers] > 1).tolist():
        weights[at] = dict(weighed(forms[at])).get(entries[at], 0)

    # Letters, and the two-letter nouns, are nearly all abbreviations: u, wa, IT.
    for at in np.flatnonzero(numbers_of(pc.utf8_length(readings["form"])) <= 2).tolist():
        likeliest = entries[forms.index(forms[at], max(at - _MOST_READINGS, 0))]
        weights[at] *= len(forms[at]) == 2 and words["pos"][likeliest].as_py() != "n"
    return readings.append_column("weight", number_column(weights))


def _inflected(words: pa.Table, inflector: Inflector) -> pa.Table:
    """Each scored word that a text could mean, and each of its inflections."""
    forms: list[str] = []
    entries: list[int] = []
    inflections: list[int] = []
    columns = (words[name].to_pylist() for name in ("word", "pos", "valence"))
    for row, (word, pos, valence) in enumerate(zip(*columns, strict=True)):
        if valence is not None and (word.isalpha() or _is_readable(word)):
            for form, inflection in ((word, Inflection.NONE), *inflector.forms(word, pos)):
                forms.append(form)
                entries.append(row)
                inflections.append(inflection)
    numbers = (number_column(np.array(each, np.int32)) for each in (entries, inflections))
    return pa.Table.from_arrays([string_column(forms), *numbers], ["form", "entry", "inflection"])


def _is_readable(word: str) -> bool:
    return bool(_READABLE.fullmatch(word)) and not _ACCIDENTAL.fullmatch(word)
