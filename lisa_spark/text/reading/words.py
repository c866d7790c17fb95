"""Reading one word: as it stands, or else as what its writer most likely meant."""

import re
from enum import IntEnum
from functools import cached_property
from string import ascii_lowercase

from lisa_spark.graph.derivation import NAME_AFFIXES, Deriver
from lisa_spark.graph.spelling import unaccented
from lisa_spark.lexicon.forms import UNKNOWN
from lisa_spark.text.reading.misspellings import Misspellings
from lisa_spark.text.reading.vocabulary import Vocabulary

_SHORTEST_GUESSED, LONGEST_WORD = 2, 64


class Shape(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    CAPITALS = 2
    DRAWN_OUT = 3


_LOWER, _CAPITALISED, _CAPITALS, _ = Shape  # an enum's attributes are slow to read
Token = tuple[int, int, int]  # form, shape, derivation

_CONTRACTION = re.compile(r"(.*)(n't|'s|'d|'m|'ll|'re|'ve)")
_CLITICS = {"n't": "not", "'d": "would", "'m": "am", "'ll": "will", "'re": "are", "'ve": "have"}
# After these, 's is a verb. After any other word it may be a possessive, and stays 's.
_BEFORE_IS = {"it", "he", "she", "that", "there", "here", "what", "who", "how", "where", "this", ""}
_BEFORE_IS |= {"everything", "nothing", "something", "everyone", "nobody"}
CLITIC_WORDS = (*_CLITICS.values(), "is", "'s")

# Any other unknown word with a capital is a name. Arrow reads this pattern too.
NAME_MAY_BE_WORD = "|".join(
    [NAME_AFFIXES, *(f"{each * 2}(?:{each}|$)" for each in ascii_lowercase), "hahah|hehehe|lolol"]
)
_NAME_MAY_BE_WORD = re.compile(NAME_MAY_BE_WORD)
_REPEATS = re.compile(r"(..?)\1\1+")
_DOUBLED_END = re.compile(r"(.)\1$")
_MOST_APOSTROPHES = 3
_SHORTEST_DOUBLED, _FELT = 5, 0.4


def shape_of(word: str) -> Shape:
    if not word[0].isupper():
        return _LOWER
    return _CAPITALS if word.isupper() and len(word) > 1 else _CAPITALISED


class WordReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._ids, self._respellings = vocabulary.forms.words, vocabulary.respellings
        self._english = vocabulary.language == "eng"
        self._deriver = Deriver(vocabulary.parts_of_speech, vocabulary.strength)

    def read(self, word: str, may_be_name: bool = False) -> list[Token]:
        """A word with a capital may always be a name, and is then not taken for a misspelling."""
        form = word.lower()
        shape = _LOWER if form == word else shape_of(word)
        if form in self._ids and form not in self._respellings:
            return [(self._ids[form], shape, 0)]
        return self._read(form, shape, may_be_name)

    def listed(self, form: str, shape: int) -> list[Token]:
        if form in self._respellings:
            return [(self._ids[word], shape, 0) for word in self._respellings[form]]
        return [(self._ids[form], shape, 0)] if form in self._ids else []

    def unmasked(self, word: str) -> list[Token]:
        """sh*t, cr@p, a$$"""
        form, shape = word.lower(), shape_of(word)
        return self.listed(form, shape) or self.listed(self._misspellings.unmasked(form), shape)

    def _guessed(self, form: str, shape: Shape, may_be_name: bool) -> list[Token]:
        if not _SHORTEST_GUESSED <= len(form) <= LONGEST_WORD:
            return []
        if "'" in form and form.count("'") <= _MOST_APOSTROPHES:
            return self._contracted(form, shape)
        if not form.isascii() and (found := self.listed(unaccented(form), shape)):
            return found
        if shape and not _NAME_MAY_BE_WORD.search(form):
            return []
        if len(set(form)) + 2 <= len(form) and _REPEATS.search(form):
            return self._drawn_out(form)
        if not self._english:
            return []
        if derived := self._deriver.derived(form, may_be_name):
            return [(self._ids[derived.base], shape, derived.derivation)]
        if form[-1] == form[-2] and len(form) >= _SHORTEST_DOUBLED:  # lovee
            is_felt = self.vocabulary.strength(form[:-1]) >= _FELT
            if (
                found := self.listed(form[:-1], Shape.DRAWN_OUT)
                if is_felt or not may_be_name
                else []
            ):
                return found
        return [] if may_be_name else self.listed(self._misspellings.corrected(form), shape)

    def _contracted(self, form: str, shape: Shape) -> list[Token]:
        """isn't, Ann's; and in other languages l'amour."""
        parts = _CONTRACTION.fullmatch(form) if self._english else None
        if not parts:
            words = form.split("'")
            joined = self.listed("".join(words), shape) if self._english else []  # l'arme, larme
            return joined or [token for word in words if word for token in self._read(word, shape)]
        stem, clitic = parts.groups()
        ending = _CLITICS.get(clitic) or ("is" if stem in _BEFORE_IS else clitic)
        return [*(self._read(stem, shape) if stem else []), *self.listed(ending, Shape.LOWER)]

    def _read(self, form: str, shape: Shape, may_be_name: bool = False) -> list[Token]:
        found = self.listed(form, shape) or self._guessed(form, shape, may_be_name or shape > 0)
        return found or [(UNKNOWN, shape, 0)]

    def _drawn_out(self, form: str) -> list[Token]:
        """goood is good and not god, but baaad is bad: the commonest reading wins."""
        doubled, single = _REPEATS.sub(r"\1\1", form), _REPEATS.sub(r"\1", form)
        readings = [doubled, _DOUBLED_END.sub(r"\1", doubled), single]
        readings += [_REPEATS.sub(r"\1", _REPEATS.sub(r"\1\1", form, count=1))]
        readings += [re.sub(r"(.)\1+", r"\1", form)]
        found = [tokens for each in readings if (tokens := self.listed(each, Shape.DRAWN_OUT))]
        common = (tokens for tokens in found if self.vocabulary.is_common(tokens[0][0]))
        return next(common, found[0] if found else [])

    @cached_property
    def _misspellings(self) -> Misspellings:
        return Misspellings(self.vocabulary.feeling_words())
