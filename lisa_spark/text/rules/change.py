"""A rise, a fall or an end takes its sign from what moved."""

import re

from lisa_spark.text.classes import WordClass, members, pattern
from lisa_spark.text.passage import Passage, Span

RELIEF = 0.6

_RISE, _FALL, _CURE, _SPOIL = map(pattern, ("RISE", "FALL", "CURE", "SPOIL"))
_GONE = pattern("GONE (?![NUMBER ARTICLE NOUN ADJECTIVE BAD])")
_MOVES = "[ASSET BURDEN GOOD_NOUN BAD_NOUN]"
# Of "sales costs" the last word is what moved.
_OBJECT = pattern(
    f"""[RISE FALL] (?:[PREPOSITION OF] (?![NUMBER ARTICLE]))? [ARTICLE DETERMINER PRONOUN]?
    [NOUN ADJECTIVE UNKNOWN]{{0,2}} {_MOVES}? ({_MOVES})"""
)
_FELT_SUBJECT = pattern("(?!PRONOUN) [LIGHT NOT]{0,4} ([GOOD_NOUN BAD_NOUN])")  # leftwards
_QUANTITY_SUBJECT = pattern("[^SENTENCE_END BUT ASSET BURDEN SUBJECT]{0,25}+ ([ASSET BURDEN])")
_BASELINE = pattern(
    "(BASELINE) [ARTICLE ADJECTIVE NOUN UNKNOWN]{0,3} ([ASSET BURDEN]) (?=[OF NUMBER])"
)
_FIGURE = pattern("[^SENTENCE_END ASSET BURDEN]{0,25}+ ([ASSET BURDEN])")  # leftwards
_WELCOME = members("ASSET GOOD_NOUN")
_THING = (
    "[ARTICLE DETERMINER PRONOUN OF DEGREE FILLER PREPOSITION]{0,3} [NOUN UNKNOWN ADJECTIVE]{0,2}"
)
_CURED = pattern(f"CURE {_THING} ([BAD BURDEN TERRIBLY]{{1,3}} (?:AND NOUN? BAD_NOUN)?)")
_SPOILT = pattern(f"SPOIL {_THING} ([GOOD ASSET TERRIBLY]{{1,3}})")
_ENDED = "[LIGHT NOT NOUN]{0,4}?"
_BAD_SUBJECT = pattern(f"{_ENDED} ([BAD_NOUN BAD_VERB BURDEN] BAD{{0,2}})")  # leftwards
_GOOD_SUBJECT = pattern("[LIGHT NOT]{0,4} (GOOD_NOUN GOOD?)")  # leftwards


def turnaround(passage: Passage) -> None:
    """A profit, compared with a loss; a loss, down from a profit. The earlier figure is past."""
    for match in list(passage.matches(_BASELINE)):
        now = passage.before(_FIGURE, match.start())
        if now and passage.classes[now[0]] != passage.classes[match.start(2)]:
            judge = passage.praise if passage.classes[now[0]] == WordClass.ASSET else passage.blame
            passage.mute([(now[1], match.end())], WordClass.NOUN)
            judge([match.span(1)])
    passage.settle(WordClass.BASELINE, WordClass.PREPOSITION)


def rise(passage: Passage) -> None:
    """Sales rose; soaring costs; a rise in crime."""
    welcome, unwelcome, _ = _movements(passage, _RISE)
    passage.praise(welcome)
    passage.blame(unwelcome)


def fall(passage: Passage) -> None:
    """Profit fell; losses narrowed; lower prices. The thing itself no longer counts."""
    welcome, unwelcome, moved = _movements(passage, _FALL)
    passage.mute(moved, WordClass.NOUN)
    passage.blame(welcome)
    passage.praise(unwelcome)


def cure(passage: Passage) -> None:
    """It fixes the crashes; the fault was repaired."""
    found = [_acted_on(passage, m.start(), _CURED, _BAD_SUBJECT) for m in passage.matches(_CURE)]
    _remove(passage, _CURE, found)


def loss(passage: Passage) -> None:
    """It killed my enthusiasm; all hope was lost."""
    found = [_acted_on(passage, m.start(), _SPOILT, _GOOD_SUBJECT) for m in passage.matches(_SPOIL)]
    passage.deny(list(filter(None, found)))


def ending(passage: Passage) -> None:
    """The pain has gone; it took the ache away; the magic faded."""
    found = [
        passage.before(_BAD_SUBJECT, match.start()) or passage.before(_GOOD_SUBJECT, match.start())
        for match in passage.matches(_GONE)
    ]
    _remove(passage, _GONE, found)


def _movements(
    passage: Passage, direction: re.Pattern[bytes]
) -> tuple[list[Span], list[Span], list[Span]]:
    """The words that move a good thing, those that move a bad one, and the things."""
    good: list[Span] = []
    bad: list[Span] = []
    things = []
    for match in passage.matches(direction):
        at = match.start()
        thing = _acted_on(passage, at, _OBJECT, _FELT_SUBJECT)
        if thing := thing or passage.before(_QUANTITY_SUBJECT, at):
            (good if passage.classes[thing[0]] in _WELCOME else bad).append(match.span())
            things.append(thing)
    return good, bad, things


def _acted_on(
    passage: Passage, at: int, objects: re.Pattern[bytes], subjects: re.Pattern[bytes]
) -> Span | None:
    match = objects.match(passage.classes, at)
    return match.span(1) if match else passage.before(subjects, at)


def _remove(passage: Passage, verbs: re.Pattern[bytes], things: list[Span | None]) -> None:
    """Negate each verb's thing, unless the verb is negated: "never fixed the bug" leaves it."""
    pairs = [
        (m.start(), span) for m, span in zip(passage.matches(verbs), things, strict=True) if span
    ]
    removed = [(at, span) for at, span in pairs if not passage.negated[at]]
    passage.deny([span for _, span in removed])
    passage.praise([(at, at + 1) for at, span in removed if _is_bad(passage, span)], RELIEF)
    passage.negate([span for at, span in pairs if passage.negated[at] and passage.negated[span[0]]])


def _is_bad(passage: Passage, thing: Span) -> bool:
    return passage.classes[thing[1] - 1] not in _WELCOME
