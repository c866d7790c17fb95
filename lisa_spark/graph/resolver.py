"""The one way from a form, as people write it, to the wordnet's lemmas."""

import string
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from lisa_spark.graph.morphology import Exceptions, base_candidates
from lisa_spark.graph.spelling import hyphenations, normalise, unaccented

LONGEST_WORD = 200


class Lemma(NamedTuple):
    word: str
    pos: str
    inflected: bool  # the form is an inflection of this word, and not the word itself


class Resolver:
    """A form is its own word if the wordnet has one, and otherwise an inflection."""

    def __init__(
        self,
        parts_of_speech: Callable[[str], Collection[str]],
        exceptions: Exceptions | None,
        mostly_inflections: Collection[str] = (),
    ) -> None:
        """`parts_of_speech` gives a word's, or none. `exceptions` is None but for English.

        `mostly_inflections` are words that seldom mean themselves: `stole` is not the scarf.
        """
        self._parts_of_speech = parts_of_speech
        self._exceptions = exceptions
        self._mostly_inflections = frozenset(mostly_inflections)

    def lemmas(self, form: str) -> list[Lemma]:
        """What the likeliest spelling of `form` that the wordnet knows stands for."""
        if len(form) > LONGEST_WORD:
            return []
        for spelling in self._spellings(form):
            if spelling in self._mostly_inflections and (found := self.bases(spelling)):
                return found
            if parts := self._parts_of_speech(spelling):
                return [Lemma(spelling, pos, False) for pos in parts]
            if found := self.bases(spelling):
                return found
        return []

    def bases(self, form: str) -> list[Lemma]:
        """The lemmas that `form` is an inflection of, even if it is also a word of its own."""
        if self._exceptions is None:
            return []
        candidates = base_candidates(form, self._exceptions)
        return [Lemma(w, pos, True) for w, pos in candidates if pos in self._parts_of_speech(w)]

    def _spellings(self, form: str) -> Iterator[str]:
        """What the writer may have meant, likeliest first."""
        yield form
        if form.isascii() and form.isalpha() and form.islower():
            return
        yield from hyphenations(word := normalise(form))
        if (bare := word.removesuffix("'s").strip(string.punctuation)) != word:
            yield bare
        if self._exceptions is not None and not word.isascii():  # naïve
            yield unaccented(word)
