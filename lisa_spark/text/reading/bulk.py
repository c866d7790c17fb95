"""Reading many distinct chunks at once.

Most are known words, names, numbers or links, perhaps among marks. Arrow's kernels read those in a
tenth of the time that Python takes. Whatever is left is read as usual.
"""

from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import binary_column, number_column, numbers_of, string_column
from lisa_spark.lexicon.forms import LINK, MENTION, NUMBER, UNKNOWN
from lisa_spark.text.reading.chunks import TOKEN, ChunkTokens
from lisa_spark.text.reading.cleaning import MAY_BE_LITERAL
from lisa_spark.text.reading.pieces import WORDS_AMONG_MARKS
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.reading.words import NAME_MAY_BE_WORD, Shape

_IS_LETTER = np.array([bytes([byte]).isalpha() for byte in range(256)])
_PLAINLY = {
    NUMBER: r"^[0-9]+([.,:/][0-9]+)*$",
    MENTION: r"^@[A-Za-z0-9_]+$",
    LINK: r"^https?://[A-Za-z0-9_./=~-]+$",
}


class BulkReader:
    def __init__(self, vocabulary: Vocabulary, one_by_one: ChunkTokens) -> None:
        self._vocabulary, self._one_by_one = vocabulary, one_by_one
        self._respelt = string_column(list(vocabulary.respellings))

    def read(self, chunks: pa.Array) -> pa.Array:
        """The packed tokens of each chunk, just as `one_by_one` gives them."""
        pieces, first = _cut(chunks)
        distinct = pieces.dictionary_encode()
        _, edges, tokens = self._read(distinct.dictionary).take(distinct.indices).buffers()
        edges = pa.py_buffer(np.frombuffer(edges, np.int64)[first])
        return pa.Array.from_buffers(pa.large_binary(), len(chunks), [None, edges, tokens])

    def _read(self, pieces: pa.Array) -> pa.Array:
        lower = pc.ascii_lower(pieces)
        is_word, is_respelt = (
            _mask(pc.ascii_is_alpha(pieces)),
            _mask(pc.is_in(lower, self._respelt)),
        )
        tokens = np.zeros(len(pieces), TOKEN)
        tokens["form"], tokens["shape"] = self._forms(lower), _shapes(pieces) * is_word
        is_new = (tokens["form"] == UNKNOWN) & ~is_respelt
        done = is_word & ~is_new & ~is_respelt

        names = np.flatnonzero(is_new & (tokens["shape"] != Shape.LOWER))
        done[names] = ~_matches(lower, names, NAME_MAY_BE_WORD)
        others = np.flatnonzero(is_new & ~is_word)
        for form, pattern in _PLAINLY.items():
            found = others[_matches(pieces, others, pattern)]
            tokens["form"][found], done[found] = form, True

        left = np.flatnonzero(~done)
        read = list(map(self._one_by_one.__getitem__, pieces.take(number_column(left)).to_pylist()))
        packed = number_column(tokens.view(np.int64)).view(pa.binary(tokens.itemsize))
        order = np.arange(len(pieces))
        order[left] = len(pieces) + np.arange(len(left))
        both = pa.concat_arrays([packed.cast(pa.large_binary()), binary_column(read)])
        return both.take(number_column(order))

    def _forms(self, words: pa.Array) -> np.ndarray:
        distinct = words.dictionary_encode()
        # Hashing the batch's words is quicker than hashing the vocabulary's, as it has fewer.
        known, ids = self._known
        found = pc.index_in(known, distinct.dictionary)
        forms = np.zeros(len(distinct.dictionary), np.int32)
        forms[numbers_of(found.drop_null())] = ids[_mask(found.is_valid())]
        return forms[numbers_of(distinct.indices)]

    @cached_property
    def _known(self) -> tuple[pa.Array, np.ndarray]:
        """The single words, and their ids."""
        forms = self._vocabulary.forms
        ids = np.flatnonzero(forms.heads == UNKNOWN)
        return forms.column.take(number_column(ids)), ids


def _cut(chunks: pa.Array) -> tuple[pa.Array, np.ndarray]:
    """Words among marks as runs of each, other chunks whole; and each chunk's first piece."""
    _, offsets, data = chunks.buffers()
    edges = np.frombuffer(offsets, np.int32, len(chunks) + 1)
    text = np.frombuffer(data, np.uint8, edges[-1])
    mixed = np.flatnonzero(~_mask(pc.ascii_is_alpha(chunks)))
    is_cut = np.zeros(len(chunks), bool)
    is_cut[mixed] = _matches(chunks, mixed, f"^(?:{WORDS_AMONG_MARKS})$")
    is_cut[mixed] &= ~_matches(chunks, mixed, MAY_BE_LITERAL)  # b'' needs cleaning first
    is_inside, is_letter = is_cut.repeat(np.diff(edges)), _IS_LETTER.take(text)
    is_start = np.ones(len(text) + 1, bool)
    is_start[1:-1] = is_inside[1:] & (is_letter[1:] != is_letter[:-1])
    is_start[edges] = True
    starts = np.flatnonzero(is_start).astype(np.int32)
    pieces = pa.Array.from_buffers(pa.string(), len(starts) - 1, [None, pa.py_buffer(starts), data])
    # A hyphen between words is no token, unlike one that stands alone.
    is_hyphen = (text[starts[:-1]] == ord("-")) & (np.diff(starts) == 1) & is_inside[starts[:-1]]
    kept = np.flatnonzero(~is_hyphen)
    return pieces.take(number_column(kept)), starts[kept].searchsorted(edges)


def _shapes(words: pa.Array) -> np.ndarray:
    capitalised = _mask(pc.ascii_is_upper(pc.utf8_slice_codeunits(words, 0, 1)))
    capitals = _mask(pc.ascii_is_upper(words)) & (numbers_of(pc.binary_length(words)) > 1)
    return np.where(capitals, Shape.CAPITALS, capitalised * Shape.CAPITALISED)


def _matches(strings: pa.Array, at: np.ndarray, pattern: str) -> np.ndarray:
    return _mask(pc.match_substring_regex(strings.take(number_column(at)), pattern))


def _mask(booleans: pa.Array) -> np.ndarray:
    return numbers_of(booleans.cast(pa.uint8())).view(bool)
