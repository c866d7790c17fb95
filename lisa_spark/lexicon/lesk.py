"""Simplified Lesk: the sense whose own words overlap most with the words around it."""

import re
from collections.abc import Callable, Iterable, Sequence, Set

STOP_WORDS = frozenset(
    """a about after all also am an and another any are as at be because been before being both but
    by can could did do does each either especially etc for from had has have having he her here
    hers him his how i if in into is it its may me might must my neither no nor not of on one onto
    or other our ours s shall she should so some someone something such t than that the their
    theirs them then there these they this those to too upon us usually very was we were what when
    where which while who whom whose why will with would you your yours""".split()  # noqa: SIM905
)

_WORD = re.compile(r"[^\W\d_]+")

Bases = Callable[[str], Iterable[str]]


def content_words(texts: Iterable[str], bases: Bases | None = None) -> frozenset[str]:
    """The words of `texts` but for stop words, each replaced by its `bases` if it has any."""
    words = set(_WORD.findall(" ".join(texts).lower())) - STOP_WORDS
    if bases is None:
        return frozenset(words)
    return frozenset(base for word in words for base in list(bases(word)) or [word])


def signature(
    gloss: str, examples: Iterable[str], lemmas: Iterable[str], bases: Bases | None = None
) -> frozenset[str]:
    """What a sense is compared by."""
    return content_words([gloss, *examples, *lemmas], bases)


def overlaps(signatures: Sequence[Set[str]], context: Set[str]) -> list[int]:
    """For each sense, how many context words it has. Leave the word itself out of `context`."""
    return [len(words & context) for words in signatures]


def simplified_lesk(signatures: Sequence[Set[str]], context: Set[str]) -> int:
    """The position of the best sense. A tie goes to the earlier, commoner one."""
    counts = overlaps(signatures, context)
    return counts.index(max(counts))
