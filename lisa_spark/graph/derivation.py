"""Words that the wordnet lacks, as regular formations from words that it has."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from enum import IntEnum
from string import ascii_lowercase
from typing import Any, NamedTuple

import numpy as np

from lisa_spark.scores import OPPOSED, POLES

PartsOfSpeech = Callable[[str], Collection[str]]


class Derivation(IntEnum):
    """What a word's affixes do to its base's feeling."""

    NONE = 0
    KEPT = 1  # sadistically
    FAINT = 2  # the base is only a part of the meaning: reinvention, legroom
    TURNED = 3  # unengaging, gormless
    SPARED = 4  # shockproof
    WORSENED = 5  # underprepared


class Derived(NamedTuple):
    base: str
    derivation: Derivation
    pos: str  # those that the derived word can have


_NONE, _KEPT, _FAINT, _TURNED, _SPARED, _WORSENED = Derivation

# Each is near the line that fits WordNet's own words of the kind (benchmarks/derivation.py).
# By derivation: the slope for a good base, the slope for a bad one, and what is added to valence
_VALENCE = np.array(
    [
        (1, 1, 0),
        (0.85, 0.85, 0),
        (0.5, 0.5, 0),
        (-0.6, -0.5, -0.06),
        (0, -0.3, 0.08),
        (0, 0.6, -0.2),
    ]
)
_UNSIGNED = np.array([1, 0.85, 0.5, 0, 0, 0.2])  # the slope for an emotion
_UNOPPOSED = np.array([1, 0.85, 0.5, 0, 0, 0.5])

# (ending>the base's ending, the base's parts of speech, the word's, the effect)
_SUFFIXES = (
    ("ically>ic bly>ble ily>y ously>ous fully>ful lessly>less ively>ive ally>al", "a", "r", _KEPT),
    ("antly>ant ently>ent ishly>ish ately>ate arly>ar orly>or idly>id", "a", "r", _KEPT),
    ("ingly>ing edly>ed", "av", "r", _KEPT),
    ("iness>y ness> bility>ble ality>al arity>ar ivity>ive icity>ic osity>ous", "a", "n", _KEPT),
    ("edness>ed ingness>ing", "v", "n", _KEPT),
    ("ancy>ant ency>ent ance>ant ence>ent", "a", "n", _KEPT),
    ("able> able>e iable>y ive> ive>e ative> ative>e atory>ate", "v", "a", _KEPT),
    ("ment> ation>ate ation>e ation> ication>y tion>t ator>ate er> er>e ier>y", "v", "n", _KEPT),
    ("ful> iful>y ous> ous>e worthy> istic>ist istic>ism ical>ic ical>y", "n", "a", _KEPT),
    ("ional>ion ionary>ion ental>ent ial>y ic>y ic>ia ic> ed> ed>e like>", "n", "a", _KEPT),
    ("ism> ist> ist>e ism>ist ist>ism ist>y hood> ship> dom> ing> ing>e", "an", "n", _KEPT),
    ("ish> ish>e y>", "anv", "a", _KEPT),
    ("ize> ize>e ize>y ise> ify> ify>e", "an", "v", _KEPT),
    ("less> iless>y", "nv", "a", _TURNED),
    ("proof> free>", "nv", "a", _SPARED),
    # A derived word's own inflections
    ("s> ies>y", "nv", "nv", _NONE),
    ("ed>e ing>e", "v", "va", _NONE),
)
# (beginnings, the parts of speech of the base and the word, the effect)
_PREFIXES = (
    ("un non", "arvn", _TURNED),
    ("dis", "av", _TURNED),
    ("anti", "an", _SPARED),
    ("mis under over", "van", _WORSENED),
    ("super ultra mega uber", "an", _KEPT),
    ("re out", "v", _FAINT),
    ("pre post semi multi inter intra micro mini mid sub co bio cyber neuro eco", "anv", _FAINT),
    ("auto pseudo hyper counter self tele geo hydro photo poly trans", "anv", _FAINT),
)
# Names have these by chance: Marcy, Pickering, Francoise, Cowell, Antipater, Unilever.
_IN_NAMES = {
    "y",
    "er",
    "ier",
    "ing",
    "ise",
    "ify",
    "ic",
    "ial",
    "s",
    "co",
    "re",
    "anti",
    "poly",
    "dis",
}
_ENDS_OF_NAMES = (
    *("field", "wood", "land", "man", "ford", "well", "stone", "worth", "ridge", "dale", "gate"),
    *("brook", "hill", "town", "port", "ling", "ring", "berg", "burg", "full", "ston", "borough"),
)
_SHORTEST_BASE, _SHORTEST_DOUBTFUL_BASE = 4, 5
_LENGTHS = range(6, 31)
_MOST_AFFIXES = 3
COMPOUNDING_FREQUENCY = 4  # the lexicon's `frequency` of a word with a few senses or uses


class _Affix(NamedTuple):
    letters: str
    old_ending: str | None  # None for a prefix
    before: frozenset[str]  # the base's parts of speech
    after: frozenset[str]
    effect: Derivation
    shortest_base: int


def _affixes(may_be_name: bool) -> dict[str, list[_Affix]]:
    """Suffixes by their last two letters, and prefixes by their first two and a hyphen."""
    found = defaultdict(list)
    listed: list[tuple[Any, ...]]
    listed = [(*each.split(">"), *rest) for ends, *rest in _SUFFIXES for each in ends.split()]
    listed += [(each, None, pos, pos, to) for all_, pos, to in _PREFIXES for each in all_.split()]
    for letters, old, before, after, effect in listed:
        if may_be_name and letters in _IN_NAMES:
            continue
        shortest = _SHORTEST_DOUBTFUL_BASE if letters in _IN_NAMES else _SHORTEST_BASE
        affix = _Affix(letters, old, frozenset(before), frozenset(after), effect, shortest)
        keys = [letters[-2:]] if len(letters) > 1 else [each + letters for each in ascii_lowercase]
        for key in [f"{letters[:2]}-"] if old is None else keys:
            found[key].append(affix)
    return dict(found)


_AFFIXES = _affixes(False), _affixes(True)
_OF_NAMES = sorted(
    {(a.old_ending is None, a.letters) for each in _AFFIXES[1].values() for a in each}
)
# A regular expression for the words that may be names and yet be derived
NAME_AFFIXES = "^(?:{})....|...(?:{})$".format(
    *("|".join(letters for kind, letters in _OF_NAMES if kind == first) for first in (True, False))
)
_ANY, _UNSET = frozenset("anvr"), frozenset("")


class Deriver:
    def __init__(self, parts_of_speech: PartsOfSpeech, strength: Callable[[str], float]) -> None:
        """`strength` is how far a word's valence is from 0, or -1 if it is too rare to compound."""
        self._parts_of_speech, self._strength = parts_of_speech, strength

    def derived(self, word: str, may_be_name: bool = False) -> Derived | None:
        """The known word that a lower-case `word` is made from, by the fewest affixes."""
        if len(word) not in _LENGTHS:
            return None
        steps, affixes = [(word, _NONE, _ANY, _UNSET)], _AFFIXES[may_be_name]
        for depth in range(_MOST_AFFIXES):
            shorter = []
            for whole, so_far, needed, pos in steps:
                for base, before, after, effect in _shortened(whole, needed, affixes):
                    if (depth and not effect) or (so_far >= _TURNED and effect >= _TURNED):
                        continue  # an inflection comes last, and two turns are seldom none
                    step = base, max(so_far, effect), before, pos or after
                    if step[1] and not before.isdisjoint(self._parts_of_speech(base)):
                        return Derived(base, step[1], "".join(step[3]))
                    shorter.append(step)
            if not (steps := shorter):
                break
        return None if may_be_name else self._compound(word)

    def _compound(self, word: str) -> Derived | None:
        """Two common words, the first no adjective and the second a noun."""
        for at in range(_SHORTEST_BASE, len(word) - _SHORTEST_BASE + 1):
            parts = word[:at], word[at:]
            is_common = self._strength(parts[0]) >= 0 and self._strength(parts[1]) >= 0
            is_common = is_common and not word.removesuffix("s").endswith(_ENDS_OF_NAMES)
            if not is_common or "a" in self._parts_of_speech(parts[0]):  # as in brands: goodreads
                continue
            if "n" in self._parts_of_speech(parts[1]):
                # The one with more feeling counts.
                return Derived(max(parts, key=self._strength), _FAINT, "n")
        return None


def derived_scores(scores: np.ndarray, kinds: np.ndarray, columns: Sequence[str]) -> np.ndarray:
    """From a row of each base's `scores`, the derived word's. `kinds` are Derivations."""
    at = kinds.nonzero()[0]
    if not len(at):
        return scores
    kinds, bases = kinds[at], scores[at]
    good, bad, added = _VALENCE[kinds].T
    own = dict(zip(columns, bases.T * _UNSIGNED[kinds], strict=True))
    for name, base in zip(columns, bases.T, strict=True):
        if name in OPPOSED:
            own[name] = base * np.where(base > 0, good, bad) + added
        elif name in POLES:
            own[name] = base * _UNOPPOSED[kinds]
    changed = kinds >= _TURNED
    for name, sign in (("positive", 1), ("negative", -1)):
        own[name] = np.where(changed, np.maximum(sign * own["valence"], 0), own[name])
    scores = scores.copy()
    scores[at] = np.column_stack(list(own.values()))
    return scores


def _shortened(
    word: str, needed: frozenset[str], affixes: dict[str, list[_Affix]]
) -> list[tuple[str, frozenset[str], frozenset[str], Derivation]]:
    """`word` less one affix: the base, its and the word's parts of speech, and the effect."""
    found = []
    for letters, old, before, after, effect, shortest in affixes.get(word[-2:], ()):
        if word.endswith(letters) and not needed.isdisjoint(after):
            base = word[: -len(letters)] + (old or "")
            found += [(base, before, after, effect)] if len(base) >= shortest else []
    for letters, _, before, _, effect, shortest in affixes.get(word[:2] + "-", ()):
        if word.startswith(letters) and len(word) - len(letters) >= shortest:
            found.append((word[len(letters) :], before & needed, before & needed, effect))
    return found
