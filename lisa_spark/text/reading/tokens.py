"""From a batch of texts to its tokens."""

import re
from collections.abc import Callable
from struct import pack
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import binary_column, string_column
from lisa_spark.lexicon.forms import EDGE, UNKNOWN
from lisa_spark.text.reading.chunks import ChunkReader, Piece
from lisa_spark.text.reading.cleaning import on_one_line
from lisa_spark.text.reading.phrases import Phrases
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.reading.words import Shape, shape_of

__all__ = ["Shape", "Tokenizer", "Tokens"]

# A chunk's tokens are remembered as bytes, which join faster than any arrays do.
_TOKEN = [("form", "<i4"), ("shape", "u1"), ("derivation", "u1"), ("hashtag", "?"), ("pad", "u1")]
_PLACED_TOKEN = [*_TOKEN, ("start", "<i4"), ("end", "<i4")]
_PACKED, _PACKED_WITH_PLACE = "<iBB?x", "<iBB?xii"

_END = "\0"  # the chunk after each text
_REMEMBERED, _LONGEST_REMEMBERED = 300_000, 64
_MANY_CHARACTERS = 5000  # from here on, it pays to have Arrow find the distinct chunks
# Most chunks that are no bare word are one with marks round it. A short word may belong with them.
_WORD_IN_MARKS = re.compile(r"""(["'(“]?)([A-Za-z]{4,}+)([,.!?;:)"'”]*+)""")


class Tokens(NamedTuple):
    """Every token of a batch, in order, with an EDGE after each text. A phrase is one token."""

    form: np.ndarray
    shape: np.ndarray  # of a phrase, its first word's
    hashtag: np.ndarray
    derivation: np.ndarray  # unless NONE, `form` is the word that this one is derived from
    start: np.ndarray | None = None  # in characters of the token's own text
    end: np.ndarray | None = None

    @property
    def first(self) -> np.ndarray:
        """Text n has the tokens first[n]:first[n + 1], of which the last is its EDGE."""
        return np.append(0, (self.form == EDGE).nonzero()[0] + 1)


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
        self._chunks, self._phrases = ChunkReader(vocabulary), Phrases(vocabulary)
        self._tokens, self._placed = _Memo(self._packed), _Memo(self._packed_with_places)
        self._token, self._placed_token = np.dtype(_TOKEN), np.dtype(_PLACED_TOKEN)
        self._ids, self._respellings = vocabulary.forms.words, vocabulary.respellings

    def __reduce__(self) -> tuple[type, tuple[Vocabulary]]:
        return type(self), (self.vocabulary,)

    def read(self, texts: list[str], spans: bool = False) -> Tokens:
        memo = self._placed if spans else self._tokens
        if len(memo) > _REMEMBERED:
            memo.clear()
        lines = [on_one_line(t) if "\n" in t or "\r" in t or _END in t else t for t in texts]
        whole = f" {_END} ".join([*lines, ""])
        tokens = self._with_places(whole) if spans else self._without_places(whole)
        forms = tokens["form"].astype(np.intp)
        derived = tokens["derivation"].nonzero()[0]
        if len(derived):  # they are in no phrase
            bases, forms[derived] = forms[derived], UNKNOWN
        inside = self._phrases.merge(forms)
        if len(derived):
            forms[derived] = bases
        if inside:
            kept = np.ones(len(forms), bool)
            kept[inside] = False
            if spans:  # a phrase ends where the token before the next one did
                tokens["end"][kept] = tokens["end"][np.append(kept[1:], True)]
            tokens, forms = tokens.compress(kept), forms[kept]
        places = (tokens["start"], tokens["end"]) if spans else ()
        return Tokens(forms, tokens["shape"], tokens["hashtag"], tokens["derivation"], *places)

    def _without_places(self, whole: str) -> np.ndarray:
        read = self._tokens.__getitem__
        if len(whole) < _MANY_CHARACTERS:
            return np.frombuffer(b"".join(map(read, whole.split(" "))), self._token)
        chunks = pc.split_pattern(string_column([whole]), " ").values.dictionary_encode()
        distinct = binary_column(list(map(read, chunks.dictionary.to_pylist())))
        each = distinct.take(chunks.indices)
        size = each.total_values_length // self._token.itemsize
        return np.frombuffer(each.buffers()[2], self._token, size)

    def _with_places(self, whole: str) -> np.ndarray:
        chunks = whole.split(" ")
        packed = list(map(self._placed.__getitem__, chunks))
        tokens = np.frombuffer(bytearray().join(packed), self._placed_token)
        widths = np.fromiter(map(len, chunks), int) + 1
        counts = np.fromiter(map(len, packed), int) // tokens.itemsize
        starts = (widths.cumsum() - widths).repeat(counts)
        edges = (tokens["form"] == EDGE).nonzero()[0]
        text_starts = np.append(0, starts[edges] + len(f"{_END} "))[:-1]
        starts -= text_starts.repeat(np.diff(edges, prepend=-1))
        tokens["start"] += starts
        tokens["end"] += starts
        return tokens

    def _packed(self, chunk: str) -> bytes:
        """`_pieces` without their places, and reusing what is remembered of a chunk's parts."""
        if chunk.isalpha() and chunk.isascii():
            if (form := chunk.lower()) in self._ids and form not in self._respellings:
                return pack(_PACKED, self._ids[form], shape_of(chunk), 0, False)
            return b"".join([pack(_PACKED, *t, False) for t in self._chunks.words.read(chunk)])
        if parts := _WORD_IN_MARKS.fullmatch(chunk):
            return b"".join(map(self._tokens.__getitem__, parts.groups()))
        return b"".join([pack(_PACKED, *piece[:4]) for piece in self._pieces(chunk)])

    def _packed_with_places(self, chunk: str) -> bytes:
        return b"".join([pack(_PACKED_WITH_PLACE, *piece) for piece in self._pieces(chunk)])

    def _pieces(self, chunk: str) -> list[Piece]:
        if chunk == _END:
            return [(EDGE, Shape.LOWER, 0, False, -1, -1)]  # at the end of its text
        if chunk.isalpha() and chunk.isascii():
            return [(*token, False, 0, len(chunk)) for token in self._chunks.words.read(chunk)]
        if parts := _WORD_IN_MARKS.fullmatch(chunk):
            return [
                (*piece[:4], parts.start(n) + piece[4], parts.start(n) + piece[5])
                for n, part in enumerate(parts.groups(), 1)
                if part
                for piece in self._pieces(part)
            ]
        return self._chunks.pieces(chunk)
