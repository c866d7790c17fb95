"""The one way from a form, as people write it, to the wordnet's lemmas."""

import string
from collections.abc import Callable, Collection, Iterator
from typing import Self

import pyarrow as pa

from lisa_spark.graph.morphology import Exceptions, base_candidates, exception_map
from lisa_spark.graph.spelling import hyphenations, normalise, unaccented

LONGEST_WORD = 200


# A word, its part of speech, and whether the form is an inflection of it and not the word itself
Lemma = tuple[str, str, bool]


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

    @classmethod
    def of_tables(cls, lemmas: pa.Table, exceptions: pa.Table) -> Self:
        """From a graph's tables. `lemmas` has `word` and `pos`."""
        parts: dict[str, str] = {}
        for word, pos in zip(lemmas["word"].to_pylist(), lemmas["pos"].to_pylist(), strict=True):
            if pos not in (known := parts.get(word, "")):
                parts[word] = known + pos
        return cls(lambda word: parts.get(word, ""), exception_map(exceptions))

    def lemmas(self, form: str, pos: str | None = None) -> list[Lemma]:
        """What the likeliest spelling of `form` that the wordnet knows stands for, as `pos`."""
        if len(form) > LONGEST_WORD:
            return []
        is_plain = form.isascii() and form.isalpha() and form.islower()
        for spelling in (form,) if is_plain else spellings(form, self._exceptions is not None):
            if spelling in self._mostly_inflections and (found := self.bases(spelling, pos)):
                return found
            parts = self._parts_of_speech(spelling)
            if parts and (pos is None or pos in parts):
                return [(spelling, each, False) for each in ([pos] if pos else parts)]
            if found := self.bases(spelling, pos):
                return found
        return []

    def bases(self, form: str, pos: str | None = None) -> list[Lemma]:
        """The lemmas that `form` is an inflection of, even if it is also a word of its own."""
        if self._exceptions is None:
            return []
        return [
            (base, its_pos, True)
            for base, its_pos in base_candidates(form, self._exceptions)
            if pos in (None, its_pos) and its_pos in self._parts_of_speech(base)
        ]


def spellings(form: str, english: bool = True) -> Iterator[str]:
    """What the writer may have meant, likeliest first."""
    yield form
    yield from hyphenations(word := normalise(form))
    if (bare := word.removesuffix("'s").strip(string.punctuation)) != word:
        yield bare
    if english and not word.isascii():  # naïve; elsewhere an accent makes another word
        yield unaccented(word)
