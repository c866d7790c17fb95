"""Finding phrases among a batch's words."""

from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import number_column, numbers_of
from lisa_spark.lexicon.forms import MOST_FORMS, UNKNOWN, pair
from lisa_spark.text.reading.vocabulary import Vocabulary

_MANY_WORDS = 10_000  # from here on, NumPy and Arrow repay the cost of calling them

Positions = list[int] | np.ndarray


class Phrases:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._forms = forms = vocabulary.forms
        self._whole = vocabulary.whole
        self._cut = {
            tuple(forms.words[word] for word in written.split()): [forms.words[w] for w in meant]
            for written, meant in vocabulary.respellings.items()
            if " " in written
        }
        self._ends_cut = np.zeros(len(forms), bool)
        self._ends_cut[[second for _, second in self._cut]] = True

    @cached_property
    def _openings(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The first word, the second word and the id of each form that is two words."""
        heads, lasts = self._forms.heads, self._forms.lasts
        ids = np.flatnonzero((heads != UNKNOWN) & (heads.take(heads) == UNKNOWN))
        return heads.take(ids), lasts.take(ids), ids

    @cached_property
    def _longer(self) -> dict[int, int]:
        """The id of each form that is more than two words, by its pair."""
        heads, lasts = self._forms.heads, self._forms.lasts
        ids = np.flatnonzero(heads.take(heads) != UNKNOWN)
        return dict(zip(pair(heads[ids], lasts[ids]).tolist(), ids.tolist(), strict=True))

    def merge(self, words: np.ndarray) -> Positions:
        """Put each phrase on its first word, and give the positions of its other words.

        The leftmost phrase wins, and then the longest. `words` ends with one that is in none.
        """
        self._rejoin(words)
        return self._word_by_word(words) if len(words) < _MANY_WORDS else self._all_at_once(words)

    def _word_by_word(self, words: np.ndarray) -> list[int]:
        heads = self._forms.following(pair(words[:-1], words[1:]))
        word_at, whole = words.data, self._whole.data
        inside: list[int] = []
        end = 0
        for start, head in enumerate(heads.tolist()):
            if head and start >= end:
                at = start + 2
                while head:
                    if whole[head]:
                        word_at[start], end = head, at
                    head, at = self._longer.get(head * MOST_FORMS + word_at[at], UNKNOWN), at + 1
                inside += range(start + 1, end)
        return inside

    def _all_at_once(self, words: np.ndarray) -> np.ndarray:
        """The same, lengthening every phrase by a word at each step."""
        starts, heads = self._opened(words)
        lengths, phrases = np.zeros((2, len(starts)), np.intp)
        at, length = np.arange(len(starts)), 2
        while len(at):
            whole = self._whole[heads]
            lengths[at[whole]], phrases[at[whole]] = length, heads[whole]
            heads = self._forms.following(pair(heads, words[starts[at] + length]))
            at, heads, length = at[heads != UNKNOWN], heads[heads != UNKNOWN], length + 1
        found = lengths.nonzero()[0]
        found = found[_apart(starts[found], starts[found] + lengths[found])]
        words[starts[found]] = phrases[found]
        others = lengths[found] - 1
        return (starts[found] + 1 - others.cumsum() + others).repeat(others) + np.arange(
            others.sum()
        )

    def _opened(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where two words open some phrase, and the form that the two make."""
        heads, lasts, ids = self._openings
        present = np.zeros(len(self._forms), bool)
        present[words] = True
        possible = np.flatnonzero(present.take(heads) & present.take(lasts))
        heads, lasts, ids = heads[possible], lasts[possible], ids[possible]
        is_head, is_last = np.zeros((2, len(self._forms)), bool)
        is_head[heads] = is_last[lasts] = True
        at = np.flatnonzero(is_head.take(words[:-1]) & is_last.take(words[1:]))
        pairs = pair(words.take(at), words[1:].take(at))
        found = pc.index_in(number_column(pairs), number_column(pair(heads, lasts)))
        starts = at[numbers_of(pc.indices_nonzero(found.is_valid()))]
        return starts, ids.take(numbers_of(found.drop_null()))

    def _rejoin(self, words: np.ndarray) -> None:
        """Contractions that earlier cleaning has cut in two: `don t`, `ca nt`."""
        word_at = words.data
        for at in self._ends_cut.take(words).nonzero()[0].tolist():
            if meant := self._cut.get((word_at[at - 1], word_at[at])):
                word_at[at - 1], word_at[at] = meant


def _apart(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """Which spans to keep so that none overlap, from the left."""
    kept, reach = np.ones(len(starts), bool), 0
    is_kept, start_of, end_of = kept.data, starts.data, ends.data
    for at in (np.flatnonzero(starts[1:] < np.maximum.accumulate(ends)[:-1]) + 1).tolist():
        if is_kept[at - 1]:
            reach = end_of[at - 1]
        is_kept[at] = start_of[at] >= reach
    return kept
