"""What `fit` learns: a linear correction to a text's valence, from its words and their pairs.

    valence = (constant) + the sum of (score) x score + the sum of its shifts / sqrt(its tokens)

The names in brackets stand in a table of words beside the words' own shifts. `(valence)` is 1
unless it is given, and the others 0. A negated word's shift turns round and weakens.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lisa_spark.lexicon.forms import RESERVED, UNKNOWN, pair
from lisa_spark.text.reading.vocabulary import Vocabulary

CONSTANT = "(constant)"
NEGATED = -0.5


class Features(NamedTuple):
    """By token: its base form, the pair that it ends, and what multiplies the shift of each."""

    words: np.ndarray
    word_factors: np.ndarray
    pairs: np.ndarray
    pair_factors: np.ndarray


def features(
    forms: np.ndarray, first: np.ndarray, negated: np.ndarray, base: np.ndarray
) -> Features:
    """`first` is each text's first token, and `base` each form's base form."""
    lengths = np.diff(first)
    words = base.take(forms)
    factors = (lengths**-0.5).repeat(lengths) * (words >= len(RESERVED))
    before = np.append(UNKNOWN, words[:-1])
    return Features(
        words,
        np.where(negated, NEGATED, 1) * factors,
        pair(before, words),
        factors * (before >= len(RESERVED)),
    )


def slope_names(columns: Sequence[str]) -> list[str]:
    return [f"({name})" for name in columns]


class Shifts:
    def __init__(self, given: Mapping[str, float], vocabulary: Vocabulary) -> None:
        """An entry is one of the vocabulary's forms, or two of them. Others never apply."""
        given = {"(valence)": 1.0, **given}
        self._constant = given.pop(CONSTANT, 0.0)
        self._slopes = np.array([given.pop(name, 0.0) for name in slope_names(vocabulary.columns)])
        self._base, self._of_word = vocabulary.base, np.zeros(len(vocabulary))
        values, ids = np.array(list(given.values())), vocabulary.ids(given)
        single = (ids != UNKNOWN) & vocabulary.whole[ids]
        np.add.at(self._of_word, self._base[ids[single]], values[single])

        cuts = [
            (entry[:at], entry[at + 1 :], value)
            for (entry, value), whole in zip(given.items(), single.tolist(), strict=True)
            for at, character in enumerate(entry)
            if character == " " and not whole
        ]
        left, right = vocabulary.ids(c[0] for c in cuts), vocabulary.ids(c[1] for c in cuts)
        pairs, at = np.unique(pair(self._base[left], self._base[right]), return_inverse=True)
        self._pairs = np.append(pairs, np.iinfo(np.int64).max)
        self._of_pair = np.bincount(at, [cut[2] for cut in cuts], len(self._pairs))
        self._ends_a_pair = np.zeros(len(vocabulary), bool)
        self._ends_a_pair[self._base[right]] = True

    def of_tokens(self, forms: np.ndarray, first: np.ndarray, negated: np.ndarray) -> np.ndarray:
        """What each token adds to its text's valence. A pair's shift goes to its second word."""
        found = features(forms, first, negated, self._base)
        shifts = self._of_word.take(found.words) * found.word_factors
        ends = self._ends_a_pair.take(found.words).nonzero()[0]
        at = self._pairs.searchsorted(pairs := found.pairs[ends])
        shifts[ends] += (self._pairs[at] == pairs) * self._of_pair[at] * found.pair_factors[ends]
        return shifts

    def valence(self, scores: np.ndarray, of_tokens: np.ndarray, first: np.ndarray) -> np.ndarray:
        """`scores` has a row for each text."""
        own = np.add.reduceat(of_tokens, first[:-1])
        return (self._constant + (scores * self._slopes).sum(axis=1) + own).clip(-1, 1)

    def of_words(self, forms: np.ndarray) -> np.ndarray:
        """How far each form's valence moves in a lookup: as in a text of ten tokens."""
        return self._of_word[self._base[forms]] / 10**0.5
