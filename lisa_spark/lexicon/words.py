"""Affect_Lookup (section 3.3.3) for words, as people write them."""

import difflib
import math
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, chain, count
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError, check_listed
from lisa_spark.graph.derivation import (
    COMPOUNDING_FREQUENCY,
    Derivation,
    Derived,
    Deriver,
    derived_scores,
)
from lisa_spark.graph.model import PARTS_OF_SPEECH
from lisa_spark.graph.morphology import exception_map
from lisa_spark.graph.resolver import LONGEST_WORD, Lemma, Resolver
from lisa_spark.graph.spelling import normalise, unaccented
from lisa_spark.lexicon.columns import matrix_of, number_column, numbers_of, string_column
from lisa_spark.lexicon.sense_choice import POS_ORDER
from lisa_spark.lexicon.store import LexiconStore

if TYPE_CHECKING:
    from lisa_spark.text.informal import InformalWords

ENGLISH = "eng"
# Most of a score comes from seeds; or from the graph and glosses; or from another word's score.
BASES = ("labelled", "inferred", "derived")
_LABELLED, _INFERRED, _DERIVED = range(3)
_SUGGESTED, _CLOSE = 3, 0.8
_WEIGHTS = ("share", "frequency")
_PLACE = {pos: place for place, pos in enumerate(POS_ORDER)}
# Every set of parts of speech, numbered with a bit for each
_POS_SETS = [
    tuple(pos for pos, place in _PLACE.items() if bits >> place & 1)
    for bits in range(2 ** len(_PLACE))
]

Strings: TypeAlias = Iterable[str | None] | pa.Array | pa.ChunkedArray
Entries: TypeAlias = list[tuple[int, float]]  # rows, and their weights
# Entries, what affixes do to them, and the scores that the text tables give in their place
Reading: TypeAlias = tuple[Entries, Derivation, np.ndarray | None]
_UNKNOWN: Reading = [], Derivation.NONE, None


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
    """One language's words. Rows are numbered as in its `table`."""

    def __init__(self, store: LexiconStore, lang: str = ENGLISH) -> None:
        self._store = store
        self._english = lang == ENGLISH
        self.table_name = "words" if self._english else f"translated_words/lang={lang}"
        table = self.table(["word", "pos", *_WEIGHTS, *store.columns])
        # Memory views, since they give single items much faster than arrays do.
        self._share, self._frequency = (numbers_of(table[name]).data for name in _WEIGHTS)
        self._scores = matrix_of(table.select(store.columns), by_row=False)
        self._numbers, rows = _rows_by_word(table)
        self._rows, self._pos_sets = rows.data, np.packbits(rows >= 0, 1, "little").tobytes()
        exceptions = exception_map(store.table("exceptions")) if self._english else None
        inflections = store.manifest.inflected if self._english else ()
        self._resolver = Resolver(self._parts_of_speech, exceptions, inflections)
        self._deriver = Deriver(self._known_parts, self._strength)

    def table(self, columns: list[str]) -> pa.Table:
        """A row for each word and part of speech."""
        return self._store.table(self.table_name, columns)

    def entries(self, form: str, pos: str | None = None) -> Entries:
        """The rows that `form` stands for, and their weights: its own, or else its base forms'."""
        lemmas = self._resolver.lemmas(form, pos)
        if not lemmas and not self._english:
            lemmas = self._resolver.lemmas(self._accented.get(normalise(form)) or "", pos)
        if not lemmas:
            return []
        _, _, is_inflected = lemmas[0]
        if is_inflected or pos:
            return self._by_use(lemmas)
        return [(row := self._row(word, pos), self._share[row]) for word, pos, _ in lemmas]

    def derived(self, form: str) -> Derived | None:
        """What a word that the lexicon lacks is made from. One with a capital may be a name."""
        word = normalise(form).replace("-", "") if self._english else ""
        may_be_name = form.lstrip()[:1].isupper()
        return self._deriver.derived(word, may_be_name) if word.isalpha() else None

    def similar(self, form: str) -> list[str]:
        """A few words that `form` may be a misspelling of, the likeliest first."""
        word = normalise(form)
        near = [
            each
            for each in self._numbers
            if (each[0] == word[:1] or each[-3:] == word[-3:]) and abs(len(each) - len(word)) <= 2
        ]
        near.sort(key=lambda each: -self._use(each))
        close = set(difflib.get_close_matches(word, near, _SUGGESTED, _CLOSE))
        return [each for each in near if each in close]

    def reading(self, form: str, pos: str | None = None) -> Reading:
        """The lexicon's word, or else the text tables', or else one that is derived."""
        if (entries := self.entries(form, pos)) or (pos and self.entries(form)):
            return entries, Derivation.NONE, None
        if self._english and len(form) <= LONGEST_WORD:
            word = self._informal.respelt(normalise(form))
            if word != form and (entries := self.entries(word, pos)):
                return entries, Derivation.NONE, None
            if not pos and (scores := self._informal.scores(word)) is not None:
                return [], Derivation.NONE, scores
            if (derived := self.derived(form)) and (pos or "") in derived.pos:
                return self.entries(derived.base), derived.derivation, None
        return _UNKNOWN

    def score(self, words: Strings, pos: str | None = None) -> pa.Table:
        """A row for each word, in order. An unknown word's scores are null."""
        pos = next((tag for tag, name in PARTS_OF_SPEECH.items() if name == pos), pos)
        if pos not in (None, *POS_ORDER):
            raise InputError(f"pos must be n, v, a (adjective) or r (adverb), not {pos!r}.")
        listed = as_strings(words, "word")
        numbers = {word: number for number, word in enumerate(dict.fromkeys(listed))}
        found = [self.reading(word, pos) if word else _UNKNOWN for word in numbers]
        scores, basis = self._scored(found)
        order = np.fromiter(map(numbers.__getitem__, listed), np.intp, len(listed))
        unknown = basis[order] < 0
        columns = [number_column(column[order], unknown) for column in scores.T]
        columns.append(string_column(BASES).take(number_column(basis[order], unknown)))
        names = ["word", *self._store.columns, "basis"]
        return pa.Table.from_arrays([string_column(listed), *columns], names)

    def _scored(self, found: list[Reading]) -> tuple[np.ndarray, np.ndarray]:
        """Each reading's scores, and its position in BASES or -1."""
        entries = [each[0] for each in found]
        pairs = np.fromiter(chain(*chain.from_iterable(entries), (0, 0)), float).reshape(-1, 2)
        rows, weights = pairs[:, 0].astype(np.intp), pairs[:, 1]
        starts = np.fromiter(accumulate(map(len, entries), initial=0), np.intp)
        values = np.column_stack([np.nan_to_num(self._scores[rows]), self._seeded[rows]])
        sums = np.add.reduceat(values * weights[:, None], starts)[:-1].clip(-1, 1)
        derivations = np.array([each[1] for each in found], np.uint8)
        scores = derived_scores(sums[:, :-1], derivations, self._store.columns)
        basis = np.where(derivations, _DERIVED, np.where(sums[:, -1] > 0.5, _LABELLED, _INFERRED))
        basis[(np.diff(starts) == 0) | (np.add.reduceat(weights, starts)[:-1] == 0)] = -1
        for at, (_, _, given) in enumerate(found):
            if given is not None:
                scores[at], basis[at] = given, _LABELLED
        return scores, basis

    def _by_use(self, lemmas: list[Lemma]) -> Entries:
        """The rows of the words that a form is an inflection of, weighted by their frequency."""
        weights: dict[int, float] = {}
        for word, pos, _ in lemmas:
            row = self._row(word, pos)
            weights[row] = self._use(word) * self._share[row] if len(lemmas) > 1 else 0
        if not any(weights.values()):  # as when the form has a part of speech that is seldom used
            weights = {
                row: 0 if math.isnan(self._scores[row, 0]) else self._frequency[row]
                for row in weights
            }
        total = sum(weights.values()) or 1.0
        return [(row, weight / total) for row, weight in weights.items()]

    def _row(self, word: str, pos: str) -> int:
        return self._rows[self._numbers[word], _PLACE[pos]]

    def _use(self, word: str) -> float:
        return sum([self._frequency[self._row(word, pos)] for pos in self._parts_of_speech(word)])

    def _parts_of_speech(self, word: str) -> tuple[str, ...]:
        number = self._numbers.get(word)
        return () if number is None else _POS_SETS[self._pos_sets[number]]

    def _known_parts(self, word: str) -> set[str]:
        """The parts of speech of a word, and of those that it is an inflection of."""
        return {*self._parts_of_speech(word), *(pos for _, pos, _ in self._resolver.bases(word))}

    def _strength(self, word: str) -> float:
        entries = self.entries(word)
        main, _ = max(entries, key=lambda entry: entry[1], default=(0, 0))
        if not entries or self._frequency[main] < COMPOUNDING_FREQUENCY:
            return -1
        return abs(sum(self._scores[row, 0] * weight for row, weight in entries if weight))

    @cached_property
    def _informal(self) -> "InformalWords":
        from lisa_spark.text.informal import InformalWords  # only for a word that is not found

        return InformalWords(self._store.columns)

    @cached_property
    def _seeded(self) -> np.ndarray:
        """The share of each row's score that comes from seeds."""
        words = self.table(["synsets", "sense_shares"])
        senses = self._store.table("senses", ["synset", "seed"])
        synsets = words["synsets"].chunk(0)
        is_seed = pc.is_in(synsets.values, senses["synset"].filter(senses["seed"]))
        shares = numbers_of(words["sense_shares"].chunk(0).values)
        seeded = shares * numbers_of(is_seed.cast(pa.uint8()))
        return np.add.reduceat(seeded, numbers_of(synsets.offsets)[:-1])

    @cached_property
    def _accented(self) -> dict[str, str | None]:
        """Words by their spelling without accents; None where two words share that."""
        found: dict[str, str | None] = {}
        for word in self._numbers:
            bare = unaccented(word)
            found[bare] = None if bare in found else word
        return found


def _rows_by_word(table: pa.Table) -> tuple[dict[str, int], np.ndarray]:
    """A number for each word, and by that its row as each part of speech, or -1."""
    words = table["word"].combine_chunks().dictionary_encode()
    places = pc.index_in(table["pos"], string_column(list(POS_ORDER)))
    rows = np.full((len(words.dictionary), len(POS_ORDER)), -1, np.int32)
    rows[numbers_of(words.indices), numbers_of(places)] = np.arange(len(table))
    return dict(zip(words.dictionary.to_pylist(), count(), strict=False)), rows
