"""Which language a text is in, from the letters of its words.

A linear model over hashed letter n-grams gives each word a probability of being in each language,
and a text's words multiply theirs. tools/train_identifier.py makes the weights.
"""

import io
import re
from collections.abc import Sequence
from functools import cached_property
from importlib import resources
from itertools import chain
from typing import Any

import numpy as np

from lisa_spark.text.reading.cleaning import cleaned, needs_cleaning

UNDETERMINED = "und"
# The model's classes. Each of the last seven is a group of languages that we do not read.
CLASSES = ("eng", "spa", "fra", "deu", "ita", "por", *[UNDETERMINED] * 7)
BUCKETS, LONGEST_GRAM, STEP = 2**15, 4, 0.25  # a stored weight counts in STEPs

_READ = 1500  # characters
_STRAY = 0.008  # the chance of a word from another language, which bounds one word's say
_NAME, _GERMAN_NOUN = 0.35, 0.8  # the say of a word with a capital
_UNREAD_ODDS = 2.0  # log odds against the languages that we do not read
_NO_WORDS = re.compile(r"[@#]\w+|\bhttp\S*|\bwww\.\S+|\bRT\b|[:;=]-?[DPpOo]\b|\b[xX]D+\b")
_WORD = re.compile(r"\b[^\W\d_]+\b")
_DRAWN_OUT = re.compile(r"(\w)\1\1+")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7ff]")
_LETTER = 0.5  # the say of a letter of another script, which may have no spaces
_MULTIPLIER, _MIXER = np.uint32(16777619), np.uint32(2654435761)


class Identifier:
    """Its weights are read on first use, and travel with it when it is pickled."""

    def __getstate__(self) -> dict[str, Any]:
        return {"_weights": self._weights}

    def languages(self, texts: Sequence[str], english_odds: float | np.ndarray) -> list[str]:
        """Each text's code. It is `eng` unless another's log odds pass `english_odds`."""
        odds = self.log_likelihoods(texts)
        odds[:, 0] += english_odds
        odds[:, CLASSES.index(UNDETERMINED) :] -= _UNREAD_ODDS
        return [CLASSES[best] for best in odds.argmax(axis=1).tolist()]

    def log_likelihoods(self, texts: Sequence[str]) -> np.ndarray:
        """A row for each text, and a column for each of CLASSES."""
        says = [_words(text) for text in texts]
        words = list(chain.from_iterable(says))
        numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
        each = self._of_words(list(numbers))[[numbers[word] for word in words]]
        say = np.array([say for text in says for say in text.values()])
        say[(say == _NAME) & (each.argmax(axis=1) == CLASSES.index("deu"))] = _GERMAN_NOUN
        each *= say[:, None]
        starts = np.cumsum([0, *map(len, says)])[:-1]
        return np.add.reduceat(each, starts) if len(texts) else each

    def _of_words(self, words: list[str]) -> np.ndarray:
        buckets, starts = features(words)
        logits = np.add.reduceat(self._weights[buckets], starts, dtype=np.int32) * STEP
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        odds[[at for at, word in enumerate(words) if _OTHER_SCRIPT.match(word)]] = [
            code == UNDETERMINED for code in CLASSES
        ]
        return np.log(odds / odds.max(axis=1, keepdims=True) + _STRAY)

    @cached_property
    def _weights(self) -> np.ndarray:
        stored = resources.files("lisa_spark.text").joinpath("data").joinpath("identifier.npz")
        return np.load(io.BytesIO(stored.read_bytes()))["weights"].T.copy()


def features(words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The buckets of each word's n-grams and of the word itself, and where each word's start.

    Bucket 0 has no weight, and stands where an n-gram would run past its word's end.
    """
    letters = np.frombuffer("".join([f" {word} " for word in words]).encode("utf-32-le"), "<u4")
    lengths = np.fromiter(map(len, words), np.intp, len(words)) + 2
    starts = lengths.cumsum() - lengths
    place = np.arange(len(letters)) - starts.repeat(lengths)
    left = lengths.repeat(lengths) - place
    hashes = np.empty((len(letters), LONGEST_GRAM), np.uint32)
    gram = letters
    for size in range(1, LONGEST_GRAM + 1):
        hashes[:, size - 1] = gram * (left >= size)
        gram = gram * _MULTIPLIER + np.concatenate([letters[size:], letters[:size]])[: len(gram)]
    # A word's last place, which holds a space, has room for the whole word: twice, as two words
    # seldom share both buckets.
    powers = np.power(_MULTIPLIER, place.astype(np.uint32) + np.uint32(1))
    whole = np.add.reduceat(letters * powers, starts, dtype=np.uint32)
    hashes[starts + lengths - 1, 1], hashes[starts + lengths - 1, 2] = whole, whole * whole
    buckets = (hashes * _MIXER) // np.uint32(2**32 // BUCKETS)
    return buckets.ravel(), starts * LONGEST_GRAM


def _words(text: str) -> dict[str, float]:
    """A text's distinct words in lower case, each with its say. None is empty: '' has no say."""
    text = text[:_READ]
    text = _NO_WORDS.sub(" ", cleaned(text) if needs_cleaning(text) else text)
    words = _WORD.findall(_DRAWN_OUT.sub(r"\1", text))
    says = {"": 0.0} | {word.lower(): _NAME if word.istitle() else 1.0 for word in words}
    if words:
        says[words[0].lower()] = 1.0 if len(words) == 1 or words[1].islower() else _NAME
    if not text.isascii():
        others = filter(_OTHER_SCRIPT.match, says)
        says |= {word: len(word) * _LETTER for word in others}
    return says
