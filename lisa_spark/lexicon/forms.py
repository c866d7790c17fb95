"""Numbering forms: the words and phrases that a text can hold, as they are written."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import Self

import numpy as np
import pyarrow as pa

from lisa_spark.lexicon.columns import number_column, string_column

# The first ids stand for kinds of token. Their names hold a space, which no word of a text does.
UNKNOWN, NUMBER, MENTION, LINK, HASH, EDGE = range(6)
RESERVED = (" unknown", " number", " mention", " link", " hash", " edge")

_BETWEEN_WORDS = re.compile(r"(?<=\w)-(?=\w)|(?<=\w)(?='s\b)")
MOST_FORMS = 2**31


def pair(heads: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    """One number for a form and the word after it."""
    return heads.astype(np.int64, copy=False) * MOST_FORMS + lasts


@dataclass(frozen=True)
class Forms:
    """A trie. A phrase is a shorter form, its head, and one more word; so every head has an id."""

    words: dict[str, int]
    column: pa.Array  # the same words by id, and '' for a phrase
    heads: np.ndarray  # by id; UNKNOWN for a single word
    lasts: np.ndarray
    added: dict[str, int] = field(default_factory=dict)  # by `extended`, to be found at once

    @classmethod
    def reserved(cls) -> Self:
        nothing = np.zeros(len(RESERVED), np.int32)
        return cls(
            {name: id for id, name in enumerate(RESERVED)},
            string_column(RESERVED),
            nothing,
            nothing,
        )

    def __len__(self) -> int:
        return len(self.heads)

    def ids(self, forms: Iterable[str]) -> np.ndarray:
        """UNKNOWN for a form that is absent."""
        forms = list(forms)
        ids = _numbered(forms, self.added)
        others = np.flatnonzero(ids == UNKNOWN)
        ids[others] = self._sought([forms[at] for at in others.tolist()])
        return ids

    def _sought(self, forms: list[str]) -> np.ndarray:
        written, starts, lengths = _words_of(forms)
        words = _numbered(written, self.words)
        ids = words[starts]
        for depth in range(1, lengths.max(initial=0)):
            longer = np.flatnonzero(lengths > depth)
            ids[longer] = self.following(pair(ids[longer], words[starts[longer] + depth]))
        return ids

    def following(self, pairs: np.ndarray) -> np.ndarray:
        """The id of each pair of a head and a word, or UNKNOWN."""
        known, ids = self.pairs
        at = known.searchsorted(pairs)
        return ids[at] * (known[at] == pairs)

    def extended(self, forms: Sequence[str]) -> tuple["Forms", np.ndarray]:
        """These forms and the given ones, and the ids of those. No id changes."""
        written, starts, lengths = _words_of(forms)
        new = sorted(set(written).difference(self.words))
        numbered = self.words | {word: id for id, word in enumerate(new, len(self))}
        heads, lasts = ([each, np.zeros(len(new), int)] for each in (self.heads, self.lasts))
        words = _numbered(written, numbered)
        ids = words[starts]
        for depth in range(1, lengths.max(initial=0)):
            longer = np.flatnonzero(lengths > depth)
            pairs = pair(ids[longer], words[starts[longer] + depth])
            found = self.following(pairs)
            unseen, position = np.unique(pairs[found == UNKNOWN], return_inverse=True)
            found[found == UNKNOWN] = sum(map(len, heads)) + position
            ids[longer] = found
            heads.append(unseen // MOST_FORMS)
            lasts.append(unseen % MOST_FORMS)
        heads_by_id, lasts_by_id = (np.concatenate(each, dtype=np.int32) for each in (heads, lasts))
        added = self.added | dict(zip(forms, ids.tolist(), strict=True))
        further = string_column(new + [""] * (len(heads_by_id) - len(self) - len(new)))
        column = pa.concat_arrays([self.column, further])
        return Forms(numbered, column, heads_by_id, lasts_by_id, added), ids

    def spelling(self, id: int) -> str:
        if not (head := self.heads.data[id]):
            return self.column[id].as_py()
        last = self.spelling(self.lasts.data[id])
        return self.spelling(head) + ("'s" if last == "'s" else f" {last}")

    def words_at(self, ids: np.ndarray) -> list[str]:
        """The spellings of single words, and '' for a phrase."""
        return self.column.take(number_column(ids)).to_pylist()

    @cached_property
    def pairs(self) -> tuple[np.ndarray, np.ndarray]:
        """Every phrase's pair in order, and its id. The last is above any that is sought."""
        ids = np.flatnonzero(self.heads != UNKNOWN)
        pairs = pair(self.heads[ids], self.lasts[ids])
        order = pairs.argsort(kind="stable")
        return np.append(pairs[order], 2**63 - 1), np.append(ids[order], UNKNOWN).astype(np.int32)


def _words_of(forms: Sequence[str]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """All the forms' words, and each form's start among them and its length.

    They are cut as a text is: `well-made` is two words, and so is `fool's`.
    """
    spaced = [_BETWEEN_WORDS.sub(" ", f) if "-" in f or "'" in f else f for f in forms]
    lengths = np.fromiter(map(str.count, spaced, repeat(" ")), np.intp, len(spaced)) + 1
    return " ".join(spaced).split(" ") if spaced else [], lengths.cumsum() - lengths, lengths


def _numbered(forms: Sequence[str], ids: dict[str, int]) -> np.ndarray:
    return np.fromiter(map(ids.get, forms, repeat(UNKNOWN)), np.int32, len(forms))
