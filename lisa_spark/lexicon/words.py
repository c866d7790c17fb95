"""Affect_Lookup (section 3.3.3) for words, as people write them."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain, count
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from lisa_spark.errors import InputError, check_listed
from lisa_spark.graph.morphology import exception_map
from lisa_spark.graph.resolver import Lemma, Resolver
from lisa_spark.graph.spelling import normalise, unaccented
from lisa_spark.lexicon.columns import matrix_of, number_column, numbers_of, string_column
from lisa_spark.lexicon.store import LexiconStore

ENGLISH = "eng"
_WEIGHTS = ("share", "frequency")

Strings: TypeAlias = Iterable[str | None] | pa.Array | pa.ChunkedArray


def as_strings(values: Strings, what: str) -> list[str | None]:
    """A list of strings and nulls from a list, a Series or an Arrow array. NaN is null."""
    check_listed(values, what)
    listed = values.to_pylist() if isinstance(values, pa.Array | pa.ChunkedArray) else list(values)
    if set(map(type, listed)) <= {str, type(None)}:
        return listed
    try:
        return pa.array(listed, from_pandas=True, type=pa.large_string()).to_pylist()
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"The {what}s must be strings or nulls: {error}") from None


class WordIndex:
    """One language's words. Rows are numbered as in `store.table(self.table_name)`."""

    def __init__(self, store: LexiconStore, lang: str = ENGLISH) -> None:
        languages = [ENGLISH, *store.manifest.languages]
        if lang not in languages:
            raise InputError(
                f"This lexicon has no words in {lang!r}; its languages are {', '.join(languages)}. "
                "Add one with `lisa build --translations FILE.tab`."
            )
        self._store = store
        self._english = lang == ENGLISH
        self.table_name = "words" if self._english else f"translated_words/lang={lang}"
        table = store.table(self.table_name, ["word", "pos", *_WEIGHTS, *store.columns])
        self._pos = "".join(table["pos"].to_pylist())
        # Memory views, since they give single items much faster than arrays do.
        self._share, self._frequency = (matrix_of(table.select([w]))[:, 0].data for w in _WEIGHTS)
        self._scores = matrix_of(table.select(store.columns))
        # The rows of word number n are _order[_starts[n]:_starts[n + 1]].
        words = table["word"].chunk(0).dictionary_encode()
        numbers = numbers_of(words.indices)
        self._numbers = dict(zip(words.dictionary.to_pylist(), count(), strict=False))
        self._order = np.argsort(numbers, kind="stable").data
        self._starts = np.append(0, np.bincount(numbers).cumsum()).data
        exceptions = exception_map(store.table("exceptions")) if self._english else None
        inflections = store.manifest.inflected if self._english else ()
        self._resolver = Resolver(self._parts_of_speech, exceptions, inflections)

    def entries(self, form: str) -> list[tuple[int, float]]:
        """The rows that `form` stands for, and their weights: its own, or else its base forms'."""
        lemmas = self._resolver.lemmas(form)
        if not lemmas and not self._english:
            lemmas = self._resolver.lemmas(self._accented.get(normalise(form)) or "")
        if lemmas and lemmas[0].inflected:
            return self._by_use(lemmas)
        return [(row, self._share[row]) for row in self._rows(lemmas[0].word)] if lemmas else []

    def score(self, words: Strings) -> pa.Table:
        """A row for each word, in order. An unknown word's scores are null."""
        listed = as_strings(words, "word")
        numbers = {word: number for number, word in enumerate(dict.fromkeys(listed))}
        found = [self.entries(word) if word else [] for word in numbers]
        pairs = np.array([*chain.from_iterable(found), (0, 0.0)])
        rows, weights = pairs[:, 0].astype(np.intp), pairs[:, 1]
        starts = np.fromiter(accumulate(map(len, found), initial=0), np.intp)
        parts = np.nan_to_num(self._scores[rows].T) * weights
        sums = np.add.reduceat(parts, starts, axis=1).clip(-1, 1)
        unknown = (np.diff(starts) == 0) | (np.add.reduceat(weights, starts)[:-1] == 0)
        order = np.fromiter(map(numbers.__getitem__, listed), np.intp, len(listed))
        scores = [number_column(column[order], unknown[order]) for column in sums]
        names = ["word", *self._store.columns]
        return pa.Table.from_arrays([string_column(listed), *scores], names)

    def _by_use(self, bases: list[Lemma]) -> list[tuple[int, float]]:
        """The rows of the words that a form is an inflection of, weighted by their frequency."""
        weights: dict[int, float] = {}
        for base, pos, _ in bases:
            rows = self._rows(base)
            use = sum(self._frequency[row] for row in rows)
            weights |= {row: use * self._share[row] for row in rows if self._pos[row] == pos}
        if not any(weights.values()):  # the form has a part of speech that its base seldom has
            weights = {
                row: 0 if math.isnan(self._scores[row, 0]) else self._frequency[row]
                for row in weights
            }
        total = sum(weights.values()) or 1.0
        return [(row, weight / total) for row, weight in weights.items()]

    def _rows(self, word: str) -> Sequence[int]:
        number = self._numbers.get(word)
        return (
            () if number is None else self._order[self._starts[number] : self._starts[number + 1]]
        )

    def _parts_of_speech(self, word: str) -> Sequence[str]:
        return [self._pos[row] for row in self._rows(word)] if word in self._numbers else ()

    @cached_property
    def _accented(self) -> dict[str, str | None]:
        """Words by their spelling without accents; None where two words share that."""
        found: dict[str, str | None] = {}
        for word in self._numbers:
            bare = unaccented(word)
            found[bare] = None if bare in found else word
        return found
