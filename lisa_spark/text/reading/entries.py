"""From the lexicon's entries, each a word and a part of speech, to the scores of forms."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

ReadColumns = Callable[[list[str]], pa.Table]


@dataclass(frozen=True)
class Entries:
    """A row for each word and part of speech, and the forms that each one has."""

    read: ReadColumns  # scoring needs neither `words` nor `synsets`, so those are read when used
    pos: np.ndarray
    frequency: np.ndarray
    form: np.ndarray  # of the word itself
    # A row for each reading of a form as an entry
    read_form: np.ndarray
    read_entry: np.ndarray

    def __getstate__(self) -> dict[str, Any]:
        """With the two columns, and not the whole lexicon that they are read from."""
        return vars(self) | {"read": None, "words": self.words, "synsets": self.synsets}

    @cached_property
    def words(self) -> pa.Array:
        return self.read(["word"])["word"].combine_chunks()

    @cached_property
    def synsets(self) -> pa.Array:
        """The commonest sense of each."""
        senses = self.read(["synsets"])["synsets"].combine_chunks()
        return senses.values.take(senses.offsets[:-1])


def mixed_scores(
    scores: np.ndarray, forms: np.ndarray, entries: np.ndarray, weights: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A table of scores, each form's row in it, and the entry that weighs most there.

    A form of one entry shares that entry's row. A form of several, such as `cool`, has its own.
    The table is laid out by column, as it is worked on a column at a time.
    """
    main = np.full(size, -1, np.int32)
    main[forms] = entries
    rows = main + 1
    several = np.bincount(forms)[forms] > 1
    forms, entries, weights = forms[several], entries[several], weights[several]
    is_first = np.diff(forms, prepend=-1) > 0
    starts = np.flatnonzero(is_first)
    heaviest = weights == np.maximum.reduceat(weights, starts)[is_first.cumsum() - 1]
    main[forms[heaviest]] = entries[heaviest]
    rows[forms[starts]] = 1 + len(scores) + np.arange(len(starts))
    table = np.zeros((1 + len(scores) + len(starts), scores.shape[1]), np.float32, order="F")
    table[1 : 1 + len(scores)] = scores
    for own, column in zip(scores.T, table.T, strict=True):
        column[1 + len(scores) :] = np.add.reduceat(own.take(entries) * weights, starts)
    return table, rows, main
