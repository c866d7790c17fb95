"""A batch of tokens as the rules see it, and the few things that a rule can do to it."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, starmap

import numpy as np

from lisa_spark.text.classes import WordClass

Span = tuple[int, int]
Rule = Callable[["Passage"], None]

# The first rows of the table of scores: no feeling, and what rules can give a token
PLAIN, PRAISE, BLAME, COMPLAINT, EXCITEMENT = range(5)
GIVEN_ROWS: tuple[dict[str, float], ...] = (
    {},
    {"valence": 0.6, "positive": 0.6},
    {"valence": -0.6, "negative": 0.6},
    {"valence": -0.6, "negative": 0.6, "anger": 0.35, "sadness": 0.3},
    {"valence": 0.22, "positive": 0.22, "joy": 0.1, "arousal": 0.3},
)
_MANY_SPANS = 20
LOOK_BACK = 60  # tokens. With a bound, time stays linear in a text that has no full stop.


class Passage:
    """Texts end to end, each closed by an EDGE. Every array has an item for each token."""

    def __init__(self, classes: bytes, shapes: bytes, rows: np.ndarray) -> None:
        self.classes = bytearray(classes)
        self.shapes = shapes
        self.rows = rows  # of the table of scores
        self.gain = np.ones(len(rows))  # multiplies the token's scores
        self.weight = self.gain.copy()  # its say in the text's mean
        self.negated = np.zeros(len(rows), bool)
        self.acts: list[tuple[str, np.ndarray]] = []  # each rule's name, and the tokens it changed
        self._rule = ""

    def apply(self, rules: Iterable[tuple[WordClass, Rule]]) -> "Passage":
        """Run each rule in turn, if the class that triggers it is present."""
        for trigger, rule in rules:
            if trigger in self.classes:
                self._rule = rule.__name__
                rule(self)
        return self

    # Finding

    def matches(self, pattern: re.Pattern[bytes]) -> Iterator[re.Match[bytes]]:
        return pattern.finditer(self.classes)

    def spans(self, pattern: re.Pattern[bytes]) -> list[Span]:
        """The span of the first group of each match."""
        return [match.span(1) for match in pattern.finditer(self.classes)]

    def before(self, pattern: re.Pattern[bytes], at: int) -> Span | None:
        """The span of the first group of a pattern that reads leftwards from token `at`."""
        match = pattern.match(self.classes[at - LOOK_BACK if at > LOOK_BACK else 0 : at][::-1])
        return match and (at - match.end(1), at - match.start(1))

    def spans_before(self, trigger: re.Pattern[bytes], pattern: re.Pattern[bytes]) -> list[Span]:
        found = [self.before(pattern, match.start()) for match in self.matches(trigger)]
        return list(filter(None, found))

    def spans_leftwards(self, pattern: re.Pattern[bytes]) -> list[Span]:
        """As `spans`, for a pattern that reads leftwards from its first class."""
        size, found = len(self.classes), pattern.finditer(self.classes[::-1])
        return [(size - end, size - start) for start, end in [match.span(1) for match in found]]

    def around(self, at: int, pattern: re.Pattern[bytes]) -> bytearray:
        """The classes that a pattern matches on the two sides of token `at`."""
        start, _ = self.before(pattern, at) or (at, at)
        after = pattern.match(self.classes, at + 1, at + 1 + LOOK_BACK)
        return self.classes[start : after.end() if after else at + 1]

    def within(self, spans: Iterable[Span], pattern: re.Pattern[bytes]) -> list[Span]:
        return [match.span() for span in spans for match in pattern.finditer(self.classes, *span)]

    def felt_in(self, *shapes: int) -> list[int]:
        """The positions of the words of feeling that are written in one of some shapes."""
        found: list[int] = []
        for shape in shapes:
            if shape in self.shapes:
                written = (np.frombuffer(self.shapes, np.uint8) == shape).nonzero()[0]
                found += written[self.rows[written].nonzero()].tolist()
        return found

    # Changing

    def scale(self, spans: list[Span], gain: float) -> None:
        if spans:
            self.gain[self._tokens(spans)] *= gain

    def weigh(self, spans: list[Span], weight: float) -> None:
        if spans:
            self.weight[self._tokens(spans)] *= weight

    def negate(self, spans: list[Span]) -> None:
        """Twice is not at all: "never fixed the bug" leaves the bug."""
        if spans:
            self.negated[self._tokens(spans)] ^= True

    def deny(self, spans: list[Span]) -> None:
        """Negate, whether or not an earlier rule has."""
        if spans:
            self.negated[self._tokens(spans)] = True

    def praise(self, spans: list[Span], gain: float = 1.0) -> None:
        self._judge(spans, PRAISE, gain)

    def blame(self, spans: list[Span], gain: float = 1.0) -> None:
        self._judge(spans, BLAME, gain)

    def complain(self, spans: list[Span], gain: float = 1.0) -> None:
        self._judge(spans, COMPLAINT, gain)

    def excite(self, spans: list[Span]) -> None:
        self._judge(spans, EXCITEMENT, 1.0)

    def mute(self, spans: list[Span], now: WordClass = WordClass.FILLER) -> None:
        """Take away the tokens' scores. Later rules see them as being of the class `now`."""
        if spans:
            self.rows[self._tokens(spans)] = PLAIN
            self.reclassify(spans, now)

    def reclassify(self, spans: list[Span], now: WordClass) -> None:
        for start, end in spans:
            self.classes[start:end] = bytes([now]) * (end - start)

    def settle(self, doubtful: WordClass, now: WordClass) -> None:
        """The tokens still of a class that a rule has looked into are ordinary ones after all."""
        self.classes = self.classes.replace(bytes([doubtful]), bytes([now]))

    def _judge(self, spans: list[Span], row: int, gain: float) -> None:
        if spans:
            tokens = self._tokens(spans)
            self.rows[tokens], self.gain[tokens] = row, gain

    def _tokens(self, spans: list[Span]) -> np.ndarray:
        tokens = _positions(spans)
        self.acts.append((self._rule, tokens))
        return tokens


def _positions(spans: list[Span]) -> np.ndarray:
    if len(spans) < _MANY_SPANS:  # NumPy's calls would take longer than their work
        return np.fromiter(chain.from_iterable(starmap(range, spans)), np.intp)
    starts, ends = np.fromiter(chain.from_iterable(spans), np.intp).reshape(-1, 2).T
    lengths = ends - starts
    return (ends - lengths.cumsum()).repeat(lengths) + np.arange(lengths.sum())
