"""Cutting a hashtag into its words, but never a name into false ones."""

import math
import re

from lisa_spark.graph.morphology import Inflection
from lisa_spark.text.reading.vocabulary import Pos
from lisa_spark.text.reading.words import LONGEST_WORD, WordReader

_MARKED = re.compile(r"[A-Z]+(?![^\W\d_A-Z])|[A-Z]?[^\W\d_A-Z]+(?:'[a-z]+)?|\d+")
_LONGEST_PART = 16
# The least frequency of a part, by its length: nearly any three letters are some rare word.
_LEAST_FREQUENCY = (0, 500, 100, 8, 4, 3)
_COST_OF_A_PART = 9.0  # less the logarithm of its frequency, so that few and common parts win
_PLACE_ENDINGS = (
    "ton",
    "ham",
    "ford",
    "bury",
    "field",
    "land",
    "wood",
    "port",
    "well",
    "son",
    "by",
)


def hashtag_words(tag: str, reader: WordReader) -> list[tuple[int, str]]:
    """Each word, and where it starts. Capitals, digits and underscores mark cuts."""
    if len(tag) > LONGEST_WORD or reader.listed(tag.lower(), 0):
        return [(0, tag)]
    found = []
    for match in _MARKED.finditer(tag):
        at, run = match.start(), match[0]
        whole = (
            not run.isascii() or run[1:].islower() != run.islower() or reader.listed(run.lower(), 0)
        )
        whole = whole and len(run) < len(tag)
        for length in [len(run)] if whole else _lengths(run.lower(), reader):
            found.append((at, tag[at : at + length]))
            at += length
    return found


def _lengths(run: str, reader: WordReader) -> list[int]:
    """The lengths of the likeliest words that make up all of `run`, or else its own."""
    vocabulary = reader.vocabulary
    ids, respellings = vocabulary.forms.words, vocabulary.respellings
    best: dict[int, tuple[float, tuple[str, ...]]] = {0: (0.0, ())}
    for start in range(len(run)):
        if start not in best:
            continue
        cost, parts = best[start]
        for end in range(start + 1, min(start + _LONGEST_PART, len(run)) + 1):
            if (part := run[start:end]) in respellings and (len(part) > 2 or part == "im"):
                frequency = vocabulary.frequency[ids[respellings[part][0]]]
            elif part in ids:
                frequency = vocabulary.frequency[ids[part]]
            else:
                continue
            if frequency >= _LEAST_FREQUENCY[min(len(part), len(_LEAST_FREQUENCY) - 1)] or (
                frequency and len(part) >= len(_LEAST_FREQUENCY)
            ):
                total = cost + _COST_OF_A_PART - math.log(frequency)
                if end not in best or total < best[end][0]:
                    best[end] = total, (*parts, part)
    if len(run) not in best or _is_name(parts := best[len(run)][1], reader):
        return [len(run)]
    return list(map(len, parts))


def _is_name(parts: tuple[str, ...], reader: WordReader) -> bool:
    """Two words that make a place (killing-ton), or that no sentence joins (good-reads)."""
    if len(parts) != 2:
        return False
    vocabulary = reader.vocabulary
    first, last = (vocabulary.forms.words.get(part, 0) for part in parts)
    is_verb = vocabulary.inflection[last] == Inflection.THIRD_PERSON
    is_place = parts[1] in _PLACE_ENDINGS and parts[0] not in ("not", "get", "un")
    return is_place or bool(vocabulary.pos[first] == Pos.ADJECTIVE and is_verb)
