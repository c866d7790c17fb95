"""The rules of running text. They know classes of words, and never the words themselves.

A rule is a function that finds spans of a `Passage` and changes them. Its name is what
explanations show. To add one, write it and list it below with the class that triggers it.
"""

from lisa_spark.text.classes import WordClass as C
from lisa_spark.text.passage import Rule
from lisa_spark.text.rules import change, clauses, degree, names, negation, wishes

RULES: tuple[tuple[C, Rule], ...] = (
    # Words that do not mean what they seem to. Later rules no longer see them as feeling.
    (C.TITLE, names.title),
    (C.GIVEN_NAME, names.given_name),
    (C.GREAT, degree.praise_as_intensifier),
    (C.STUPID, degree.blame_as_intensifier),
    (C.HYPERBOLE, degree.hyperbole),
    (C.LIKE, clauses.likeness),
    (C.OPENER, clauses.opener),
    (C.EDGE, names.proper_name),
    (C.EXCLAIM, names.speech_tag),
    (C.ADVISE, wishes.warning),
    (C.TERRIBLY, degree.word_as_intensifier),
    (C.TOO, degree.excess),
    # What is denied, wished for or over
    (C.LATE_NOT, negation.negation_after_verb),
    (C.NOT, negation.negated_comparative),
    (C.BASELINE, change.turnaround),
    (C.RISE, change.rise),
    (C.FALL, change.fall),
    (C.NOT, negation.negation),
    (C.NOT, negation.nothing_happens),
    (C.ENOUGH, degree.shortfall),
    (C.WITHOUT, negation.absence),
    (C.FREE, negation.free_of),
    (C.HARD, negation.difficulty),
    (C.CURE, change.cure),
    (C.SPOIL, change.loss),
    (C.GONE, change.ending),
    (C.WISH, wishes.wish),
    (C.WISHED, wishes.wished_for),
    (C.NEED, wishes.need),
    (C.SHOULD, wishes.room_for_better),
    (C.WOULD, wishes.counterfactual),
    (C.EXPECT, wishes.expectation),
    (C.NOT, wishes.taken_back),
    # How strongly it is said
    (C.EXTREMELY, degree.maximizer),
    (C.VERY, degree.intensifier),
    (C.FAIRLY, degree.moderator),
    (C.SLIGHTLY, degree.downtoner),
    (C.EDGE, degree.emphasis),
    (C.EXCLAMATION, clauses.exclamation),
    (C.EXCLAMATION, clauses.excitement),
    (C.QUESTION, clauses.question),
    # Which part is the point
    (C.BUT, clauses.contrast),
    (C.ALTHOUGH, clauses.concession),
    (C.IF, clauses.condition),
    (C.THAN, clauses.comparison),
    (C.COURTESY, clauses.courtesy),
)
