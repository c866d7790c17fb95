"""Word classes, and patterns over them.

The rules see a text as a string with one byte for each token: its class. So a rule's scope is a
regular expression, written with the classes' names, and holds for any language.
"""

import re
from enum import IntEnum, auto

import numpy as np


class WordClass(IntEnum):
    """The order means nothing. A language's grammar.tsv says what the listed classes are."""

    # Worked out from a word's part of speech and valence. An adverb with valence is an adjective.
    UNKNOWN = auto()
    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    COMPARATIVE = auto()
    GOOD_NOUN = auto()
    GOOD_VERB = auto()
    GOOD_ADJECTIVE = auto()
    GOOD_COMPARATIVE = auto()
    BAD_NOUN = auto()
    BAD_VERB = auto()
    BAD_ADJECTIVE = auto()
    BAD_COMPARATIVE = auto()
    ASIDE = auto()
    # From the tokenizer
    NUMBER = auto()
    ADDRESS = auto()
    HASH = auto()
    EDGE = auto()
    # Marks and joints
    FULL_STOP = auto()
    EXCLAMATION = auto()
    QUESTION = auto()
    COMMA = auto()
    QUOTE = auto()
    AND = auto()
    OR = auto()
    CONJUNCTION = auto()
    BUT = auto()
    ALTHOUGH = auto()
    IF = auto()
    # Function words
    ARTICLE = auto()
    DETERMINER = auto()
    SUBJECT = auto()
    PRONOUN = auto()
    PREPOSITION = auto()
    OF = auto()
    TO = auto()
    BE = auto()
    AUXILIARY = auto()
    CAN = auto()
    WOULD = auto()
    THINK = auto()
    FILLER = auto()
    # Negation and degree
    NOT = auto()
    LATE_NOT = auto()
    WITHOUT = auto()
    FREE = auto()
    HARD = auto()
    EXTREMELY = auto()
    VERY = auto()
    SLIGHTLY = auto()
    TERRIBLY = auto()
    GREAT = auto()
    STUPID = auto()
    FAIRLY = auto()
    HYPERBOLE = auto()
    TOO = auto()
    ENOUGH = auto()
    MORE = auto()
    THAN = auto()
    # What is not so, or no longer
    WISH = auto()
    WISHED = auto()
    NEED = auto()
    SHOULD = auto()
    EXPECT = auto()
    RISE = auto()
    FALL = auto()
    BASELINE = auto()
    ASSET = auto()
    BURDEN = auto()
    CURE = auto()
    SPOIL = auto()
    GONE = auto()
    # Manners and names
    COURTESY = auto()
    ADVISE = auto()
    LIKE = auto()
    OPENER = auto()
    TITLE = auto()
    GIVEN_NAME = auto()
    EXCLAIM = auto()


# Names for several classes at once
_GROUPS = {
    "GOOD": "GOOD_NOUN GOOD_VERB GOOD_ADJECTIVE GOOD_COMPARATIVE",
    "BAD": "BAD_NOUN BAD_VERB BAD_ADJECTIVE BAD_COMPARATIVE",
    "FELT": "GOOD BAD DOUBTFUL TERRIBLY HARD COURTESY CURE SPOIL",
    # These last until their own rule settles what each token is.
    "DOUBTFUL": "GREAT STUPID HYPERBOLE LIKE OPENER ADVISE GIVEN_NAME EXCLAIM",
    "THING": "NOUN UNKNOWN NUMBER ADDRESS ASSET BURDEN TITLE",
    "PLAIN": "THING VERB ADJECTIVE COMPARATIVE RISE FALL GONE",
    "CONTENT": "FELT PLAIN",
    "DEGREE": "EXTREMELY VERY FAIRLY SLIGHTLY TOO MORE",
    "HELPER": "BE AUXILIARY CAN WOULD SHOULD",
    "LIGHT": "HELPER DEGREE ARTICLE PRONOUN FILLER ADVERB THINK TO OF QUOTE ENOUGH",
    "SENTENCE_END": "FULL_STOP EXCLAMATION QUESTION EDGE",
    "CLAUSE_END": "SENTENCE_END COMMA CONJUNCTION BUT ALTHOUGH IF",
}


def members(names: str) -> frozenset[int]:
    """The classes that some names of classes and groups stand for."""
    found: set[int] = set()
    for name in names.split():
        found |= members(_GROUPS[name]) if name in _GROUPS else {WordClass[name].value}
    return frozenset(found)


def mask(names: str) -> np.ndarray:
    """By class: whether it is one of those named."""
    return np.isin(np.arange(len(WordClass) + 1), list(members(names)))


def pattern(source: str) -> re.Pattern[bytes]:
    """Compile a regular expression such as `NOT LIGHT* ([GOOD BAD])`. Spaces are free.

    One that starts with a single class is searched for many times faster than any other.
    """

    def spelled(names: re.Match[str]) -> str:
        codes = sorted(members(names["set"] or names["name"]))
        return f"[{names['negated'] or ''}{''.join(f'{chr(92)}x{code:02x}' for code in codes)}]"

    named = r"\[(?P<negated>\^)?(?P<set>[A-Z_\s]+)\]|(?P<name>[A-Z_]{2,})"
    return re.compile(re.sub(named, spelled, source).encode(), re.VERBOSE | re.DOTALL)
