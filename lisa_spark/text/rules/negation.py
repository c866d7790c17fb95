"""Saying that something is not so."""

from lisa_spark.text.classes import WordClass, pattern
from lisa_spark.text.passage import Passage

SUPERLATIVE, MILD = 1.3, 0.4

# A negator's scope has four parts, each of which may be empty.
# 1. Small words: not [think that it is very] wise. A closing hashtag is a remark of its own.
_SMALL_WORDS = """
    (?: [LIGHT DETERMINER PREPOSITION SUBJECT] | TERRIBLY (?=CONTENT) ){0,8}+
    (?: HASH (?!FELT [HASH EDGE]) )?"""
# 2. A few plain words: not a [film I would] praise. A preposition, a "this" or an "it is" after one
#    starts what is taken as given: no refund for this awful mess.
_PLAIN_WORDS = "(?: PLAIN (?:(?!PRONOUN BE) LIGHT){0,4}+ (?:SUBJECT [WOULD CAN] LIGHT?)? ){0,3}"
# 3. Words of feeling, all on one side
_FEELING = """
    (?: GOOD (?:[DEGREE ARTICLE OF]{0,2} GOOD){0,2} (?:AND DEGREE? GOOD (?=CLAUSE_END))?
      | BAD (?:[DEGREE ARTICLE]{0,2} BAD){0,2}
      | FELT )?"""
# 4. The rest of a list that ends in "or": not clean[, quiet or safe]
_LIST = "(?: (?:COMMA CONTENT){0,5} COMMA? OR [LIGHT DETERMINER]{0,3} CONTENT )?"
_NOT_A_TAG = "(?<!HASH NOT(?=PLAIN))"  # as #nofilter is
_NEGATION = pattern(f"NOT {_NOT_A_TAG} ({_SMALL_WORDS} {_PLAIN_WORDS} {_FEELING} {_LIST})")

_NOTHING_HAPPENS = pattern(
    """(NOT) (?: FILLER? VERB | (?<=[AUXILIARY BE BUT AND COMMA PREPOSITION] NOT) [NOUN ASSET] )
    (?![LIGHT DETERMINER PLAIN]{0,4}+ FELT)"""
)
_LATE_NOT = pattern("LATE_NOT")
_VERB_BEFORE = pattern(  # leftwards: the verb, and French's "ne"
    """(?:[PRONOUN SUBJECT FILLER DEGREE ADVERB] | THING? [ARTICLE DETERMINER]){0,4}
    ((?:[GOOD_VERB BAD_VERB CURE SPOIL] | FELT (?=[SUBJECT NOT])) (?:PRONOUN{0,2} NOT)?)"""
)
_ABSENCE = pattern(
    f"""WITHOUT (
        [ARTICLE DETERMINER DEGREE FILLER BE OF]{{0,4}}+ [PLAIN]{{0,2}}
        (?:FELT{{1,2}} (?:AND GOOD_NOUN)?)? {_LIST}
    )"""
)
_FREE = pattern("FREE")
_FREED = pattern("([BAD_NOUN BAD_VERB BURDEN])")  # leftwards
_DIFFICULTY = pattern("(HARD) (?:PREPOSITION PRONOUN)? TO LIGHT{0,3} ([GOOD BAD])")
_NEGATED_COMPARATIVE = pattern(
    """NOT [LIGHT SUBJECT]{0,4}? (?:[VERB GOOD_VERB GONE] [LIGHT PREPOSITION]{0,3}?)?
    ( [GOOD_COMPARATIVE BAD_COMPARATIVE] | MORE [GOOD BAD]
    | [GOOD_VERB GOOD_NOUN BAD_VERB COURTESY] [LIGHT DETERMINER THING]{0,4}? [MORE ENOUGH]
      (?![GOOD THING]) )"""
)
_POSSIBLE = pattern("(FILLER? [CAN WOULD])")  # leftwards
_PERFECT = pattern("(FILLER? AUXILIARY)")  # leftwards
_EVER = pattern("NOT (?:FILLER | AUXILIARY SUBJECT)? (?:BE | [VERB AUXILIARY] ARTICLE)")
_NONE_BETTER = pattern("NOT (?:VERB ARTICLE | [GOOD_COMPARATIVE BAD_COMPARATIVE] THING)")


def negated_comparative(passage: Passage) -> None:
    """Couldn't have been easier; won't find a kinder host; can't thank them enough.

    These say that nothing passes the thing. "It is not better" and "no easier" are plain negations.
    """
    found = [
        m for m in passage.matches(_NEGATED_COMPARATIVE) if _is_unsurpassed(passage, m.start())
    ]
    passage.reclassify([(match.start(), match.start() + 1) for match in found], WordClass.FILLER)
    passage.scale([match.span(1) for match in found], SUPERLATIVE)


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
    """It does not print; they never rang; it has no lid. Saying so is a mild complaint."""
    passage.complain(passage.spans(_NOTHING_HAPPENS), MILD)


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


def _is_unsurpassed(passage: Passage, at: int) -> bool:
    return bool(
        passage.before(_POSSIBLE, at)
        or _NONE_BETTER.match(passage.classes, at)
        or (passage.before(_PERFECT, at) and _EVER.match(passage.classes, at))
    )
