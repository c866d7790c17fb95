"""Cutting a hashtag into its words, but never a name into false ones."""

import re
from functools import cached_property
from math import inf

import numpy as np
import pyarrow.compute as pc

from lisa_spark.graph.morphology import Inflection
from lisa_spark.lexicon.columns import number_column, numbers_of
from lisa_spark.lexicon.forms import UNKNOWN
from lisa_spark.text.reading.vocabulary import Pos, Vocabulary
from lisa_spark.text.reading.words import LONGEST_WORD

_MARKED = re.compile(r"[A-Z]++(?![^\W\d_])|[A-Z]+(?=[A-Z])|[A-Z]?[^\W\d_A-Z]++(?:'[a-z]+)?|\d++")
_LONGEST_PART, _BEGINNING = 13, 4
# The least frequency of a part, by its length: nearly any three letters are some rare word.
_LEAST_FREQUENCY = np.array([1, 500, 100, 8, 4, 3.5])
_COST_OF_A_PART = 11.0  # less the logarithm of its frequency, so that few and common parts win
_PLACE_ENDINGS = {"ton", "ham", "ford", "bury", "field", "land", "wood", "port", "son", "wick"}


class Hashtags:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._ids, self._respellings = vocabulary.forms.words, vocabulary.respellings

    def words(self, tag: str) -> list[str]:
        """Capitals, digits and underscores mark the cuts. Where there are none, they are sought."""
        lower = tag.lower()
        if lower in self._ids or lower in self._respellings or len(tag) > LONGEST_WORD:
            return [tag]
        runs = _MARKED.findall(tag)
        if len(runs) > 1 and tag != lower:
            if all(run.lower() in self._ids or not run.isupper() for run in runs):
                return runs
            if tag.isalpha() and len(words := self._sought(tag)) > 1:  # ILOVEthis
                return words
        return [word for run in runs for word in self._sought(run)]

    def _sought(self, run: str) -> list[str]:
        """The likeliest words that make up all of `run`, or else itself."""
        lower, (costs, longest) = run.lower(), self._parts
        if lower in self._ids or len(lower) != len(run) or lower.endswith(("shire", "ville")):
            return [run]
        size = len(run)
        # By place: the least cost of words that end there, and where the last of them starts
        least, starts = [0.0] + [inf] * size, [0] * (size + 1)
        for start in range(size):
            if (so_far := least[start]) == inf:
                continue
            reach = start + longest.get(lower[start : start + _BEGINNING], _BEGINNING - 1)
            for end in range(start + 1, (reach if reach < size else size) + 1):
                if (part := lower[start:end]) in costs and so_far + costs[part] < least[end]:
                    least[end], starts[end] = so_far + costs[part], start
        words: list[str] = []
        while size and least[size] < inf:
            words.insert(0, run[starts[size] : size])
            size = starts[size]
        return [run] if not words or self._is_name(words) else words

    def _is_name(self, words: list[str]) -> bool:
        """Words that make a place (killing-ton), or two that no sentence joins (good-reads)."""
        if words[-1].lower() in _PLACE_ENDINGS or len(words) != 2:
            return words[-1].lower() in _PLACE_ENDINGS
        vocabulary = self._vocabulary
        first, last = (self._ids.get(word.lower(), 0) for word in words)
        is_verb = vocabulary.inflection.data[last] == Inflection.THIRD_PERSON
        return is_verb and vocabulary.pos.data[first] == Pos.ADJECTIVE

    @cached_property
    def _parts(self) -> tuple[dict[str, float], dict[str, int]]:
        """The cost of each word common enough to be a part, and the longest with each beginning."""
        forms, frequency = self._vocabulary.forms, self._vocabulary.frequency
        ids = np.flatnonzero((frequency >= _LEAST_FREQUENCY[-1]) & (forms.heads == UNKNOWN))
        lengths = numbers_of(pc.utf8_length(forms.column.take(number_column(ids))))
        common = np.flatnonzero(frequency[ids] >= _LEAST_FREQUENCY.take(lengths, mode="clip"))
        common = common[lengths[common].argsort()]
        words = forms.column.take(number_column(ids[common]))
        each = _COST_OF_A_PART - np.log(frequency[ids[common]])
        costs = dict(zip(words.to_pylist(), each.tolist(), strict=True))
        beginnings = pc.utf8_slice_codeunits(words, 0, _BEGINNING).to_pylist()
        longest = dict(
            zip(beginnings, lengths[common].clip(0, _LONGEST_PART).tolist(), strict=True)
        )
        for written, meant in self._respellings.items():
            if len(meant) == 2 and len(written) != 3 and meant[0] in costs:  # dont, cant, im
                costs[written] = costs[meant[0]]
                longest[written[:_BEGINNING]] = _LONGEST_PART
        return costs, longest
