"""Everything that a token can be, laid out in arrays by form id."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import count
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.graph.derivation import COMPOUNDING_FREQUENCY
from lisa_spark.lexicon.columns import matrix_of, number_column, numbers_of, string_column
from lisa_spark.lexicon.forms import EDGE, HASH, LINK, MENTION, NUMBER, UNKNOWN, Forms
from lisa_spark.text.reading.entries import Entries, ReadColumns, mixed_scores

__all__ = ["EDGE", "HASH", "LINK", "MENTION", "NUMBER", "UNKNOWN", "Pos", "Vocabulary"]

# On the scale of the lexicon's `frequency`, where a word that its corpus lacks has 2.
SMALL_WORD_FREQUENCY, LISTED_FREQUENCY = 500, 6
_RARE, _CLEAR, _STRONG = 4, 0.4, 0.6
_DEEPEST_ACCIDENT = 4  # words in a phrase of small words


class Pos(IntEnum):
    NONE = 0
    NOUN = 1
    VERB = 2
    ADJECTIVE = 3
    ADVERB = 4


_POS_LETTERS = ["-", "n", "v", "a", "r"]


@dataclass(frozen=True)
class Vocabulary:
    """One language's forms. A form with several readings has the scores that a lookup gives it."""

    language: str
    columns: tuple[str, ...]
    forms: Forms
    respellings: Mapping[str, Sequence[str]]  # other ways to write one or more words
    entries: Entries
    table: np.ndarray  # of scores; row 0 is all 0
    # By form id
    row: np.ndarray  # of `table`
    entry: np.ndarray  # the one that weighs most in its scores, or -1
    base: np.ndarray  # these three are of the likeliest reading
    pos: np.ndarray
    inflection: np.ndarray
    noun_share: np.ndarray
    frequency: np.ndarray
    scored: np.ndarray
    whole: np.ndarray  # it is read as one token, unlike the mere start of a phrase
    # The forms of any word and part of speech, in a language other than English
    inflect: Callable[[str, str], Iterable[str]] | None = None

    @classmethod
    def from_tables(
        cls, language: str, columns: Sequence[str], read_words: ReadColumns, forms: pa.Table
    ) -> Self:
        """`read_words` gives columns of a table of words, and `forms` is its `form_table`."""
        words = read_words(["pos", "frequency", *columns])
        heads, lasts = numbers_of(forms["head"]), numbers_of(forms["last"])
        single = forms["word"][: len(heads) - np.count_nonzero(heads)].to_pylist()
        lists = [forms[name].combine_chunks() for name in ("entries", "weights", "inflections")]
        entries, weights, inflections = (numbers_of(each.values) for each in lists)
        edges, size = numbers_of(lists[0].offsets), len(forms)
        owners = numbers_of(pc.list_parent_indices(lists[0])).astype(np.int32)
        pos = numbers_of(pc.index_in(words["pos"], string_column(_POS_LETTERS))).astype(np.uint8)
        own_form = np.zeros(len(words), np.int32)
        uninflected = np.flatnonzero(inflections == 0)
        own_form[entries.take(uninflected)] = owners.take(uninflected)

        read = np.flatnonzero(edges[1:] > edges[:-1])
        likeliest = entries.take(edges[read]).astype(np.intp)
        base = np.arange(size, dtype=np.int32)
        base[read] = own_form[likeliest]
        frequency = numbers_of(words["frequency"])
        counted = weights > 0
        single_floats = pa.schema(dict.fromkeys(columns, "float32"))
        scores = matrix_of(words.select(columns).cast(single_floats), by_row=False)
        table, row, entry = mixed_scores(
            scores, owners[counted], entries[counted], weights[counted], size
        )
        return cls(
            language,
            tuple(columns),
            Forms(
                dict(zip(single, count(), strict=False)),
                forms["word"].combine_chunks(),
                heads,
                lasts,
            ),
            {},
            Entries(read_words, pos, frequency, own_form, owners, entries),
            table,
            row,
            entry,
            base,
            _placed(pos[likeliest], read, size),
            _placed(inflections.take(edges[read]), read, size),
            np.bincount(owners, weights * (pos.take(entries) == Pos.NOUN), size).astype(np.float32),
            _placed(frequency[likeliest].astype(np.float32), read, size),
            row > 0,
            row > 0,
        )

    def with_forms(
        self,
        listed: Iterable[str] = (),
        respellings: Mapping[str, Sequence[str]] | None = None,
        small: Iterable[str] = (),
    ) -> Self:
        """With further words, phrases and marks. `small` are function words. No id changes."""
        listed, small, respellings = list(listed), list(small), respellings or {}
        meant = {word for words in respellings.values() for word in words}
        meant |= {word for written in respellings if " " in written for word in written.split()}
        forms, ids = self.forms.extended([*small, *listed, *meant])
        added = len(forms) - len(self)
        padded = {
            name: np.pad(getattr(self, name), (0, added))
            for name in ("row", "pos", "inflection", "noun_share", "frequency", "scored", "whole")
        }
        padded["entry"] = np.pad(self.entry, (0, added), constant_values=-1)
        padded["base"] = np.append(self.base, np.arange(len(self), len(forms), dtype=np.int32))
        padded["whole"][ids] = True
        least = np.repeat(
            [SMALL_WORD_FREQUENCY, LISTED_FREQUENCY], [len(small), len(ids) - len(small)]
        )
        np.maximum.at(padded["frequency"], ids, least.astype(np.float32))
        taken = set(listed)
        respellings = {
            k: v for k, v in {**self.respellings, **respellings}.items() if k not in taken
        }
        return replace(self, forms=forms, respellings=respellings, **padded)  # type: ignore[arg-type]

    def with_scores(self, ids: np.ndarray, scores: np.ndarray) -> Self:
        """With a row of `scores` in place of each form's own."""
        row, entry = self.row.copy(), self.entry.copy()
        row[ids], entry[ids] = len(self.table) + np.arange(len(ids)), -1
        table = np.concatenate([self.table, scores], dtype=np.float32)
        return replace(self, table=table, row=row, entry=entry, scored=row > 0)

    def without_phrases(
        self, literal: Iterable[str], small: Iterable[str], plain: Iterable[str] = ()
    ) -> Self:
        """Reading word by word the `literal` phrases, and those whose words meet by chance.

        Those are a `small` or `plain` word and then only small ones: has-been, do it, come to.
        """
        is_small, dropped = np.zeros(len(self), bool), np.zeros(len(self), bool)
        is_small[self.ids(small)] = dropped[self.ids(plain)] = True
        dropped |= is_small
        heads = self.forms.heads
        ending_small = np.flatnonzero(is_small.take(self.forms.lasts) & (heads != UNKNOWN))
        dropped[heads != UNKNOWN] = False
        for _ in range(1, _DEEPEST_ACCIDENT):
            dropped[ending_small] = dropped[heads[ending_small]]
        dropped[self.ids(literal)] = True
        dropped = (dropped | dropped.take(self.base)) & (heads != UNKNOWN)
        return replace(self, whole=self.whole & ~dropped)

    def __len__(self) -> int:
        return len(self.row)

    def id(self, form: str) -> int:
        return self.forms.words.get(form) or int(self.ids([form])[0])

    def ids(self, forms: Iterable[str]) -> np.ndarray:
        return self.forms.ids(forms)

    def forms_of(
        self, words: Iterable[str], pos: Pos | str | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The ids of `words` and of their inflections as `pos`, and the position of each's word."""
        ids, entries = self.ids(words), self.entries
        known = np.flatnonzero(ids)
        if not len(known):
            return ids[known], known
        position = np.full(len(self), -1, np.int32)
        position[ids[known]] = known
        of_entry = position[entries.form]
        if pos:
            of_entry[entries.pos != (_POS_LETTERS.index(pos) if isinstance(pos, str) else pos)] = -1
        readings = np.flatnonzero((of_entry >= 0)[entries.read_entry])
        forms, owners = entries.read_form[readings], of_entry[entries.read_entry[readings]]
        inflected = forms != ids[owners]
        return np.append(ids[known], forms[inflected]), np.append(known, owners[inflected])

    def parts_of_speech(self, word: str) -> set[str]:
        """Those of a scored word, and of the words that it is an inflection of."""
        form, entries = self.forms.words.get(word), self.entries
        if form is None or not self.scored.data[form]:
            return set()
        forms, pos = entries.read_form.data, entries.pos.data
        readings = entries.read_entry.data[bisect_left(forms, form) : bisect_right(forms, form)]
        return {_POS_LETTERS[pos[entry]] for entry in readings}

    def strength(self, word: str) -> float:
        """How far a word's valence is from 0, or -1 if it is too rare to be part of a compound."""
        form = self.forms.words.get(word)
        if form is None or (entry := self.entry.data[form]) < 0:
            return -1
        is_rare = self.entries.frequency.data[entry] < COMPOUNDING_FREQUENCY
        return -1 if is_rare else abs(self.table.data[self.row.data[form], 0])

    def is_common(self, form: int) -> bool:
        return self.frequency.data[form] >= LISTED_FREQUENCY

    def feeling_words(self) -> list[str]:
        """The single words that are clearly good or bad and not rare, the commonest first."""
        is_clear = (abs(self.table[:, 0]) >= _CLEAR).take(self.row)
        ids = np.flatnonzero(is_clear & (self.forms.heads == UNKNOWN))
        strength, frequency = abs(self.table[self.row[ids], 0]), self.frequency[ids]
        order = np.argsort(-frequency * strength**2, kind="stable")
        return self.forms.words_at(ids[order[((frequency > _RARE) | (strength >= _STRONG))[order]]])

    def scores(self, ids: np.ndarray) -> np.ndarray:
        return self.table[self.row.take(ids)]

    def spellings(self, ids: np.ndarray) -> pa.Array:
        distinct, positions = np.unique(ids, return_inverse=True)
        words = zip(self.forms.words_at(distinct), distinct.tolist(), strict=True)
        spelled = string_column([word or self.forms.spelling(id) for word, id in words])
        return spelled.take(number_column(positions))

    def words(self, ids: np.ndarray) -> pa.Array:
        """The word that each form's scores mostly come from, or else the form itself."""
        return pc.coalesce(self.entries.words.take(self._entries(ids)), self.spellings(ids))

    def synsets(self, ids: np.ndarray) -> pa.Array:
        return self.entries.synsets.take(self._entries(ids))

    def _entries(self, ids: np.ndarray) -> pa.Array:
        return number_column(entries := self.entry[ids], entries < 0)


def _placed(values: np.ndarray, at: np.ndarray, size: int) -> np.ndarray:
    placed = np.zeros(size, values.dtype)
    placed[at] = values
    return placed
