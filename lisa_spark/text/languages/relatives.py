"""The listed word that an unlisted one is derived from, or is a compound of."""

from collections.abc import Iterator, Mapping

from lisa_spark.graph.derivation import Derivation, Derived
from lisa_spark.text.languages.language import Language

_SHORTEST_STEM, _SHORTEST_PART, _LONGEST_WORD = 5, 4, 60
_BAD_OUTWEIGHS = 2  # in a compound: Liebeskummer
_ANY = "nvar"


class Relatives:
    def __init__(self, language: Language, valences: Mapping[str, float]) -> None:
        """`valences` has every listed word."""
        self._language = language
        self._valences = {word: each for word, each in valences.items() if word.isalpha()}
        self._endings = {"", *language.in_ascii(language.endings).split()}
        self._by_stem: dict[str, str] = {}
        for word in sorted(self._valences, key=len):
            for stem in self._stems(word):
                self._by_stem.setdefault(stem, word)

    def derived(self, word: str) -> Derived | None:
        """`tristeza` from `triste`; `unhöflich` from `höflich`; `Prüfungsangst` from `Angst`."""
        if not word.isalpha() or len(word) > _LONGEST_WORD:
            return None
        if base := self._same_stem(word):
            return Derived(base, Derivation.KEPT, _ANY)
        opposed = [word.removeprefix(prefix) for prefix in self._language.negating_prefixes]
        opposed += [word.removesuffix(suffix) for suffix in self._language.negating_suffixes]
        if rests := [rest for rest in opposed if rest != word]:
            base = next(filter(None, map(self._same_stem, rests)), None)
            return Derived(base, Derivation.TURNED, _ANY) if base else None
        if self._language.compounds and (base := max(self._parts(word), key=self._say, default="")):
            return Derived(base, Derivation.KEPT, _ANY)
        return None

    def _same_stem(self, word: str) -> str | None:
        return next(filter(None, map(self._by_stem.get, self._stems(word))), None)

    def _stems(self, word: str) -> Iterator[str]:
        """The longest first."""
        plain = self._language.in_ascii(word)
        cuts = range(len(plain), _SHORTEST_STEM - 1, -1)
        return (plain[:cut] for cut in cuts if plain[cut:] in self._endings)

    def _parts(self, word: str) -> Iterator[str]:
        """The listed words that a compound starts or ends with."""
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            if word[:cut] in self._valences:
                yield word[:cut]
            if last := word[cut:] if word[cut:] in self._valences else self._same_stem(word[cut:]):
                yield last

    def _say(self, word: str) -> float:
        valence = self._valences[word]
        return max(valence, -valence * _BAD_OUTWEIGHS)
