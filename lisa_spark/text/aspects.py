"""How each named thing is spoken of: the feeling near a mention, within its clause above all."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lisa_spark.errors import InputError, check_listed
from lisa_spark.text.classes import mask
from lisa_spark.text.judging import Judged
from lisa_spark.text.reading.vocabulary import Vocabulary

REACH = 30  # tokens on each side
# A word's say falls by a factor of e with each unit of distance. Each token adds to the distance.
DISTANCES = {
    "CONTENT": 0.15,
    "PREPOSITION": 0.2,
    "COMMA AND OR": 0.5,
    "CONJUNCTION IF THAN": 0.6,
    "BUT ALTHOUGH": 2.0,
    "SENTENCE_END": 2.5,
}
PLAIN_TOKENS = 1.0  # what dilutes a mention's mean, as a text's tokens dilute the text's

_DISTANCE = np.sum([mask(names) * each for names, each in DISTANCES.items()], axis=0)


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


def nearby(judged: Judged, mentions: Mentions) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows of `judged.scores` near each mention, their weights, and the edges of each run."""
    tokens, first = judged.tokens, judged.tokens.first
    assert tokens.start is not None and tokens.end is not None
    stride = int(max(tokens.end.max(), mentions.end.max(initial=0))) + 1
    offset = np.arange(len(first) - 1).repeat(np.diff(first)) * stride
    starts, ends = offset + tokens.start, offset + tokens.end
    own = ends.searchsorted(mentions.text * stride + mentions.start, "right")
    after = starts.searchsorted(mentions.text * stride + mentions.end)
    low = judged.felt.searchsorted(np.maximum(own - REACH, first[mentions.text]))
    high = judged.felt.searchsorted(np.minimum(after + REACH, first[mentions.text + 1]))

    edges = np.append(0, (high - low).cumsum())
    mention = np.arange(len(low)).repeat(high - low)
    rows = np.arange(edges[-1]) + (low - edges[:-1])[mention]
    at = judged.felt[rows]
    along = np.append(0, _DISTANCE[np.frombuffer(judged.passage.classes, np.uint8)].cumsum())
    distance = np.maximum(along[own[mention]] - along[at + 1], along[at] - along[after[mention]])
    weights = np.exp(-distance.clip(0).round(6))
    # The thing's own name says nothing of it, but a longer phrase that holds the name may.
    base = mentions.text[mention] * stride
    weights[
        (starts[at] >= base + mentions.start[mention]) & (ends[at] <= base + mentions.end[mention])
    ] = 0
    return rows, weights, edges


def _inflected(name: str, vocabulary: Vocabulary) -> str:
    words = re.split(r"[\s-]+", name.strip())
    forms = ("|".join(map(re.escape, dict.fromkeys(_forms(word, vocabulary)))) for word in words)
    return r"[\s-]+".join(f"(?:{each})" for each in forms)


def _forms(word: str, vocabulary: Vocabulary) -> Iterator[str]:
    yield from (word, f"{word}s", word.replace("'", "’"))
    if form := vocabulary.id(word.lower()):
        base = vocabulary.forms.spelling(int(vocabulary.base[form]))
        pos = vocabulary.pos[form] or None
        for each in vocabulary.forms_of([word.lower(), base], pos)[0].tolist():
            yield vocabulary.forms.spelling(each)
