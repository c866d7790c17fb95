"""What is wished for, needed or expected is not praise for what is there."""

from lisa_spark.text.classes import WordClass, pattern
from lisa_spark.text.passage import Passage

UNREAL = 0.3

_PRAISE = pattern("[GOOD CURE]")
_WISH = pattern("WISH ([^CLAUSE_END NOT]{1,12})")
_NEED = pattern("NEED ([LIGHT DETERMINER PLAIN]{0,5} [GOOD CURE] (?:[AND OR]? DEGREE? GOOD){0,2})")
_COUNTERFACTUAL = pattern(
    "WOULD FILLER? AUXILIARY (?!ARTICLE) ([LIGHT VERB]{0,4} GOOD [^CLAUSE_END NOT]{0,6})"
)
_EXPECTATION = pattern(
    "EXPECT ([^SENTENCE_END BUT]{1,15}+) (BUT [SUBJECT PRONOUN HELPER ADVERB FILLER]{0,4} NOT)?"
)
_ELLIPSIS = pattern("[FILLER DEGREE]{0,2} CLAUSE_END")
_ANSWERED_NO = pattern(
    """QUESTION [SUBJECT HELPER THINK FILLER DEGREE ADVERB COMMA]{0,3}
    NOT [FILLER DEGREE]{0,2} CLAUSE_END"""
)
_QUESTION = pattern("([^SENTENCE_END]+)")  # leftwards
_WARNING = pattern(
    "(ADVISE) [DETERMINER SUBJECT PRONOUN TO FILLER DEGREE HELPER NOUN]{0,4} [BAD_VERB NOT]"
)


def warning(passage: Passage) -> None:
    """I recommend that you avoid it."""
    passage.mute(passage.spans(_WARNING))
    passage.settle(WordClass.ADVISE, WordClass.GOOD_VERB)


def wish(passage: Passage) -> None:
    """If only it were reliable; it could have been fun."""
    passage.deny(passage.within(passage.spans(_WISH), _PRAISE))


def need(passage: Passage) -> None:
    """It needs friendlier staff; you have to improve."""
    passage.deny(passage.within(passage.spans(_NEED), _PRAISE))


def counterfactual(passage: Passage) -> None:
    """A smile would have been nice."""
    passage.deny(passage.within(passage.spans(_COUNTERFACTUAL), _PRAISE))


def unmet_expectation(passage: Passage) -> None:
    """What was expected says little, and is negated by "but it was not"."""
    found = list(passage.matches(_EXPECTATION))
    unmet = [m for m in found if m[2] and _ELLIPSIS.match(passage.classes, m.end())]
    passage.negate([match.span(1) for match in unmet])
    passage.weigh([match.span(1) for match in found if match not in unmet], UNREAL)


def answered_no(passage: Passage) -> None:
    """Would I go back? No."""
    passage.negate(passage.spans_before(_ANSWERED_NO, _QUESTION))
