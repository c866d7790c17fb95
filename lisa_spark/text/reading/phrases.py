"""Finding phrases among a batch's words."""

import numpy as np
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import number_column, numbers_of
from lisa_spark.lexicon.forms import MOST_FORMS, UNKNOWN, pair
from lisa_spark.text.reading.vocabulary import Vocabulary

_MANY_WORDS = 20_000  # from here on, a hash table is worth building


class Phrases:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._forms = forms = vocabulary.forms
        self._whole = vocabulary.whole
        pairs, ids = forms.pairs
        is_longer = forms.heads[forms.heads[ids]] != UNKNOWN
        self._longer = dict(zip(pairs[is_longer].tolist(), ids[is_longer].tolist(), strict=True))
        self._cut = {
            tuple(forms.words[word] for word in written.split()): [forms.words[w] for w in meant]
            for written, meant in vocabulary.respellings.items()
            if " " in written
        }
        self._ends_cut = np.zeros(len(forms), bool)
        self._ends_cut[[second for _, second in self._cut]] = True

    def merge(self, words: np.ndarray) -> list[int]:
        """Put each phrase on its first word, and give the positions of its other words.

        The leftmost phrase wins, and then the longest. `words` ends with one that is in none.
        """
        self._rejoin(words)
        starts, heads = self._opened(words)
        word_at, whole, longer = words.data, self._whole.data, self._longer.get
        inside: list[int] = []
        end = 0
        for start, head in zip(starts, heads, strict=True):
            if start >= end:
                at = start + 2
                while head:
                    if whole[head]:
                        word_at[start], end = head, at
                    head, at = longer(head * MOST_FORMS + word_at[at], UNKNOWN), at + 1
                if end > start:
                    inside += range(start + 1, end)
        return inside

    def _opened(self, words: np.ndarray) -> tuple[list[int], list[int]]:
        """Where two words open some phrase, and the form that the two make."""
        forms, pairs = self._forms, pair(words[:-1], words[1:])
        if len(words) < _MANY_WORDS:
            heads = forms.following(pairs)
            starts = heads.nonzero()[0]
            return starts.tolist(), heads[starts].tolist()
        present = np.zeros(len(forms), bool)
        present[words] = True
        possible = np.flatnonzero(present[forms.heads] & present[forms.lasts] & (forms.heads > 0))
        found = pc.index_in(
            number_column(pairs), number_column(pair(forms.heads[possible], forms.lasts[possible]))
        )
        starts = numbers_of(pc.indices_nonzero(found.is_valid())).astype(np.intp)
        heads = possible[numbers_of(found.drop_null())]
        # Most, such as `of the`, are no phrase and lead to none here.
        leading = forms.following(pair(heads, words[starts + 2])) != UNKNOWN
        kept = leading | self._whole[heads]
        return starts[kept].tolist(), heads[kept].tolist()

    def _rejoin(self, words: np.ndarray) -> None:
        """Contractions that earlier cleaning has cut in two: `don t`, `ca nt`."""
        word_at = words.data
        for at in self._ends_cut.take(words).nonzero()[0].tolist():
            if meant := self._cut.get((word_at[at - 1], word_at[at])):
                word_at[at - 1], word_at[at] = meant
