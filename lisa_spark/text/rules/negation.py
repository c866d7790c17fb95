"""Saying that something is not so."""

from lisa_spark.text.classes import WordClass, pattern
from lisa_spark.text.passage import Passage

SUPERLATIVE, MILD = 1.3, 0.4

# A list of single words is negated as a whole if it ends in "or": not clean, quiet or safe.
_LIST = "(?: (?:COMMA CONTENT){0,5} COMMA? OR [LIGHT DETERMINER]{0,3} CONTENT )"
# The scope runs over a few plain words to the first run of feeling. A preposition or a "this"
# after a word of substance starts what is taken as given: no issues with this fine kettle.
_NEGATION = pattern(
    f"""NOT (?<!HASH NOT(?=PLAIN)) (
        [LIGHT DETERMINER PREPOSITION SUBJECT HASH]{{0,8}}+
        (?: PLAIN [LIGHT]{{0,4}}+ (?:SUBJECT (?=[WOULD CAN]) LIGHT{{1,3}}+)? ){{0,3}}
        (?: FELT (?:[DEGREE ARTICLE]{{0,2}} FELT){{0,2}} (?:OF GOOD_NOUN)?
            (?:AND DEGREE? GOOD_ADJECTIVE (?=CLAUSE_END))? )?
        {_LIST}?
    )"""
)
_LATE_NOT = pattern("LATE_NOT")
_VERB_BEFORE = pattern(  # leftwards: the verb, and French's "ne"
    """(?:[PRONOUN SUBJECT FILLER DEGREE ADVERB] | THING [ARTICLE DETERMINER]){0,4}
    ((?:[GOOD_VERB BAD_VERB CURE SPOIL] | FELT (?=[SUBJECT NOT])) (?:PRONOUN{0,2} NOT)?)"""
)
_NOTHING_HAPPENS = pattern("(NOT) FILLER? VERB (?![LIGHT DETERMINER PLAIN]{0,4} FELT)")
_ABSENCE = pattern(
    f"""WITHOUT (
        [ARTICLE DETERMINER DEGREE FILLER BE OF]{{0,4}}+ [PLAIN]{{0,2}}
        (?:FELT{{1,2}} (?:AND GOOD_NOUN)?)? {_LIST}?
    )"""
)
_FREE = pattern("FREE")
_FREED = pattern("([BAD_NOUN BAD_VERB BURDEN])")
_DIFFICULTY = pattern("(HARD) (?:PREPOSITION PRONOUN)? TO LIGHT{0,3} ([GOOD BAD])")
_BETTER = "[GOOD_COMPARATIVE BAD_COMPARATIVE] | MORE [GOOD_ADJECTIVE BAD_ADJECTIVE]"
_NEGATED_COMPARATIVE = pattern(
    f"""NOT [LIGHT SUBJECT]{{0,4}}? (?:[VERB GOOD_VERB] [LIGHT PREPOSITION]{{0,3}}?)?
    ({_BETTER} | [GOOD_VERB BAD_VERB COURTESY] [LIGHT DETERMINER THING]{{0,4}}? [MORE ENOUGH])"""
)
_POSSIBLE = pattern("(FILLER? [CAN WOULD])")
_EVER = pattern("NOT (?:FILLER | AUXILIARY SUBJECT)? (?:BE | VERB ARTICLE | AUXILIARY ARTICLE)")
_PERFECT = pattern("(FILLER? AUXILIARY)")
_FIND = pattern("NOT VERB ARTICLE")


def negated_comparative(passage: Passage) -> None:
    """Couldn't have been easier; won't find a kinder host; can't thank them enough.

    These say that nothing passes the thing. "It is not better" and "no easier" are plain negations.
    """
    found = [
        match
        for match in passage.matches(_NEGATED_COMPARATIVE)
        if passage.before(_POSSIBLE, match.start())
        or _FIND.match(passage.classes, match.start())
        or (passage.before(_PERFECT, match.start()) and _EVER.match(passage.classes, match.start()))
    ]
    spans = [match.span(1) for match in found]
    passage.reclassify([(match.start(), match.start() + 1) for match in found], WordClass.FILLER)
    passage.scale(spans, SUPERLATIVE)


def negation_after_verb(passage: Passage) -> None:
    """J'aime pas ça; das gefällt mir nicht. With no such verb, the word negates what follows."""
    for match in list(passage.matches(_LATE_NOT)):
        if verb := passage.before(_VERB_BEFORE, match.start()):
            passage.deny([(verb[1] - 1, verb[1])])
            passage.reclassify([(verb[0], verb[1] - 1), match.span()], WordClass.FILLER)
    passage.settle(WordClass.LATE_NOT, WordClass.NOT)


def negation(passage: Passage) -> None:
    """Not good; never a dull moment; I don't think that it is wise."""
    passage.negate(passage.spans(_NEGATION))


def nothing_happens(passage: Passage) -> None:
    """It does not print; they never rang. Saying so is a mild complaint."""
    found = passage.spans(_NOTHING_HAPPENS)
    passage.blame(found)
    passage.scale(found, MILD)


def absence(passage: Passage) -> None:
    """Without charm; lacks any wit; less painful."""
    passage.negate(passage.spans(_ABSENCE))


def free_of(passage: Passage) -> None:
    """Stress-free."""
    passage.negate(passage.spans_before(_FREE, _FREED))


def difficulty(passage: Passage) -> None:
    """Hard to enjoy; impossible to dislike. In "hard to use" the difficulty is all there is."""
    found = list(passage.matches(_DIFFICULTY))
    passage.mute([match.span(1) for match in found])
    passage.negate([match.span(2) for match in found])
