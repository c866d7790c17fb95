"""Words that the wordnet lacks, as regular formations from words that it has."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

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


_KEPT, _FAINT, _TURNED, _SPARED, _WORSENED = list(Derivation)[1:]

# Each is near the line that fits WordNet's own words of the kind (benchmarks/derivation.py).
# By derivation: the slope for a good base, the slope for a bad one, and what is added to valence
_VALENCE = np.array(
    [
        (1, 1, 0),
        (0.85, 0.85, 0),
        (0.5, 0.5, 0),
        (-0.6, -0.5, -0.06),
        (0, -0.3, 0.12),
        (0, 0.6, -0.2),
    ]
)
_UNSIGNED = np.array([1, 0.85, 0.5, 0, 0, 0.2])  # the slope for an emotion
_AROUSAL = np.array([1, 0.85, 0.5, 0, 0, 0.5])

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
    ("s> ies>y", "nv", "nv", Derivation.NONE),
    ("ed>e ing>e", "v", "va", Derivation.NONE),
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
_ENDS_OF_NAMES = ("field", "wood", "land", "man", "ford", "well", "stone", "worth", "ridge", "dale")
_ENDS_OF_NAMES += ("brook", "hill", "town", "port", "ling", "ring", "berg", "burg", "full", "ston")
_SHORTEST_BASE, _SHORTEST_DOUBTFUL_BASE = 4, 5
_LENGTHS = range(6, 31)
_MOST_AFFIXES = 3
COMPOUNDING_FREQUENCY = 4  # the lexicon's `frequency` of a word with a few senses or uses

# (the affix, if it is a suffix, the base's ending, its parts of speech, the word's, the effect)
_Affix = tuple[str, bool, str, str, str, Derivation]
_BY_ENDING: dict[str, list[_Affix]] = defaultdict(list)
_BY_BEGINNING: dict[str, list[_Affix]] = defaultdict(list)
for _endings, _before, _after, _effect in _SUFFIXES:
    for _new, _old in (each.split(">") for each in _endings.split()):
        _BY_ENDING[_new[-2:]].append((_new, True, _old, _before, _after, _effect))
for _beginnings, _before, _effect in _PREFIXES:
    for _new in _beginnings.split():
        _BY_BEGINNING[_new[:2]].append((_new, False, "", _before, "", _effect))
# The endings and beginnings of any word, and of one that may be a name
_AFFIXES = [
    [
        tuple({affix for each in table.values() for affix, *_ in each} - left_out)
        for table in (_BY_ENDING, _BY_BEGINNING)
    ]
    for left_out in (set(), _IN_NAMES)
]


class Deriver:
    def __init__(self, parts_of_speech: PartsOfSpeech, strength: Callable[[str], float]) -> None:
        """`strength` is how far a word's valence is from 0, or -1 if it is too rare to compound."""
        self._parts_of_speech, self._strength = parts_of_speech, strength

    def derived(self, word: str, may_be_name: bool = False) -> Derived | None:
        """The known word that a lower-case `word` is made from, by the fewest affixes."""
        if len(word) not in _LENGTHS:
            return None
        steps = [(word, Derivation.NONE, "anvr", "")]
        endings, beginnings = _AFFIXES[may_be_name]
        for _ in range(_MOST_AFFIXES):
            steps = [s for s in steps if s[0].endswith(endings) or s[0].startswith(beginnings)]
            if not steps:
                break
            steps = [each for step in steps for each in _shortened(*step, may_be_name)]
            for base, derivation, needed, pos in steps:
                if derivation and any(each in needed for each in self._parts_of_speech(base)):
                    return Derived(base, derivation, pos or needed)
        return None if may_be_name else self._compound(word)

    def _compound(self, word: str) -> Derived | None:
        """Two common words, the second a noun. The one with more feeling counts."""
        if word.removesuffix("s").endswith(_ENDS_OF_NAMES):
            return None
        for at in range(_SHORTEST_BASE, len(word) - _SHORTEST_BASE + 1):
            parts = word[:at], word[at:]
            is_common = self._strength(parts[0]) >= 0 and self._strength(parts[1]) >= 0
            if is_common and "n" in self._parts_of_speech(parts[1]):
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
        if name in ("valence", "dominance"):
            own[name] = base * np.where(base > 0, good, bad) + added
        elif name == "arousal":
            own[name] = base * _AROUSAL[kinds]
    changed = kinds >= _TURNED
    for name, sign in (("positive", 1), ("negative", -1)):
        own[name] = np.where(changed, np.maximum(sign * own["valence"], 0), own[name])
    scores = scores.copy()
    scores[at] = np.column_stack(list(own.values()))
    return scores


def _shortened(
    word: str, so_far: Derivation, needed: str, pos: str, may_be_name: bool
) -> Iterator[tuple[str, Derivation, str, str]]:
    """`word` less one affix: the rest, the effect so far, its parts of speech and the whole's."""
    endings = (*_BY_ENDING.get(word[-2:], ()), *_BY_ENDING.get(word[-1:], ()))
    for affix, is_suffix, old, before, after, effect in (
        *endings,
        *_BY_BEGINNING.get(word[:2], ()),
    ):
        if is_suffix and word.endswith(affix) and any(each in needed for each in after):
            base = word[: -len(affix)] + old
        elif not is_suffix and word.startswith(affix):
            base, before = word[len(affix) :], "".join(each for each in before if each in needed)
        else:
            continue
        doubtful = affix in _IN_NAMES
        if len(base) < (_SHORTEST_DOUBTFUL_BASE if doubtful else _SHORTEST_BASE):
            continue
        is_inflection_inside = not effect and pos
        turns_twice = min(so_far, effect) >= _TURNED
        if not (is_inflection_inside or turns_twice or (doubtful and may_be_name)):
            yield base, max(so_far, effect), before, pos or after
