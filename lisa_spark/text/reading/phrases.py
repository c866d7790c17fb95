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
        self._whole = vocabulary.whole.tobytes()
        pairs, ids = forms.pairs
        is_longer = forms.heads[forms.heads[ids]] != UNKNOWN
        self._openings = pairs[~is_longer]
        self._longer = dict(zip(pairs[is_longer].tolist(), ids[is_longer].tolist(), strict=True))
        cut = {k: v for k, v in vocabulary.respellings.items() if " " in k}
        meant = ([forms.words[word] for word in words] for words in cut.values())
        self._cut = dict(zip(vocabulary.ids(cut).tolist(), meant, strict=True))

    def merge(self, words: np.ndarray) -> list[int]:
        """Put each phrase on its first word, and give the positions of its other words.

        The leftmost phrase wins, and then the longest. `words` ends with one that is in none.
        """
        starts, heads = self._opened(words)
        if not self._cut.keys().isdisjoint(heads):
            self._rejoin(words, starts, heads)
            starts, heads = self._opened(words)
        word_at, whole, longer = words.data, self._whole, self._longer.get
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
        pairs = pair(words[:-1], words[1:])
        if len(words) < _MANY_WORDS:
            heads = self._forms.following(pairs)
            starts = heads.nonzero()[0]
            return starts.tolist(), heads[starts].tolist()
        known = pc.is_in(number_column(pairs), number_column(self._openings))
        starts = numbers_of(pc.indices_nonzero(known))
        return starts.tolist(), self._forms.following(pairs[starts]).tolist()

    def _rejoin(self, words: np.ndarray, starts: list[int], heads: list[int]) -> None:
        """Contractions that earlier cleaning has cut in two: `don t`, `ca nt`."""
        for start, head in zip(starts, heads, strict=True):
            if head in self._cut:
                words[start : start + 2] = self._cut[head]
