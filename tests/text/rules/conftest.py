import numpy as np
import pytest

from lisa_spark.text.classes import WordClass
from lisa_spark.text.passage import BLAME, COMPLAINT, EXCITEMENT, PLAIN, PRAISE, Passage
from lisa_spark.text.reading.words import shape_of

# A toy language, so that the rules are tested with no lexicon and no tables
WORDS = {
    "NOUN": "room bed hill patel porter salt",
    "VERB": "print find came",
    "ADJECTIVE": "warm big",
    "GOOD_NOUN": "fun magic",
    "GOOD_VERB": "enjoy",
    "GOOD_ADJECTIVE": "good clean pleasant",
    "GOOD_COMPARATIVE": "easier",
    "BAD_NOUN": "pain waste issues",
    "BAD_VERB": "avoid",
    "BAD_ADJECTIVE": "bad lax",
    "HASH": "#",
    "FULL_STOP": ".",
    "EXCLAMATION": "!",
    "QUESTION": "?",
    "COMMA": ",",
    "QUOTE": '"',
    "ARTICLE": "a the",
    "DETERMINER": "this my",
    "SUBJECT": "i we",
    "PRONOUN": "it you",
    "PREPOSITION": "with at",
    "BE": "is was be been",
    "AUXILIARY": "does have",
    "CAN": "could",
    "NOT": "not no",
    "WISH": "if-only",
    "WISHED": "would-help",
    "SHOULD": "should-be",
    "EXPECT": "i-expected",
    "RISE": "rose",
    "FALL": "fell",
    "ASSET": "sales",
    "BURDEN": "costs",
    "CURE": "fixed",
    "SPOIL": "ruined",
    "COURTESY": "thanks",
    "ADVISE": "recommend",
    "TITLE": "miss",
    "GIVEN_NAME": "joy",
    "EXCLAIM": "cried",
    "OPENER": "well",
}
CLASSES = {word: WordClass[name] for name, words in WORDS.items() for word in words.split()}
GIVEN = {PLAIN: "muted", PRAISE: "praise", BLAME: "blame", COMPLAINT: "blame", EXCITEMENT: "glad"}
OWN = len(GIVEN)


@pytest.fixture
def changes():
    """What one rule does to a text, by word. Any other word is the name of its own class."""

    def apply(rule, text):
        words = text.split()
        classes = [CLASSES.get(word.lower()) or WordClass[word.upper()] for word in words]
        shapes = bytes([*map(shape_of, words), 0])
        passage = Passage(bytes([*classes, WordClass.EDGE]), shapes, np.full(len(shapes), OWN))
        rule(passage)
        found = {}
        for at, word in enumerate(words):
            effects = {
                GIVEN.get(passage.rows[at]),
                "negated" if passage.negated[at] else None,
            }
            if passage.rows[at] == OWN:
                effects |= {
                    {1: "stronger", -1: "weaker"}.get(np.sign(passage.gain[at] - 1)),
                    {1: "heavier", -1: "lighter"}.get(np.sign(passage.weight[at] - 1)),
                }
            # Scopes also run over small words, which have no scores to change.
            is_felt = classes[at].name.startswith(("GOOD_", "BAD_", "COURTESY"))
            if effects - {None} and (is_felt or passage.rows[at] != OWN):
                found[word] = " ".join(sorted(effects - {None}))
        return found

    return apply
