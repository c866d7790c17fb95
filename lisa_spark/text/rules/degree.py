"""How strongly a thing is said."""

import re
from itertools import compress

from lisa_spark.text.classes import WordClass, pattern
from lisa_spark.text.passage import Passage, Span
from lisa_spark.text.reading.tokens import Shape

EXTREMELY, VERY, FAIRLY, SLIGHTLY, EMPHASIS = 1.5, 1.25, 0.9, 0.65, 1.15

_GRADED = "(?=[DEGREE ARTICLE OF HASH]{0,3}+ ADJECTIVE? (FELT))"
_MAXIMIZER, _INTENSIFIER, _DOWNTONER = (
    pattern(f"{degree} (?: {_GRADED} | (?=CLAUSE_END) )")
    for degree in ("EXTREMELY", "VERY", "SLIGHTLY")
)
_MODERATOR = pattern("(FAIRLY) ([FELT ADJECTIVE ADVERB])")
_GRADED_BEFORE = pattern("[PRONOUN DEGREE DETERMINER ARTICLE NOUN]{0,3} (FELT)")  # leftwards
_AS_INTENSIFIER = pattern("(TERRIBLY) (?=[GOOD BAD NEED WISH HARD BURDEN])")
_GREAT = pattern(
    """(GREAT) (?=[BAD_NOUN BAD_VERB SPOIL BURDEN] (?![NOUN GOOD_NOUN CURE FALL])
    | BAD_ADJECTIVE [CLAUSE_END OF])"""
)
_STUPID = pattern(
    "(STUPID) (?=[GOOD_ADJECTIVE GOOD_NOUN] (?![NOUN UNKNOWN BAD_NOUN]) | GOOD_ADJECTIVE)"
)
_HYPERBOLE, _SENTENCE = pattern("(HYPERBOLE)"), pattern("([^SENTENCE_END]*)")
_PRAISE, _DOUBT = pattern("[GOOD_ADJECTIVE GOOD_VERB GOOD_NOUN]"), pattern("[BAD NOT BUT ALTHOUGH]")
_EXCESS = pattern(
    """(TOO) (?<!SUBJECT TOO) (?: MORE OF? ARTICLE? (GOOD?) | (GOOD)
    | [ADJECTIVE ADVERB NOUN VERB ASSET] )"""
)
_ENOUGH = pattern("(ENOUGH)")
_NOT_PLAIN = pattern("([ADJECTIVE ADVERB]? [BE FILLER AUXILIARY]{0,2} NOT)")  # leftwards
_DENIED = pattern("([BE ARTICLE FILLER AUXILIARY VERB]{0,2} [NOT WITHOUT])")  # leftwards
_EMPHATIC = int(Shape.CAPITALS), int(Shape.DRAWN_OUT)


def word_as_intensifier(passage: Passage) -> None:
    """Terribly kind; amazingly bad. Elsewhere such a word has its own scores."""
    passage.mute(passage.spans(_AS_INTENSIFIER), WordClass.EXTREMELY)


def praise_as_intensifier(passage: Passage) -> None:
    """A great disappointment; an incredible waste."""
    passage.mute(passage.spans(_GREAT), WordClass.VERY)
    passage.settle(WordClass.GREAT, WordClass.GOOD_ADJECTIVE)


def blame_as_intensifier(passage: Passage) -> None:
    """Stupid good; crazy talented."""
    passage.mute(passage.spans(_STUPID), WordClass.VERY)
    passage.settle(WordClass.STUPID, WordClass.BAD_ADJECTIVE)


def hyperbole(passage: Passage) -> None:
    """The graphics are insane, I love them; I'm dying, so funny. Amid praise, it is no blame."""
    found = passage.spans(_HYPERBOLE)
    around = [passage.around(at, _SENTENCE) for at, _ in found]
    meant_well = [_PRAISE.search(each) and not _DOUBT.search(each) for each in around]
    passage.mute(list(compress(found, meant_well)), WordClass.VERY)
    passage.settle(WordClass.HYPERBOLE, WordClass.BAD_ADJECTIVE)


def excess(passage: Passage) -> None:
    """Too warm and too much sugar are complaints. "Not too warm" is none."""
    found = [m for m in passage.matches(_EXCESS) if not passage.before(_DENIED, m.start())]
    passage.mute([m.span(m.lastindex or 1) for m in found if m[2] or m[3]], WordClass.ADJECTIVE)
    passage.complain([match.span(1) for match in found])


def shortfall(passage: Passage) -> None:
    """Not big enough."""
    short = [span for span in passage.spans(_ENOUGH) if passage.before(_NOT_PLAIN, span[0])]
    passage.praise(short)
    passage.deny(short)


def maximizer(passage: Passage) -> None:
    """Extremely rude; I enjoyed it immensely."""
    passage.scale(_graded(passage, _MAXIMIZER), EXTREMELY)


def intensifier(passage: Passage) -> None:
    """Very rude; such a mess."""
    passage.scale(_graded(passage, _INTENSIFIER), VERY)


def moderator(passage: Passage) -> None:
    """Pretty rude; fairly good. In "a pretty garden" the word keeps its scores."""
    found = list(passage.matches(_MODERATOR))
    passage.mute([match.span(1) for match in found])
    passage.scale([match.span(2) for match in found], FAIRLY)


def downtoner(passage: Passage) -> None:
    """Slightly rude; a bit of a mess."""
    passage.scale(_graded(passage, _DOWNTONER), SLIGHTLY)


def emphasis(passage: Passage) -> None:
    """GOOD; goooood."""
    passage.scale([(at, at + 1) for at in passage.felt_in(*_EMPHATIC)], EMPHASIS)


def _graded(passage: Passage, degree: re.Pattern[bytes]) -> list[Span]:
    """The word after each degree word or, at the end of a clause, the one before."""
    spans = [
        match.span(1) if match.lastindex else passage.before(_GRADED_BEFORE, match.start())
        for match in passage.matches(degree)
    ]
    return list(filter(None, spans))
