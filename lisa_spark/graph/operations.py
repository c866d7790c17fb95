"""The few operations that an export is made of, so that its logic is written once.

Here they work on Arrow tables. `build/spark_tables.py` registers each for a table that lies on
the executors, which also has Arrow's `schema`, `len`, `select`, `rename_columns` and `drop_null`.
"""

from collections.abc import Callable, Collection, Mapping
from functools import singledispatch
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lisa_spark.storage.folders import Folder

Table: TypeAlias = Any  # a pa.Table or a SparkTable

# Spark reads files, and row groups within a file, in parallel.
FILE_ROWS = 2**20
GROUP_ROWS = 2**16


@singledispatch
def mapped(table: Table, function: Callable[[pa.Table], pa.Table], by: str | None = None) -> Table:
    """`function` of each part. A part has all the rows that share a value of `by`, in order.

    The function must take an empty part. Rows keep their order if it keeps unknown columns.
    """
    return function(table)


@singledispatch
def joined(table: Table, other: Table, key: str) -> Table:
    """`table` with the columns of the one row of `other` that has its key, or else nulls."""
    rows = pc.index_in(table[key], other[key].combine_chunks())
    for name in other.column_names:
        if name != key:
            table = table.append_column(name, other[name].take(rows))
    return table


@singledispatch
def stacked(table: Table, *others: Table) -> Table:
    """The rows of all. The others may be Arrow tables, whatever the first is."""
    return pa.concat_tables([table, *(other.select(table.column_names) for other in others)])


@singledispatch
def where(table: Table, column: str, values: Collection[str]) -> Table:
    return table.filter(pc.is_in(table[column], pa.array(values, pa.string())))


@singledispatch
def replaced(table: Table, column: str, values: Mapping[str, str]) -> Table:
    """The rows whose `column` is a key of `values`, with that key's value in its place."""
    at = pc.index_in(table[column], pa.array(values, pa.string()))
    new = pa.array(values.values(), pa.string()).take(at)
    table = table.set_column(table.column_names.index(column), column, new)
    return table.filter(new.is_valid()) if new.null_count else table


@singledispatch
def numbered(table: Table, column: str) -> Table:
    """With a column that counts the rows from 0, in the order in which they were read."""
    return table.append_column(column, pa.array(np.arange(len(table), dtype=np.int32)))


@singledispatch
def tally(table: Table, column: str, most: int) -> dict[str, int]:
    """How often each value occurs. At `most` values are given."""
    counts = table[column].value_counts()[:most].to_pylist()
    return {row["values"]: row["counts"] for row in counts}


@singledispatch
def least(table: Table, count: int) -> Table:
    """The first `count` rows, in the order of their columns' values."""
    return table.sort_by([(name, "ascending") for name in table.column_names])[:count]


@singledispatch
def kept(table: Table) -> Table:
    """The same rows, worked out once however often they are used."""
    return table


@singledispatch
def collected(table: Table) -> pa.Table:
    """The rows in this process, which is only for a few."""
    return table


@singledispatch
def written(table: Table, folder: Folder, order: str | None = None) -> Table:
    """Store the rows as Parquet. `order` is a column by which they ascend."""
    for number, start in enumerate(range(0, max(len(table), 1), FILE_ROWS)):
        part = pa.BufferOutputStream()
        pq.write_table(table.slice(start, FILE_ROWS), part, row_group_size=GROUP_ROWS)
        # Padded, so that readers which sort by name keep the rows in order.
        folder.write_bytes(f"part-{number:03d}.parquet", part.getvalue())
    return table


def rows(table: Table, column: str, values: Collection[str]) -> list[dict[str, Any]]:
    """The rows whose `column` holds one of `values`."""
    return collected(where(table, column, values)).to_pylist() if values else []


def with_columns(table: pa.Table, **columns: Any) -> pa.Table:
    """An Arrow table in which these columns are replaced, or else added."""
    return pa.table({name: table[name] for name in table.column_names} | columns)
