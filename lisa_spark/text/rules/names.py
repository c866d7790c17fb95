"""Names and titles carry no feeling."""

from lisa_spark.text.classes import WordClass, members, pattern
from lisa_spark.text.passage import Passage, Span
from lisa_spark.text.reading.tokens import Shape

_TITLE = pattern("TITLE (?=[CONTENT])")
_GIVEN_NAME = pattern("GIVEN_NAME")
_AFTER_A_SUBJECT = members("VERB GOOD_VERB BAD_VERB HELPER AND THINK ADVERB EXPECT NEED EXCLAIM")
_SPEECH_TAG = pattern("(EXCLAIM)")
_MARK = "[COMMA FULL_STOP EXCLAMATION QUESTION]"
_SPEECH = pattern(f"([SUBJECT THING]{{0,2}}) (?:QUOTE {_MARK} | {_MARK} QUOTE)")
_SPEECH_FOLLOWS = pattern("EXCLAIM COMMA QUOTE")
_LONGEST_HEADLINE = 30  # tokens
_ENDS = members("SENTENCE_END")
_ORDINARY = members("CONTENT") - members("NUMBER UNKNOWN")
_CONTENT = members("CONTENT")
_OPENERS = members("SENTENCE_END QUOTE HASH ASIDE")
_BEFORE_A_NAME = members("ARTICLE PREPOSITION OF TO")
_NOUNS = members("GOOD_NOUN BAD_NOUN")
_NOT_BEFORE_A_NAME = _OPENERS | members("DEGREE SUBJECT NOT BE")  # "so Happy" is for stress
_CAPITALISED, _CAPITALS, _LOWER = int(Shape.CAPITALISED), int(Shape.CAPITALS), int(Shape.LOWER)
_ACRONYM = pattern("(?<=PREPOSITION) [GOOD_ADJECTIVE BAD_ADJECTIVE] [CLAUSE_END PREPOSITION AND]")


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
    if shapes.find(_CAPITALISED, 1) > 0:
        named = [
            (at, at + 1)
            for at in passage.felt_in(_CAPITALISED)
            if classes[at - 1] not in _NOT_BEFORE_A_NAME
            and classes[at] in _CONTENT
            and _stands_as_a_name(passage, at)
            and not _in_title_case(passage, at)
        ]
        passage.mute(named, WordClass.NOUN)
    places = [at for at in passage.felt_in(_CAPITALS) if _ACRONYM.match(classes, at)]
    passage.mute([(at, at + 1) for at in places if shapes[at - 1] != _CAPITALS], WordClass.NOUN)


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
    """It is a noun, or is beside another capital, or follows "the" or "at"."""
    classes = passage.classes
    return classes[at - 2] != WordClass.HASH and (
        classes[at] in _NOUNS
        or classes[at - 1] in _BEFORE_A_NAME
        or _is_capitalised(passage, at + 1)
        or _is_capitalised(passage, at - 1)
    )


def _in_title_case(passage: Passage, at: int) -> bool:
    """Whether the sentence is like a headline: capitals, and no ordinary word without one."""
    classes, shapes, words, small = passage.classes, passage.shapes, 1, 0
    for step in (1, -1):
        for near in range(at + step, at + step * _LONGEST_HEADLINE, step):
            if classes[near] in _ENDS:  # at -1 is the last text's edge
                break
            if shapes[near] == _LOWER:
                if classes[near] in _ORDINARY:
                    return False
                small += 1
            words += 1
    return small * 2 < words
