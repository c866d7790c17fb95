"""Reading many distinct chunks at once.

Two in three are a known word, perhaps with a mark after it. Arrow's kernels read those words in a
fifth of the time that Python takes, and what is left of each chunk is read as usual.
"""

import string

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import binary_column, number_column, numbers_of, string_column
from lisa_spark.lexicon.forms import UNKNOWN
from lisa_spark.text.reading.chunks import CLOSING, TOKEN, ChunkTokens
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.reading.words import Shape


class BulkReader:
    def __init__(self, vocabulary: Vocabulary, one_by_one: ChunkTokens) -> None:
        self._vocabulary, self._one_by_one = vocabulary, one_by_one

    def read(self, chunks: pa.Array) -> pa.Array:
        """The packed tokens of each chunk, just as `one_by_one` gives them."""
        words = pc.ascii_rtrim(chunks, CLOSING)
        at = numbers_of(pc.indices_nonzero(pc.ascii_is_alpha(words)))
        words = words.take(number_column(at))
        tokens = np.zeros(len(chunks), TOKEN)
        tokens["form"][at], tokens["shape"][at] = self._forms(words), _shapes(words)

        unknown = tokens["form"] == UNKNOWN
        packed = number_column(tokens.view(np.int64), unknown).view(pa.binary(tokens.itemsize))
        marks = pc.ascii_ltrim(chunks, string.ascii_letters)
        rest = pc.if_else(packed.is_null(), chunks, marks).dictionary_encode()
        others = binary_column(list(map(self._one_by_one.__getitem__, rest.dictionary.to_pylist())))
        parts = packed.cast(others.type), others.take(rest.indices)
        return pc.binary_join_element_wise(*parts, binary_column([b""])[0], null_handling="replace")

    def _forms(self, words: pa.Array) -> np.ndarray:
        """UNKNOWN for a word that stands for others."""
        vocabulary, lower = self._vocabulary, pc.ascii_lower(words).dictionary_encode()
        # Hashing the batch's words is quicker than hashing the vocabulary's, as it has fewer.
        found = pc.index_in(vocabulary.forms.column, lower.dictionary)
        forms = np.zeros(len(lower.dictionary), np.int32)
        forms[numbers_of(found.drop_null())] = numbers_of(pc.indices_nonzero(found.is_valid()))
        respelt = pc.is_in(lower.dictionary, string_column(list(vocabulary.respellings)))
        forms[numbers_of(pc.indices_nonzero(respelt))] = UNKNOWN
        return forms[numbers_of(lower.indices)]


def _shapes(words: pa.Array) -> np.ndarray:
    capitalised = pc.ascii_is_upper(pc.utf8_slice_codeunits(words, 0, 1))
    first, every = (numbers_of(m.cast(pa.uint8())) for m in (capitalised, pc.ascii_is_upper(words)))
    is_long = numbers_of(pc.binary_length(words)) > 1
    return np.where(every & is_long, Shape.CAPITALS, first * Shape.CAPITALISED)
