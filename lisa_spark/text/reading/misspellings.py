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
        self._by_outline: dict[tuple[str, str, int], list[str]] = defaultdict(list)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._by_initial[word[0]].append(word)
            if len(word) >= _SHORTEST:
                self._by_outline[word[0], word[-1], len(word)].append(word)

    def corrected(self, form: str) -> str:
        """The word that is one usual slip from `form`, or ''. Slips spare a word's two ends."""
        if len(form) >= _SHORTEST:
            for length in (len(form) + 1, len(form), len(form) - 1):
                for word in self._by_outline.get((form[0], form[-1], length), ()):
                    if (form[1] == word[1] or form[-2] == word[-2]) and _is_slip(form, word):
                        return word
        return ""

    def unmasked(self, form: str) -> str:
        """The word that fits `form`, in which a sign hides each of some letters, or ''."""
        if re.search("!.{4}|.{4}!", form):  # great!thanks
            return ""
        letters = (each if each.isalpha() else _STAND_INS.get(each, "[a-z]") for each in form)
        fitting = filter(re.compile("".join(letters)).fullmatch, self._by_initial.get(form[0], ()))
        return next(fitting, "")


def _is_slip(form: str, word: str) -> bool:
    """A letter left out or doubled, two letters swapped, or one vowel for another."""
    at = next((at for at, (a, b) in enumerate(zip(form, word, strict=False)) if a != b), None)
    if at is None:
        return False
    if len(form) < len(word):
        return form[at:] == word[at + 1 :]
    if len(form) > len(word):
        return form[at + 1 :] == word[at:] and (form[at] == form[at - 1] or form[at] == "e")
    if form[at + 1 :] == word[at + 1 :]:
        return form[at] in _VOWELS and word[at] in _VOWELS
    return form[at : at + 2] == word[at : at + 2][::-1] and form[at + 2 :] == word[at + 2 :]
