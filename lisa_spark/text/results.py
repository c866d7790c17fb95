"""The scorer's NumPy results as Arrow."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from lisa_spark.lexicon.columns import number_column

_SPARE_ROWS = 128


def score_columns(means: np.ndarray, matched: np.ndarray) -> list[pa.Array]:
    """`means` has a row for each score. The arrays share its memory."""
    unmatched = matched == 0
    return [*(number_column(row, unmatched) for row in means), number_column(matched)]


class OneRow:
    """Tables of one row, cut from a longer one: to make each takes longer than scoring its text."""

    def __init__(self, schema: pa.Schema) -> None:
        self._schema = schema
        self._nulls = pa.Table.from_pylist([{"matched": 0}], schema)
        self._spare: Iterator[tuple[pa.Table, np.ndarray, np.ndarray, int]] = iter(())

    def __reduce__(self) -> tuple[type, tuple[pa.Schema]]:
        return type(self), (self._schema,)

    def unmatched(self) -> pa.Table:
        return self._nulls.slice(0)

    def table(self, means: np.ndarray, matched: int) -> pa.Table:
        # `next` hands a row to one thread only.
        while (spare := next(self._spare, None)) is None:
            scores = np.zeros((len(means), _SPARE_ROWS))
            counts = np.ones(_SPARE_ROWS, np.int64)
            table = pa.table(score_columns(scores, counts), schema=self._schema)
            self._spare = iter([(table, scores, counts, row) for row in range(_SPARE_ROWS)])
        table, scores, counts, row = spare
        scores[:, row], counts[row] = means, matched
        return table.slice(row, 1)
