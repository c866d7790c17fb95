"""Affect_Lookup (section 3.3.3) for words, as people write them."""

import math
import string
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, count
from typing import TypeAlias

import numpy as np
import pyarrow as pa

from lisa_spark.arrays import floats_of, from_numbers, from_strings
from lisa_spark.errors import InputError, check_listed
from lisa_spark.graph.morphology import Exceptions, base_candidates, exception_map
from lisa_spark.graph.spelling import hyphenations, normalise
from lisa_spark.lexicon.store import LexiconStore

ENGLISH = "eng"
LONGEST_WORD = 200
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
        self._inflected = set(store.manifest.inflected if self._english else ())
        self.table_name = "words" if self._english else f"translated_words/lang={lang}"
        table = store.table(self.table_name, ["word", "pos", *_WEIGHTS, *store.columns])
        self._pos: list[str] = table["pos"].to_pylist()
        # Memory views, since they give single items much faster than arrays do.
        self._share, self._frequency = (floats_of(table[name]).data for name in _WEIGHTS)
        self._scores = [floats_of(table[name]) for name in store.columns]
        # The rows of word number n are _order[_starts[n]:_starts[n + 1]].
        words = table["word"].chunk(0).dictionary_encode()
        numbers = np.from_dlpack(words.indices)
        self._numbers = dict(zip(words.dictionary.to_pylist(), count(), strict=False))
        self._order = np.argsort(numbers, kind="stable").data
        self._starts = np.append(0, np.bincount(numbers).cumsum()).data

    @cached_property
    def exceptions(self) -> Exceptions:
        return exception_map(self._store.table("exceptions"))

    @cached_property
    def _unaccented(self) -> dict[str, str | None]:
        """Words by their spelling without accents; None where two words share that."""
        found: dict[str, str | None] = {}
        for word in self._numbers:
            bare = _strip_accents(word)
            found[bare] = None if bare in found else word
        return found

    def entries(self, form: str) -> list[tuple[int, float]]:
        """The rows that `form` stands for, and their weights: its own, or else its base forms'."""
        if form in self._inflected and (found := self.inflections(form)):
            return found
        if form in self._numbers:
            return [(row, self._share[row]) for row in self._rows(form)]
        if len(form) > LONGEST_WORD:
            return []
        for spelling in self._spellings(form):
            if spelling in self._numbers:
                return self.entries(spelling)
            if self._english and (found := self.inflections(spelling)):
                return found
        return []

    def inflections(self, form: str) -> list[tuple[int, float]]:
        """The rows of the words that `form` is an inflection of, weighted by their frequency."""
        weights: dict[int, float] = {}
        for base, pos in base_candidates(form, self.exceptions):
            rows = self._rows(base)
            use = sum(self._frequency[row] for row in rows)
            weights |= {row: use * self._share[row] for row in rows if self._pos[row] == pos}
        if not any(weights.values()):  # the form has a part of speech that its base seldom has
            valence = self._scores[0]
            weights = {
                row: 0 if math.isnan(valence[row]) else self._frequency[row] for row in weights
            }
        total = sum(weights.values()) or 1.0
        return [(row, weight / total) for row, weight in weights.items()]

    def score(self, words: Strings) -> pa.Table:
        """A row for each word, in order. An unknown word's scores are null."""
        listed = as_strings(words, "word")
        numbers = {word: number for number, word in enumerate(dict.fromkeys(listed))}
        found = [self.entries(word) if word else [] for word in numbers]
        pairs = np.array([*chain.from_iterable(found), (0, 0.0)])
        rows, weights = pairs[:, 0].astype(np.intp), pairs[:, 1]
        starts = np.fromiter(accumulate(map(len, found), initial=0), np.intp)
        parts = np.nan_to_num([column[rows] for column in self._scores]) * weights
        sums = np.add.reduceat(parts, starts, axis=1).clip(-1, 1)
        unknown = (np.diff(starts) == 0) | (np.add.reduceat(weights, starts)[:-1] == 0)
        order = np.fromiter(map(numbers.__getitem__, listed), np.intp, len(listed))
        scores = [from_numbers(column[order], unknown[order]) for column in sums]
        return pa.Table.from_arrays([from_strings(listed), *scores], ["word", *self._store.columns])

    def _rows(self, word: str) -> Sequence[int]:
        number = self._numbers.get(word)
        return (
            () if number is None else self._order[self._starts[number] : self._starts[number + 1]]
        )

    def _spellings(self, form: str) -> Iterator[str]:
        """What the writer may have meant, likeliest first."""
        yield from hyphenations(word := normalise(form))
        if (bare := word.removesuffix("'s").strip(string.punctuation)) != word:
            yield bare
        if self._english:
            if not word.isascii():
                yield _strip_accents(word)
        elif word == _strip_accents(word):  # other accents would make it another word
            yield self._unaccented.get(word) or word


def _strip_accents(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word).translate(_STROKES)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_STROKES = str.maketrans("łøđ", "lod")
