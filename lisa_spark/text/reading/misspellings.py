"""Finding the common word of feeling that a misspelt or masked one stands for."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

_SHORTEST = 6  # a shorter word is one slip away from too many others
_SHORTEST_DOUBLED = 4
_MOST_MISSPELT = 9000  # a rarer word is as likely to be hit by chance
_DOUBLE = re.compile(r"(.)(?=\1)")
_VOWELS = "aeiouy"
_STAND_INS = str.maketrans("$!", "si")


class Misspellings:
    def __init__(self, words: Sequence[str]) -> None:
        """`words` are those that may be meant, commonest first."""
        self._words, words = words, words[:_MOST_MISSPELT]
        singles = _undoubled(" ".join(words)).split(" ")
        self._by_singles = dict(zip(singles[::-1], words[::-1], strict=False))
        # One string for each outline, as thousands of small lists would set off the collector
        self._by_outline: dict[str, str] = defaultdict(str)
        for word in words:
            if len(word) >= _SHORTEST:
                start, end = _outlines(word)
                self._by_outline[start] += f" {word}"
                self._by_outline[end] += f" {word}"

    @cached_property
    def _by_shape(self) -> dict[tuple[str, int], list[str]]:
        found = defaultdict(list)
        for word in self._words:
            found[word[0], len(word)].append(word)
        return found

    def corrected(self, form: str) -> str:
        """The word that has other letters doubled than `form`, or is one slip from it; or ''."""
        if len(form) >= _SHORTEST_DOUBLED and (word := self._by_singles.get(_undoubled(form))):
            return word
        if len(form) >= _SHORTEST:
            for outline in _outlines(form):
                for word in self._by_outline.get(outline, "").split():
                    if abs(len(word) - len(form)) <= 1 and _is_slip(form, word):
                        return word
        return ""

    def unmasked(self, form: str) -> str:
        """The word that fits `form`, in which a sign hides each of some letters, or ''."""
        if re.search("!.{4}|.{4}!", form):  # great!thanks
            return ""
        form = form.translate(_STAND_INS)
        shown = [(at, letter) for at, letter in enumerate(form) if letter.isalpha()]
        alike = self._by_shape.get((form[0], len(form)), ())
        return next((word for word in alike if all(word[at] == each for at, each in shown)), "")


def _undoubled(word: str) -> str:
    return _DOUBLE.sub("", word)


def _outlines(word: str) -> tuple[str, str]:
    """A slip spares a word's two ends, and leaves one of these as it was."""
    return word[:3] + word[-1], word[0] + word[-3:]


def _is_slip(form: str, word: str) -> bool:
    """A letter left out or doubled, two letters swapped, or one vowel for another."""
    at, last = 1, min(len(form), len(word)) - 1
    while at < last and form[at] == word[at]:
        at += 1
    if len(form) < len(word):
        return form[at:] == word[at + 1 :]
    if len(form) > len(word):
        return form[at + 1 :] == word[at:] and (form[at] == form[at - 1] or form[at] == "e")
    if form[at + 1 :] == word[at + 1 :]:
        return form[at] in _VOWELS and word[at] in _VOWELS
    return form[at : at + 2] == word[at : at + 2][::-1] and form[at + 2 :] == word[at + 2 :]
