"""From a batch of texts to its tokens."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import binary_column, numbers_of, utf8
from lisa_spark.lexicon.forms import EDGE, UNKNOWN
from lisa_spark.text.reading.bulk import BulkReader
from lisa_spark.text.reading.chunks import END, TOKEN, TOKEN_SIZE, ChunkPlaces, ChunkTokens
from lisa_spark.text.reading.cleaning import on_one_line
from lisa_spark.text.reading.phrases import Phrases, Positions
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.reading.words import Shape

__all__ = ["Shape", "Tokenizer", "Tokens"]

_BETWEEN_TEXTS = f" {END} ".encode()
_REMEMBERED = 300_000  # chunks
_MANY_BYTES = 50_000  # from here on, Arrow's kernels repay the cost of calling them
_ZERO = np.zeros(1, np.int64)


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
        return np.concatenate((_ZERO, (self.form == EDGE).nonzero()[0] + 1))


class Tokenizer:
    """Picklable and thread-safe."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._tokens, self._phrases = ChunkTokens(vocabulary), Phrases(vocabulary)
        self._places, self._bulk = ChunkPlaces(self._tokens), BulkReader(vocabulary, self._tokens)
        self._type = np.dtype(TOKEN)

    def __reduce__(self) -> tuple[type, tuple[Vocabulary]]:
        return type(self), (self.vocabulary,)

    def read(self, texts: list[str], spans: bool = False) -> Tokens:
        if len(self._tokens) > _REMEMBERED:
            self._tokens.clear()
            self._places.clear()
        lines = [on_one_line(t) if "\n" in t or "\r" in t or END in t else t for t in texts]
        whole = _BETWEEN_TEXTS.join([*utf8(lines), b""])
        if b" n " in whole:  # each is of the same length as what it replaces
            whole = whole.replace(b" n t ", b" n't ").replace(b" n ' t ", b" n't   ")
        tokens = np.frombuffer(self._packed(whole), self._type)
        forms = tokens["form"].astype(np.intp)
        places = self._placed(whole, forms) if spans else ()
        inside = self._merge_phrases(forms, tokens["derivation"])
        if len(inside):
            kept = np.ones(len(forms), bool)
            kept[inside] = False
            tokens, forms = tokens.compress(kept), forms[kept]
            if places:  # a phrase ends with the word before the next token
                places = places[0][kept], places[1][np.append(kept[1:], True)]
        return Tokens(forms, tokens["shape"], tokens["hashtag"], tokens["derivation"], *places)

    def _packed(self, whole: bytes) -> bytes:
        """The tokens of each chunk in turn."""
        if len(whole) < _MANY_BYTES:
            return b"".join(map(self._tokens.__getitem__, whole.decode().split(" ")))
        chunks = _chunks(whole)
        each = self._bulk.read(chunks.dictionary).take(chunks.indices)
        return each.buffers()[2][: each.total_values_length]

    def _merge_phrases(self, forms: np.ndarray, derivations: np.ndarray) -> Positions:
        derived = derivations.nonzero()[0]
        if not len(derived):
            return self._phrases.merge(forms)
        bases, forms[derived] = forms[derived], UNKNOWN  # a derived word is in no phrase
        inside = self._phrases.merge(forms)
        forms[derived] = bases
        return inside

    def _placed(self, whole: bytes, forms: np.ndarray) -> tuple[np.ndarray, ...]:
        """Where each token starts and ends in its own text."""
        chunks = _chunks(whole)
        distinct, at = chunks.dictionary.to_pylist(), numbers_of(chunks.indices)
        each = binary_column(list(map(self._places.__getitem__, distinct))).take(chunks.indices)
        counts = numbers_of(pc.binary_length(each)) // TOKEN_SIZE
        widths = np.fromiter(map(len, distinct), int)[at] + 1
        chunk_starts = (widths.cumsum() - widths).repeat(counts)
        edges = (forms == EDGE).nonzero()[0]
        text_starts = np.append(0, chunk_starts[edges] + len(f"{END} "))[:-1]
        chunk_starts -= text_starts.repeat(np.diff(edges, prepend=-1))
        places = np.frombuffer(each.buffers()[2] or b"", "<i4", 2 * len(forms))
        starts, ends = places[::2] + chunk_starts, places[1::2] + chunk_starts
        starts[edges] = ends[edges] = chunk_starts[edges] - 1
        return starts, ends


def _chunks(whole: bytes) -> pa.DictionaryArray:
    """Each chunk is numbered with its space still on it, which spares a copy of the text."""
    ends = np.flatnonzero(np.frombuffer(whole, np.uint8) == ord(" ")) + 1
    buffers = [None, pa.py_buffer(np.append(_ZERO, ends)), pa.py_buffer(whole)]
    spaced = pa.Array.from_buffers(pa.large_binary(), len(ends), buffers).dictionary_encode()
    distinct = pc.binary_slice(spaced.dictionary, 0, -1).cast(pa.binary()).view(pa.string())
    return pa.DictionaryArray.from_arrays(spaced.indices, distinct, safe=False)
