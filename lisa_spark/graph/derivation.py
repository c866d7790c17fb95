"""Words that the wordnet lacks, as regular formations from words that it has."""

from collections.abc import Callable, Collection
from enum import IntEnum
from typing import NamedTuple


class Derivation(IntEnum):
    """What a word's affixes do to its base's feeling."""

    NONE = 0
    KEPT = 1  # sadistically
    TURNED = 2  # unengaging, shockproof
    WORSENED = 3  # underprepared


class Derived(NamedTuple):
    base: str
    derivation: Derivation


def derived_from(word: str, parts_of_speech: Callable[[str], Collection[str]]) -> Derived | None:
    return None
