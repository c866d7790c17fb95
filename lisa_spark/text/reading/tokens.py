"""From a batch of texts to its tokens."""

from collections.abc import Callable
from struct import pack
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import binary_column, numbers_of, string_column
from lisa_spark.lexicon.forms import UNKNOWN
from lisa_spark.text.reading.chunks import ChunkReader, Piece
from lisa_spark.text.reading.cleaning import on_one_line
from lisa_spark.text.reading.phrases import find_phrases
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.reading.words import Shape, shape_of

__all__ = ["Shape", "Tokenizer", "Tokens"]

# A chunk's tokens are remembered as bytes, which join faster than any arrays do.
_TOKEN = [("form", "<i4"), ("shape", "u1"), ("derivation", "u1"), ("hashtag", "?"), ("", "V1")]
_PLACED_TOKEN = [*_TOKEN, ("start", "<i4"), ("end", "<i4")]
_PACKED, _PACKED_WITH_PLACE = "<iBB?x", "<iBB?xii"

_REMEMBERED, _LONGEST_REMEMBERED = 300_000, 64
_MANY_TEXTS = 50  # from here on, Arrow finds the distinct chunks sooner than Python reads them all
_CLOSING = ",.!?;:)\"'"
_SHORTEST_BEFORE_MARKS = 4  # a shorter word may belong with its marks: www., b-), o'


class Tokens(NamedTuple):
    """Every token of a batch, in order. A phrase is one token, with its first word's shape."""

    form: np.ndarray
    shape: np.ndarray
    hashtag: np.ndarray
    derivation: np.ndarray  # unless NONE, `form` is the word that this one is derived from
    first: np.ndarray  # text n has the tokens first[n]:first[n + 1]
    start: np.ndarray | None = None  # in characters of the token's own text
    end: np.ndarray | None = None


class _Memo(dict[str, bytes]):
    """What `read` gives for each chunk. Most chunks have been met before."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._read = read

    def __missing__(self, chunk: str) -> bytes:
        tokens = self._read(chunk)
        if len(chunk) <= _LONGEST_REMEMBERED:
            self[chunk] = tokens
        return tokens


class Tokenizer:
    """Picklable and thread-safe."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._chunks = ChunkReader(vocabulary)
        self._tokens, self._placed = _Memo(self._packed), _Memo(self._packed_with_places)
        self._types = np.dtype(_TOKEN), np.dtype(_PLACED_TOKEN)
        self._ids, self._respellings = vocabulary.forms.words, vocabulary.respellings
        self._split = _SplitWords(vocabulary)

    def __reduce__(self) -> tuple[type, tuple[Vocabulary]]:
        return type(self), (self.vocabulary,)

    def read(self, texts: list[str], spans: bool = False) -> Tokens:
        for memo in (self._tokens, self._placed):
            if len(memo) > _REMEMBERED:
                memo.clear()
        lines = [on_one_line(text) if "\n" in text or "\r" in text else text for text in texts]
        tokens, first = self._with_places(lines) if spans else self._without_places(lines)
        tokens, first = self._merged(tokens, first)
        places = (tokens["start"], tokens["end"]) if spans else ()
        form = tokens["form"].astype(np.intp)
        return Tokens(
            form, tokens["shape"], tokens["hashtag"], tokens["derivation"], first, *places
        )

    def _without_places(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        read, kind = self._tokens.__getitem__, self._types[0]
        if len(texts) < _MANY_TEXTS:
            packed = [b"".join(map(read, text.split(" "))) for text in texts]
            first = np.array([0, *map(len, packed)]).cumsum()
            return np.frombuffer(b"".join(packed), kind), first // kind.itemsize
        chunks = pc.split_pattern(string_column(texts), " ")
        distinct = chunks.values.dictionary_encode()
        each = binary_column(list(map(read, distinct.dictionary.to_pylist())))
        _, edges, data = each.take(distinct.indices).buffers()
        first = np.frombuffer(edges, np.int64)[numbers_of(chunks.offsets)] // kind.itemsize
        return np.frombuffer(data, kind, first[-1]), first

    def _with_places(self, texts: list[str]) -> tuple[np.ndarray, np.ndarray]:
        kind, chunks = self._types[1], " ".join(texts).split(" ")
        packed = list(map(self._placed.__getitem__, chunks))
        tokens = np.frombuffer(bytearray().join(packed), kind)
        chunk_starts = _starts(chunks).repeat(np.fromiter(map(len, packed), int) // kind.itemsize)
        text_starts = _starts([*texts, ""])
        first = chunk_starts.searchsorted(text_starts)
        shift = chunk_starts - text_starts[:-1].repeat(np.diff(first))
        tokens["start"] += shift
        tokens["end"] += shift
        return tokens, first

    def _merged(self, tokens: np.ndarray, first: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """With each phrase in place of its words."""
        words = self._split.rejoined(tokens["form"], first)
        free = np.where(tokens["derivation"], UNKNOWN, words)
        starts, lengths, phrases = find_phrases(free, first, self.vocabulary)
        tokens = tokens.copy()
        tokens["form"] = words
        if not len(starts):
            return tokens, first
        tokens["form"][starts] = phrases
        if "end" in tokens.dtype.fields:
            tokens["end"][starts] = tokens["end"][starts + lengths - 1]
        later = lengths - 1
        inside = (starts + 1 - later.cumsum() + later).repeat(later) + np.arange(later.sum())
        return np.delete(tokens, inside), first - inside.searchsorted(first)

    def _packed(self, chunk: str) -> bytes:
        word = chunk.rstrip(_CLOSING)
        if word is not chunk and _is_plain(word):
            return self._tokens[word] + self._tokens[chunk[len(word) :]]
        if not (chunk.isalpha() and chunk.isascii()):
            return b"".join([pack(_PACKED, *piece[:4]) for piece in self._chunks.pieces(chunk)])
        if (form := chunk.lower()) in self._ids and form not in self._respellings:
            return pack(_PACKED, self._ids[form], shape_of(chunk), 0, False)
        return b"".join([pack(_PACKED, *token, False) for token in self._chunks.words.read(chunk)])

    def _packed_with_places(self, chunk: str) -> bytes:
        return b"".join([pack(_PACKED_WITH_PLACE, *piece) for piece in self._pieces(chunk)])

    def _pieces(self, chunk: str) -> list[Piece]:
        word = chunk.rstrip(_CLOSING)
        if not _is_plain(word):
            return self._chunks.pieces(chunk)
        at = len(word)
        marks = self._chunks.pieces(chunk[at:]) if at < len(chunk) else []
        return [
            *((*token, False, 0, at) for token in self._chunks.words.read(word)),
            *((*mark[:4], at + mark[4], at + mark[5]) for mark in marks),
        ]


class _SplitWords:
    """Contractions that earlier cleaning has cut in two: `do nt`, `don t`, `ca n't`."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        ids = vocabulary.forms.words
        self._meant = {
            tuple(ids[word] for word in written.split()): [ids[word] for word in meant]
            for written, meant in vocabulary.respellings.items()
            if " " in written
        }
        self._is_first, self._is_second = np.zeros((2, len(vocabulary)), bool)
        self._is_first[[first for first, _ in self._meant]] = True
        self._is_second[[second for _, second in self._meant]] = True

    def rejoined(self, forms: np.ndarray, first: np.ndarray) -> np.ndarray:
        forms = forms.astype(np.intp)
        likely = self._is_first.take(forms[:-1]) & self._is_second.take(forms[1:])
        for at in likely.nonzero()[0].tolist():
            meant = self._meant.get((forms[at], forms[at + 1]))
            if meant and first[first.searchsorted(at + 1)] != at + 1:
                forms[at : at + 2] = meant
        return forms


def _is_plain(word: str) -> bool:
    return len(word) >= _SHORTEST_BEFORE_MARKS and word.isalpha() and word.isascii()


def _starts(parts: list[str]) -> np.ndarray:
    """Where each part starts, when spaces join them."""
    widths = np.fromiter(map(len, parts), int, len(parts)) + 1
    return widths.cumsum() - widths
