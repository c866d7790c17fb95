"""Cutting a hashtag into its words, but never a name into false ones."""

import re
from functools import cached_property

import numpy as np

from lisa_spark.graph.morphology import Inflection
from lisa_spark.text.reading.vocabulary import Pos, Vocabulary
from lisa_spark.text.reading.words import LONGEST_WORD

_MARKED = re.compile(r"[A-Z]++(?![^\W\d_])|[A-Z]+(?=[A-Z])|[A-Z]?[^\W\d_A-Z]++(?:'[a-z]+)?|\d++")
_LONGEST_PART = 13
# The least frequency of a part, by its length: nearly any three letters are some rare word.
_LEAST_FREQUENCY = (1, 500, 100, 8, 4, *[2.5] * (_LONGEST_PART - 4))
_COST_OF_A_PART = 11.0  # less the logarithm of its frequency, so that few and common parts win
_PLACE_ENDINGS = {"ton", "ham", "ford", "bury", "field", "land", "wood", "port", "son", "wick"}


class Hashtags:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._ids, self._respellings = vocabulary.forms.words, vocabulary.respellings
        self._dearest = _cost(np.array(_LEAST_FREQUENCY)).tolist()
        pairs = self._respellings.items()  # dont, cant, im
        self._contractions = {k: self._ids[v[0]] for k, v in pairs if len(v) == 2 and len(k) != 3}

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
        lower, ids, costs = run.lower(), self._ids, self._costs
        if lower in ids or len(lower) != len(run) or lower.endswith(("shire", "ville")):
            return [run]
        best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0.0, ())}
        for start in range(len(run)):
            if start not in best:
                continue
            cost, words = best[start]
            for end in range(start + 1, min(start + _LONGEST_PART, len(run)) + 1):
                form = ids.get(part := lower[start:end]) or self._contractions.get(part)
                if form and costs[form] <= self._dearest[end - start]:
                    total = cost + costs[form]
                    if end not in best or total < best[end][0]:
                        best[end] = total, (*words, run[start:end])
        words = best[len(run)][1] if len(run) in best else ()
        return [run] if not words or self._is_name(words) else list(words)

    def _is_name(self, words: tuple[str, ...]) -> bool:
        """Words that make a place (killing-ton), or two that no sentence joins (good-reads)."""
        if words[-1].lower() in _PLACE_ENDINGS or len(words) != 2:
            return words[-1].lower() in _PLACE_ENDINGS
        vocabulary = self._vocabulary
        first, last = (self._ids.get(word.lower(), 0) for word in words)
        is_verb = vocabulary.inflection.data[last] == Inflection.THIRD_PERSON
        return is_verb and vocabulary.pos.data[first] == Pos.ADJECTIVE

    @cached_property
    def _costs(self) -> memoryview:
        """By form id."""
        return _cost(np.maximum(self._vocabulary.frequency, 1)).data


def _cost(frequencies: np.ndarray) -> np.ndarray:
    return _COST_OF_A_PART - np.log(frequencies.astype(np.float32))
