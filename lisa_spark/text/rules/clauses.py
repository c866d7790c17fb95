"""Which part of a sentence is its point. No scope here passes the sentence's end."""

from lisa_spark.text.classes import WordClass, pattern
from lisa_spark.text.passage import Passage

EXCLAIMED, ASKED = 1.2, 0.7
BEFORE_BUT, AFTER_BUT = 0.3, 1.3
CONCEDED, SUPPOSED, COMPARED, POLITE = 0.4, 0.5, 0.4, 0.15

_EXCLAIMED = pattern("EXCLAMATION ([^SENTENCE_END]+)")  # leftwards
_GLAD = pattern(  # leftwards: a whole sentence, with some known word and nothing amiss
    """(EXCLAMATION) (?<!QUOTE EXCLAMATION) (?=[^SENTENCE_END]*? [NOUN VERB ADJECTIVE GOOD])
    [^SENTENCE_END BAD NOT HARD SPOIL TERRIBLY TOO WISH NEED]{3,}+ (?![^SENTENCE_END])"""
)
_ASKED = pattern("QUESTION ([^SENTENCE_END]+)")  # leftwards
_BESIDE_BUT = pattern("BUT ([^SENTENCE_END BUT]+)")  # either way
_CONCESSION = pattern("ALTHOUGH ([^CLAUSE_END] (?:(?!PRONOUN BE) [^CLAUSE_END SUBJECT])*)")
_CONDITION = pattern("IF ([^CLAUSE_END] (?:(?!PRONOUN BE) [^CLAUSE_END SUBJECT])*)")
_COMPARISON = pattern("THAN ([^CLAUSE_END AND]+)")
_LIKE = pattern("(LIKE)")
_BEFORE_A_VERB = pattern(  # leftwards
    "([FILLER DEGREE ADVERB]{0,2} (?:SUBJECT | TO | CAN | NOT FILLER? [AUXILIARY CAN WOULD]))"
)
_OPENER = pattern("(OPENER) (?!GOOD)")
_WORD = pattern("([^CLAUSE_END QUOTE AND ASIDE UNKNOWN FILLER])")  # leftwards
_COURTESY = pattern("(COURTESY)")
_COMPLAINT = pattern("[BAD NOT HARD SPOIL]")
_SIGN_OFF = pattern(
    "(?<=[^EDGE]{3} [FULL_STOP QUESTION]) COURTESY [FULL_STOP COMMA THING]{0,4} EDGE"
)
_TEXT = pattern("([^EDGE]*)")


def likeness(passage: Passage) -> None:
    """In "tastes like soap" nothing is liked. The word is a verb after a subject or a helper."""
    found = passage.spans(_LIKE)
    passage.mute([span for span in found if not passage.before(_BEFORE_A_VERB, span[0])])
    passage.settle(WordClass.LIKE, WordClass.GOOD_VERB)


def opener(passage: Passage) -> None:
    """The "well" of "Well, turn left" is no praise."""
    found = passage.spans(_OPENER)
    passage.mute([span for span in found if not passage.before(_WORD, span[0])])
    passage.settle(WordClass.OPENER, WordClass.GOOD_ADJECTIVE)


def exclamation(passage: Passage) -> None:
    """Lovely!"""
    passage.scale(passage.spans_leftwards(_EXCLAIMED), EXCLAIMED)


def excitement(passage: Passage) -> None:
    """Off to the coast tomorrow! With nothing amiss, an exclamation is mostly a glad one."""
    passage.excite(passage.spans_leftwards(_GLAD))


def question(passage: Passage) -> None:
    """Is it any good?"""
    passage.scale(passage.spans_leftwards(_ASKED), ASKED)


def contrast(passage: Passage) -> None:
    """The view was lovely but the bed was hard."""
    passage.weigh(passage.spans_leftwards(_BESIDE_BUT), BEFORE_BUT)
    passage.weigh(passage.spans(_BESIDE_BUT), AFTER_BUT)


def concession(passage: Passage) -> None:
    """Although the view was lovely; despite the rain."""
    passage.weigh(passage.spans(_CONCESSION), CONCEDED)


def condition(passage: Passage) -> None:
    """If you enjoy queues."""
    passage.weigh(passage.spans(_CONDITION), SUPPOSED)


def comparison(passage: Passage) -> None:
    """More tiring than funny."""
    passage.weigh(passage.spans(_COMPARISON), COMPARED)


def courtesy(passage: Passage) -> None:
    """The "thanks" of a complaint or of a sign-off is good manners, and no praise."""
    polite = [
        (at, end)
        for at, end in passage.spans(_COURTESY)
        if _SIGN_OFF.match(passage.classes, at) or _COMPLAINT.search(passage.around(at, _TEXT))
    ]
    passage.scale(polite, POLITE)
