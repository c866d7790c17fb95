"""Finding the common word of feeling that a misspelt or masked one stands for."""

import re
from collections import defaultdict
from collections.abc import Sequence

_SHORTEST = 6  # a shorter word is one slip away from too many others
_VOWELS = "aeiouy"
_STAND_INS = {"@": "[a-z]", "$": "s", "!": "i"}


class Misspellings:
    def __init__(self, words: Sequence[str]) -> None:
        """`words` are those that may be meant, commonest first."""
        self._by_outline: dict[str, list[str]] = defaultdict(list)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._by_initial[word[0]].append(word)
            if len(word) >= _SHORTEST:
                start, end = _outlines(word)
                self._by_outline[start].append(word)
                self._by_outline[end].append(word)

    def corrected(self, form: str) -> str:
        """The word that is one usual slip from `form`, or ''. Slips spare a word's two ends."""
        if len(form) >= _SHORTEST:
            for outline in _outlines(form):
                for word in self._by_outline.get(outline, ()):
                    if abs(len(word) - len(form)) <= 1 and _is_slip(form, word):
                        return word
        return ""

    def unmasked(self, form: str) -> str:
        """The word that fits `form`, in which a sign hides each of some letters, or ''."""
        if re.search("!.{4}|.{4}!", form):  # great!thanks
            return ""
        letters = (each if each.isalpha() else _STAND_INS.get(each, "[a-z]") for each in form)
        fitting = filter(re.compile("".join(letters)).fullmatch, self._by_initial.get(form[0], ()))
        return next(fitting, "")


def _outlines(word: str) -> tuple[str, str]:
    """A slip leaves one of these as it was."""
    return f"{word[:3]}-{word[-1]}", f"{word[0]}-{word[-3:]}"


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
