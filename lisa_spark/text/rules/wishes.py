"""What is wished for, needed or expected is not praise for what is there."""

from lisa_spark.text.classes import WordClass, pattern
from lisa_spark.text.passage import Passage

UNREAL, MILD = 0.5, 0.7

_PRAISE = pattern("[GOOD CURE]")
_WARNING = pattern(
    "(ADVISE) [DETERMINER SUBJECT PRONOUN TO FILLER DEGREE HELPER]{0,4} [BAD_VERB NOT]"
)
_WISH = pattern("WISH ([^CLAUSE_END NOT]{1,8})")
_WISHED = pattern("(WISHED)")
_CLAUSE = pattern("([^CLAUSE_END]{0,8})")  # leftwards
_NEED = pattern("NEED ([LIGHT DETERMINER PLAIN]{0,4} [GOOD CURE] (?:[AND OR]? DEGREE? GOOD){0,2})")
_NEEDS_MORE = pattern("(NEED) [ARTICLE TO BE DEGREE]{0,3} (?:COMPARATIVE | MORE [THING ADJECTIVE])")
_ROOM_FOR_BETTER = pattern(
    "SHOULD [DEGREE FILLER ARTICLE]{0,3} (GOOD_COMPARATIVE | (?<=MORE) GOOD_ADJECTIVE)"
)
_COUNTERFACTUAL = pattern(
    "WOULD FILLER? AUXILIARY (?!ARTICLE) ([LIGHT VERB]{0,4} GOOD [^CLAUSE_END NOT]{0,6})"
)
_EXPECTATION = pattern("EXPECT ([^SENTENCE_END BUT]{1,15})")
_BARE_NOT = pattern("(NOT) [FILLER DEGREE]{0,2} [FULL_STOP EXCLAMATION COMMA EDGE]")
# Leftwards from a bare "not": a few small words, a break, and then what is taken back
_TAKEN_BACK = pattern(
    """(?: [SUBJECT PRONOUN HELPER THINK FILLER DEGREE ADVERB COMMA NOT]{0,5} QUESTION
         | [SUBJECT PRONOUN HELPER FILLER DEGREE ADVERB BAD_ADJECTIVE COMMA]{0,5} BUT COMMA?
         | HELPER PRONOUN [FILLER BAD_ADJECTIVE COMMA]{0,2} FULL_STOP
         | [FILLER BUT]? FULL_STOP (?=[^SENTENCE_END]* EXPECT) )
    ([^SENTENCE_END BUT]+)"""
)
_WOULD_I = pattern("[WOULD CAN] SUBJECT [^FELT]* QUESTION")


def warning(passage: Passage) -> None:
    """I recommend that you avoid it."""
    passage.complain(passage.spans(_WARNING), MILD)
    passage.reclassify(passage.spans(_WARNING), WordClass.FILLER)
    passage.settle(WordClass.ADVISE, WordClass.GOOD_VERB)


def wish(passage: Passage) -> None:
    """If only it were reliable; it could have been fun."""
    passage.deny(passage.within(passage.spans(_WISH), _PRAISE))


def wished_for(passage: Passage) -> None:
    """A smile would have been nice; a map would help."""
    passage.deny(passage.within(passage.spans_before(_WISHED, _CLAUSE), _PRAISE))
    passage.complain(passage.spans(_WISHED), MILD)


def need(passage: Passage) -> None:
    """It needs friendlier staff; it could use more salt."""
    passage.deny(passage.within(passage.spans(_NEED), _PRAISE))
    passage.complain(passage.spans(_NEEDS_MORE), MILD)


def room_for_better(passage: Passage) -> None:
    """It could be cleaner; they should be more polite. "Nothing could be finer" is praise."""
    passage.negate(passage.spans(_ROOM_FOR_BETTER))


def counterfactual(passage: Passage) -> None:
    """We would have enjoyed it."""
    passage.deny(passage.within(passage.spans(_COUNTERFACTUAL), _PRAISE))


def expectation(passage: Passage) -> None:
    """What was expected or promised says little of what came."""
    passage.scale(passage.spans(_EXPECTATION), UNREAL)


def taken_back(passage: Passage) -> None:
    """It looked tasty, but it was not. Was it worth it? No. Would I return? Never."""
    denials = [(at, passage.before(_TAKEN_BACK, at)) for at, _ in passage.spans(_BARE_NOT)]
    said = [(at, span) for span, at in {span: at for at, span in denials if span}.items()]
    passage.negate([span for _, span in said])
    passage.complain(
        [(at, at + 1) for at, span in said if _WOULD_I.match(passage.classes, span[0], at)]
    )
