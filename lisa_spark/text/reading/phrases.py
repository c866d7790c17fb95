"""Finding phrases among a batch's words."""

import numpy as np
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import number_column, numbers_of
from lisa_spark.lexicon.forms import UNKNOWN, pair
from lisa_spark.text.reading.vocabulary import Vocabulary

_MANY_PAIRS = 20_000  # from here on, a hash table is worth building


def find_phrases(
    words: np.ndarray, first: np.ndarray, vocabulary: Vocabulary
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The start, length and form of each phrase. The leftmost wins, and then the longest.

    Text n has the words first[n]:first[n + 1], and no phrase runs from one text into the next.
    """
    continuing = np.zeros(len(words) + 1, np.intp)
    continuing[:-1] = words
    continuing[first] = UNKNOWN
    starts = _known(pair(words, continuing[1:]), vocabulary)
    if not len(starts):
        return starts, starts, starts
    lengths, phrases = np.zeros((2, len(starts)), np.intp)
    at, length = np.arange(len(starts)), 2
    heads = vocabulary.forms.following(pair(words[starts], continuing[starts + 1]))
    while len(at):
        whole = vocabulary.whole[heads]
        lengths[at[whole]], phrases[at[whole]] = length, heads[whole]
        heads = vocabulary.forms.following(pair(heads, continuing[starts[at] + length]))
        going_on = heads.nonzero()[0]
        at, heads, length = at[going_on], heads[going_on], length + 1
    kept = lengths.nonzero()[0]
    if len(kept) > 1:
        kept = kept[_apart(starts[kept], starts[kept] + lengths[kept])]
    return starts[kept], lengths[kept], phrases[kept]


def _known(pairs: np.ndarray, vocabulary: Vocabulary) -> np.ndarray:
    """Where two words start some phrase."""
    if len(pairs) < _MANY_PAIRS:
        return vocabulary.forms.following(pairs).nonzero()[0]
    known = pc.is_in(number_column(pairs), number_column(vocabulary.forms.pairs[0]))
    return numbers_of(pc.indices_nonzero(known)).astype(np.intp)


def _apart(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Which spans to keep so that none overlap, from the left."""
    kept = np.ones(len(starts), bool)
    reach = 0
    clashes = (starts[1:] < np.maximum.accumulate(ends)[:-1]).nonzero()[0] + 1
    for at in clashes.tolist():
        if kept[at - 1]:
            reach = ends[at - 1]
        kept[at] = starts[at] >= reach
    return kept
