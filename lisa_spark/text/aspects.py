"""How each named thing is spoken of: the feeling near a mention, within its clause above all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lisa_spark.errors import InputError, check_listed
from lisa_spark.text.classes import WordClass, mask
from lisa_spark.text.judging import Judged
from lisa_spark.text.means import says_of, sums
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.rules.clauses import comparison, concession
from lisa_spark.text.toning import Negation

REACH = 30  # tokens on each side
# A word's say falls by a factor of e with each unit of distance. Each token adds to the distance.
DISTANCES = {
    "THING FELT": 0.35,
    "PREPOSITION SUBJECT": 0.25,
    "COMMA AND OR": 0.85,
    "CONJUNCTION IF": 1.0,
    "BUT ALTHOUGH THAN": 0.5,
    "SENTENCE_END": 2.5,
}
OPPOSED, HINTED = 0.3, 0.5  # the say and the strength of a word on the other side of a contrast
SMOOTHING = 0.04  # so that feeling which is all far away counts for little

_DISTANCE = np.sum([mask(names) * each for names, each in DISTANCES.items()], axis=0)
_ENDS = mask("SENTENCE_END")


class Mentions(NamedTuple):
    text: np.ndarray  # its position in the batch
    aspect: np.ndarray  # likewise among the aspects
    start: np.ndarray  # in characters
    end: np.ndarray


class Aspects:
    """Finds words and phrases in any case and inflection. Of two at one place, the longer."""

    def __init__(self, names: Iterable[str], vocabulary: Vocabulary) -> None:
        check_listed(names, "aspect")
        self.names = list(dict.fromkeys(names))
        if not self.names or not all(isinstance(n, str) and n.strip() for n in self.names):
            raise InputError(f"Name each aspect with a word or phrase, not {self.names!r}.")
        self._order = sorted(range(len(self.names)), key=lambda at: -len(self.names[at]))
        each = (f"({_inflected(self.names[at], vocabulary)})" for at in self._order)
        self._pattern = re.compile(rf"(?<!\w)(?:{'|'.join(each)})(?!\w)", re.IGNORECASE)

    def find(self, texts: Sequence[str]) -> Mentions:
        found = [
            (row, self._order[(match.lastindex or 1) - 1], *match.span())
            for row, text in enumerate(texts)
            for match in self._pattern.finditer(text)
        ]
        return Mentions(*np.array(found, np.int64).reshape(-1, 4).T)


def mention_means(judged: Judged, mentions: Mentions, negation: Negation) -> np.ndarray:
    """A row for each mention. Praise on the other side of a "but" hints at blame on this one."""
    own, after = _tokens_of(judged, mentions)
    rows, mention, edges = _within_reach(judged, mentions, own, after)
    at, own, after = judged.felt[rows], own[mention], after[mention]
    classes = np.frombuffer(judged.passage.classes, np.uint8)
    along = np.append(0, _DISTANCE[classes].cumsum())
    distance = np.maximum(along[own] - along[at + 1], along[at] - along[after]).clip(0)
    weights = np.exp(-distance.round(6))
    weights[(at >= own) & (at < after) & _is_whole(judged, mentions, mention, at)] = 0

    scores, sides, sentences = judged.scores[rows], _sides(judged), _ENDS[classes].cumsum()
    opposed = (sides[at] != sides[own]) & (sentences[at] == sentences[own])
    scores[opposed] = negation(scores[opposed]) * HINTED
    weights[opposed] *= OPPOSED
    says = (says_of(scores) * weights)[:, None]
    return sums(scores * says, edges) / (sums(says, edges) + SMOOTHING)


def _tokens_of(judged: Judged, mentions: Mentions) -> tuple[np.ndarray, np.ndarray]:
    """Each mention's first token, and the one after its last."""
    tokens, first = judged.tokens, judged.tokens.first
    assert tokens.start is not None and tokens.end is not None
    stride = int(max(tokens.end.max(), mentions.end.max(initial=0))) + 1
    offsets = np.arange(len(first) - 1).repeat(np.diff(first)) * stride
    own = (offsets + tokens.end).searchsorted(mentions.text * stride + mentions.start, "right")
    after = (offsets + tokens.start).searchsorted(mentions.text * stride + mentions.end)
    return np.minimum(own, first[mentions.text + 1] - 1), after


def _within_reach(
    judged: Judged, mentions: Mentions, own: np.ndarray, after: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A run of rows of `judged.scores` for each mention; each row's mention; the runs' edges."""
    first = judged.tokens.first
    low = judged.felt.searchsorted(np.maximum(own - REACH, first[mentions.text]))
    high = judged.felt.searchsorted(np.minimum(after + REACH, first[mentions.text + 1]))
    edges = np.append(0, (high - low).cumsum())
    mention = np.arange(len(low)).repeat(high - low)
    return np.arange(edges[-1]) + (low - edges[:-1])[mention], mention, edges


def _is_whole(
    judged: Judged, mentions: Mentions, mention: np.ndarray, at: np.ndarray
) -> np.ndarray:
    """A thing's own name says nothing of it, but a longer phrase that holds the name may."""
    start, end = judged.tokens.start, judged.tokens.end
    assert start is not None and end is not None
    return (start[at] >= mentions.start[mention]) & (end[at] <= mentions.end[mention])


def _sides(judged: Judged) -> np.ndarray:
    """By token: a flag that changes wherever one thing is set against another."""
    passage = judged.passage
    sides = (np.frombuffer(passage.classes, np.uint8) == WordClass.BUT).cumsum() % 2 == 1
    for rule, tokens in passage.acts:
        if rule in (concession.__name__, comparison.__name__):
            sides[tokens] ^= True
    return sides


def _inflected(name: str, vocabulary: Vocabulary) -> str:
    words = re.split(r"[\s-]+", name.strip())
    forms = ("|".join(map(re.escape, dict.fromkeys(_forms(word, vocabulary)))) for word in words)
    return r"[\s-]+".join(f"(?:{each})" for each in forms)


def _forms(word: str, vocabulary: Vocabulary) -> Iterator[str]:
    yield from (word, f"{word}s", word.replace("'", "’"))
    if vocabulary.inflect:
        yield from vocabulary.inflect(word.lower(), "n")
    if form := vocabulary.id(word.lower()):
        base = vocabulary.forms.spelling(int(vocabulary.base[form]))
        pos = vocabulary.pos[form] or None
        for each in vocabulary.forms_of([word.lower(), base], pos)[0].tolist():
            yield vocabulary.forms.spelling(each)
