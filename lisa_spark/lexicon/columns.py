"""Arrow columns from NumPy and lists, and back.

`pa.array` and `to_numpy` import pandas wherever it is installed, which takes longer than opening
a lexicon and scoring a text. What runs before the first score uses these in their place.
"""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa


def number_column(values: np.ndarray, missing: np.ndarray | None = None) -> pa.Array:
    buffers = [_validity(missing), pa.py_buffer(np.ascontiguousarray(values))]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def binary_column(values: Sequence[bytes], missing: np.ndarray | None = None) -> pa.Array:
    edges = np.zeros(len(values) + 1, np.int64)
    np.fromiter(map(len, values), np.int64, len(values)).cumsum(out=edges[1:])
    buffers = [_validity(missing), pa.py_buffer(edges), pa.py_buffer(b"".join(values))]
    return pa.Array.from_buffers(pa.large_binary(), len(values), buffers)


def string_column(values: Sequence[str | None]) -> pa.Array:
    missing = np.array([value is None for value in values]) if None in values else None
    encoded = utf8([value or "" for value in values])
    return binary_column(encoded, missing).view(pa.large_string()).cast(pa.string())


def utf8(texts: Sequence[str]) -> list[bytes]:
    try:
        return list(map(str.encode, texts))
    except UnicodeEncodeError:  # half an emoji, as is left when a text is cut short
        return [re.sub("[\ud800-\udfff]", "\ufffd", text).encode() for text in texts]


def numbers_of(column: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """A column of numbers with no nulls. The result is read-only."""
    array = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    return np.from_dlpack(array)


def matrix_of(table: pa.Table, by_row: bool = True) -> np.ndarray:
    """A table of floats, with NaN for null. It is quicker to make if not laid out `by_row`."""
    if not len(table):
        return np.empty((0, table.num_columns))
    (batch,) = table.combine_chunks().to_batches()
    return batch.to_tensor(null_to_nan=True, row_major=by_row).to_numpy()


def _validity(missing: np.ndarray | None) -> pa.Buffer | None:
    return None if missing is None else pa.py_buffer(np.packbits(~missing, bitorder="little"))
