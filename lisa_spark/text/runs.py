"""Reading a large batch's plain words straight from its bytes.

This is only a short cut. Whatever is not a listed word as it stands goes to the `Tokenizer`, and
the codes are the ones that the `Tokenizer` alone would give.
"""

from collections.abc import Callable
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import number_column

# Between a letter and a space, each of these is a run of its own.
OPENING_MARKS, CLOSING_MARKS = '("', ',.!?;:)"'

_WIDTH = 16  # bytes in a key; a longer run has the key 0, which no word has
_KEY = np.dtype((np.void, _WIDTH))
_MASKS = (np.tri(_WIDTH + 1, _WIDTH, -1, np.uint8) * 255).view(np.uint64)
_MASKS[_WIDTH] = 0
_MIXERS = np.random.default_rng(0).integers(2**63, size=2, dtype=np.uint64) * 2 + 1
_BITS = 20  # of a slot's number, and of an id
_SMALL_LETTERS = np.uint64(0x2020202020202020)  # the bit that a capital lacks
_EDGE = b"\xff"  # occurs in no UTF-8
_PADDING = b" " * _WIDTH


class PlainWords:
    """A table of words by their 64-bit hash. Of two that want a slot, the later is left out.

    A hash's high bits pick the slot, which holds its other bits and then the word's id.
    """

    def __init__(self, forms: pa.Array, ids: np.ndarray, edge: int) -> None:
        pattern = f"^([a-z]{{1,{_WIDTH - 1}}}|[{OPENING_MARKS}{CLOSING_MARKS}])$"
        plain = pc.match_substring_regex(forms, pattern).to_numpy(zero_copy_only=False)
        plain &= ids < 1 << _BITS
        padded = pc.ascii_rpad(forms.filter(plain), _WIDTH, "\0").cast(pa.binary(_WIDTH))
        packed = _EDGE.ljust(_WIDTH, b"\0") + padded.buffers()[1].to_pybytes()
        ids = np.append(edge, ids[plain]).astype(np.uint64)
        slots, rest = _hashed(np.frombuffer(packed, np.uint64, 2 * len(ids)).reshape(-1, 2))
        self._table = np.zeros(1 << _BITS, np.uint64)
        self._table[slots[::-1]] = (rest | ids)[::-1]

    def codes(self, texts: list[bytes], read: Callable[[str], bytes]) -> np.ndarray:
        """The codes of `texts`, with an edge around each. `read` gives any other run's."""
        raw = (b" %b " % _EDGE).join([b"", *texts, _PADDING])
        text = np.frombuffer(raw, np.uint8)
        lower = text | (text - np.uint8(ord("A")) < 26).view(np.uint8) * np.uint8(32)
        starts, ends = _runs(lower)
        slots, rest = _hashed(_keys(lower, starts, ends))
        rest ^= self._table.take(slots)
        rest *= rest < 1 << _BITS
        codes = (rest + rest).view(np.int64)
        loud = np.flatnonzero(text[1:].take(starts) - np.uint8(ord("A")) < 26)
        loud = loud[(codes[loud] > 0) & (ends[loud] - starts[loud] > 1)]
        small = _keys(text, starts[loud], ends[loud]) & _SMALL_LETTERS
        codes[loud] += ~small.any(axis=1)  # a word in capitals is stressed

        odd = np.flatnonzero(codes == 0)
        if not len(odd):
            return codes
        lengths, others = _read_each(_slices(raw, starts[odd], ends[odd]), read)
        counts = np.ones(len(codes), np.intp)
        counts[odd] = lengths
        codes = codes.repeat(counts)
        codes[np.flatnonzero(codes == 0)] = others
        return codes


def _keys(text: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    windows = np.ndarray(len(text) - _WIDTH, _KEY, text, strides=(1,))
    keys = windows[starts].view(np.uint64).reshape(-1, 2)
    keys &= _MASKS.take(ends - starts, axis=0, mode="clip")
    return keys


def _hashed(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each key's slot, and the rest of its hash, moved up to make room for an id."""
    mixed = keys[:, 0] * _MIXERS[0] + keys[:, 1] * _MIXERS[1]
    return (mixed >> np.uint64(64 - _BITS)).view(np.int64), mixed << np.uint64(_BITS)


def _runs(text: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run starts and ends, in lower-case bytes that start and end with a space."""
    space = (text == ord(" ")) | (text == ord("\n"))
    letter = text - np.uint8(ord("a")) < 26
    cut = _among(text[1:-1], CLOSING_MARKS) & letter[:-2] & space[2:]
    cut[1:] |= _among(text[1:-2], OPENING_MARKS) & space[:-3] & letter[2:-1]
    starts = np.flatnonzero(space[:-2] & ~space[1:-1] | cut) + 1
    ends = np.flatnonzero(~space[:-2] & space[1:-1] | cut) + 1
    return starts, ends


def _among(text: np.ndarray, marks: str) -> np.ndarray:
    return reduce(np.logical_or, (text == mark for mark in marks.encode()))


def _read_each(runs: pa.Array, read: Callable[[str], bytes]) -> tuple[np.ndarray, np.ndarray]:
    """How many codes each run has, and all the codes. A run that recurs is read once."""
    encoded = runs.dictionary_encode()
    distinct = pa.array(list(map(read, encoded.dictionary.to_pylist())), pa.large_binary())
    _, offsets, packed = distinct.take(encoded.indices).buffers()
    edges = np.frombuffer(offsets, np.int64, len(runs) + 1) // 8
    return np.diff(edges), np.frombuffer(packed, np.int64, edges[-1])


def _slices(text: bytes, starts: np.ndarray, ends: np.ndarray) -> pa.Array:
    """Each text[start:end], as a string."""
    edges = np.append(np.column_stack([starts, ends]), len(text))
    buffers = [None, pa.py_buffer(edges), pa.py_buffer(text)]
    parts = pa.Array.from_buffers(pa.large_binary(), len(edges) - 1, buffers)
    return parts.take(number_column(np.arange(0, len(parts), 2))).view(pa.large_string())
