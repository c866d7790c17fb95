"""From the lexicon's entries, each a word and a part of speech, to the scores of forms."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa


@dataclass(frozen=True)
class Entries:
    """A row for each word and part of speech, and the forms that each one has."""

    words: pa.Array
    synsets: pa.Array  # the commonest sense
    pos: np.ndarray
    frequency: np.ndarray
    form: np.ndarray  # of the word itself
    # A row for each reading of a form as an entry
    read_form: np.ndarray
    read_entry: np.ndarray


def mixed_scores(
    scores: np.ndarray, forms: np.ndarray, entries: np.ndarray, weights: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A table of scores, each form's row in it, and the entry that weighs most there.

    A form of one entry shares that entry's row. A form of several, such as `cool`, has its own.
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
    means = np.add.reduceat(scores[entries] * weights[:, None], starts)
    table = np.concatenate([np.zeros((1, scores.shape[1])), scores, means], dtype=np.float32)
    return table, rows, main
