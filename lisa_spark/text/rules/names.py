"""Names and titles carry no feeling."""

import re

import numpy as np

from lisa_spark.text.classes import WordClass, members, pattern
from lisa_spark.text.passage import PLAIN, Passage, Span
from lisa_spark.text.reading.tokens import Shape

_TITLE = pattern("TITLE (?=[CONTENT])")
_GIVEN_NAME = pattern("GIVEN_NAME")
_AFTER_A_SUBJECT = members("VERB GOOD_VERB BAD_VERB HELPER AND THINK ADVERB EXPECT NEED EXCLAIM")
_SPEECH_TAG = pattern("(EXCLAIM)")
_MARK = "[COMMA FULL_STOP EXCLAMATION QUESTION]"
_SPEECH = pattern(f"([SUBJECT THING]{{0,2}}) (?:QUOTE {_MARK} | {_MARK} QUOTE)")
_SPEECH_FOLLOWS = pattern("EXCLAIM COMMA QUOTE")
_REST_OF_SENTENCE = pattern("([^SENTENCE_END]{0,30})")
_CONTENT = members("CONTENT")
_OPENERS = members("SENTENCE_END QUOTE HASH ASIDE")
_BEFORE_A_NAME = members("ARTICLE PREPOSITION OF TO")
_NOUNS = members("GOOD_NOUN BAD_NOUN")
_BEFORE_STRESS = members("DEGREE SUBJECT NOT BE")
_CAPITALISED, _CAPITALS, _LOWER = int(Shape.CAPITALISED), int(Shape.CAPITALS), int(Shape.LOWER)
_ACRONYM = pattern("PREPOSITION (BAD_ADJECTIVE|GOOD_ADJECTIVE) (?=[CLAUSE_END PREPOSITION AND])")


def title(passage: Passage) -> None:
    """Miss Patel; Major Grim. The word is a verb or an adjective in "I miss Ann"."""
    shapes = passage.shapes
    starts = (match.start() for match in passage.matches(_TITLE))
    titled = [(at, at + 2) for at in starts if shapes[at] == shapes[at + 1] == _CAPITALISED]
    passage.mute(titled, WordClass.NOUN)


def given_name(passage: Passage) -> None:
    """Joy Turner; Hope will call; I met Grace. But "Hope you are well"."""
    classes, shapes = passage.classes, passage.shapes
    named = [
        (at, at + 1)
        for at in (match.start() for match in passage.matches(_GIVEN_NAME))
        if shapes[at] == _CAPITALISED
        and (
            classes[at + 1] in _AFTER_A_SUBJECT
            or (classes[at + 1] == WordClass.COMMA and classes[at + 2] != WordClass.GOOD_NOUN)
            or (_is_capitalised(passage, at + 1) and not _in_title_case(passage, at))
            or not (classes[at - 1] in _OPENERS or _in_title_case(passage, at))
        )
    ]
    passage.mute(named, WordClass.NOUN)
    passage.settle(WordClass.GIVEN_NAME, WordClass.GOOD_NOUN)


def proper_name(passage: Passage) -> None:
    """Pleasant Hill; the Great Lakes; at LAX. A headline's capitals show nothing."""
    classes, shapes = passage.classes, passage.shapes
    if _CAPITALISED in shapes[1:]:
        capitalised = np.frombuffer(shapes, np.uint8) == _CAPITALISED
        felt = (capitalised & (passage.rows != PLAIN)).nonzero()[0].tolist()
        named = [
            (at, at + 1)
            for at in felt
            if classes[at - 1] not in _OPENERS
            and classes[at] in _CONTENT
            and _stands_as_a_name(passage, at)
            and not _in_title_case(passage, at)
        ]
        passage.mute(named, WordClass.NOUN)
    if _CAPITALS in shapes:
        places = passage.spans(_ACRONYM)
        acronyms = [(at, end) for at, end in places if shapes[at] == _CAPITALS != shapes[at - 1]]
        passage.mute(acronyms, WordClass.NOUN)


def speech_tag(passage: Passage) -> None:
    """In '"Here," cried the porter' nobody weeps."""
    tags: list[Span] = [
        (at, end)
        for at, end in passage.spans(_SPEECH_TAG)
        if passage.before(_SPEECH, at) or _SPEECH_FOLLOWS.match(passage.classes, at)
    ]
    passage.mute(tags, WordClass.VERB)
    passage.settle(WordClass.EXCLAIM, WordClass.BAD_VERB)


def _is_capitalised(passage: Passage, at: int) -> bool:
    return passage.shapes[at] == _CAPITALISED and passage.classes[at] in _CONTENT


def _stands_as_a_name(passage: Passage, at: int) -> bool:
    """A noun, or beside another capital, or after "the". In "so Happy" it is for stress."""
    previous = passage.classes[at - 1]
    if previous in _BEFORE_STRESS or passage.classes[at - 2] == WordClass.HASH:
        return False
    return (
        previous in _BEFORE_A_NAME
        or passage.classes[at] in _NOUNS
        or _is_capitalised(passage, at + 1)
        or _is_capitalised(passage, at - 1)
    )


def _in_title_case(passage: Passage, at: int) -> bool:
    """Whether the sentence is like a headline: capitals, and no word of substance without one."""
    start, _ = passage.before(_REST_OF_SENTENCE, at) or (at, at)
    rest: re.Match[bytes] = _REST_OF_SENTENCE.match(passage.classes, at)  # type: ignore[assignment]
    words = zip(
        passage.classes[start : rest.end()], passage.shapes[start : rest.end()], strict=True
    )
    lower = sum(shape == _LOWER and kind in _ORDINARY for kind, shape in words)
    return lower == 0 and passage.shapes[start : rest.end()].count(_LOWER) * 2 < rest.end() - start


_ORDINARY = members("CONTENT") - members("NUMBER UNKNOWN")
