"""The operations of `graph/operations.py`, on a table that lies on the executors."""

import uuid
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import accumulate
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from lisa_spark.build.workspace import SCRATCH, Workspace
from lisa_spark.graph import operations
from lisa_spark.storage.folders import Folder

# A DataFrame has no order, so a table that needs one has this column, which ascends with it.
ROW = "_row"

_LITERALS = 1000  # More values than this reach the executors sooner as a table.
_BATCH_ROWS = 2**16


@dataclass(frozen=True)
class SparkTable:
    frame: DataFrame
    workspace: Workspace
    partitions: int  # enough that a Python worker can hold one whole

    def __len__(self) -> int:
        return self._size

    @cached_property
    def _size(self) -> int:
        return self.frame.count()

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(field.with_nullable(True) for field in to_arrow_schema(self.frame.schema))

    @property
    def order(self) -> list[str]:
        return [ROW] if ROW in self.frame.columns else []

    def select(self, columns: list[str]) -> "SparkTable":
        return self.holding(self.frame.select(*columns, *self.order))

    def rename_columns(self, names: list[str]) -> "SparkTable":
        return self.holding(self.frame.toDF(*names, *self.order))

    def drop_null(self) -> "SparkTable":
        return self.holding(self.frame.dropna())

    def holding(self, frame: DataFrame) -> "SparkTable":
        return replace(self, frame=frame)

    def frame_of(self, other: operations.Table) -> DataFrame:
        """Another table, which may be the driver's."""
        if isinstance(other, SparkTable):
            return other.frame
        return self.workspace.share(other, f"{SCRATCH}/{uuid.uuid4().hex}")


@operations.mapped.register(SparkTable)
def _mapped(
    table: SparkTable, function: Callable[[pa.Table], pa.Table], by: str | None = None
) -> SparkTable:
    schema, order = function(table.schema.empty_table()).schema, table.order

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for held in filter(None, [list(batches)] if by else ([batch] for batch in batches)):
            part = pa.Table.from_batches(held)
            part = part.sort_by(ROW) if by and order else part
            yield from function(part).to_batches(_BATCH_ROWS)

    frame = table.frame.repartition(table.partitions, by) if by else table.frame
    return table.holding(frame.mapInArrow(run, from_arrow_schema(schema)))


@operations.joined.register(SparkTable)
def _joined(table: SparkTable, other: SparkTable, key: str) -> SparkTable:
    return table.holding(table.frame.join(other.frame.drop(ROW), key, "left"))


@operations.stacked.register(SparkTable)
def _stacked(table: SparkTable, *others: operations.Table) -> SparkTable:
    frames = (table.frame_of(each).drop(ROW) for each in (table, *others))
    return table.holding(reduce(DataFrame.unionByName, frames))


@operations.where.register(SparkTable)
def _where(table: SparkTable, column: str, values: Collection[str]) -> SparkTable:
    if len(values) <= _LITERALS:
        return table.holding(table.frame.where(F.col(column).isin(list(values))))
    wanted = F.broadcast(table.frame_of(pa.table({column: list(values)})))
    return table.holding(table.frame.join(wanted, column, "left_semi").select(table.frame.columns))


@operations.replaced.register(SparkTable)
def _replaced(table: SparkTable, column: str, values: Mapping[str, str]) -> SparkTable:
    frame = _where(table, column, values).frame
    changed: dict[Any, Any] = {old: new for old, new in values.items() if old != new}
    return table.holding(frame.replace(changed, subset=[column]) if changed else frame)


@operations.numbered.register(SparkTable)
def _numbered(table: SparkTable, column: str) -> SparkTable:
    ordered = table.frame.repartitionByRange(table.partitions, ROW).sortWithinPartitions(ROW)
    # This id has the partition in its upper 31 bits, and the place within it in the lower 33.
    frame = _kept(table.holding(ordered.withColumn(ROW, F.monotonically_increasing_id()))).frame
    partition = F.shiftright(ROW, 33).cast("int")
    sizes = {row[0]: row[1] for row in frame.groupBy(partition).count().collect()}
    starts = accumulate((sizes.get(number, 0) for number in range(table.partitions)), initial=0)
    start = F.expr(f"array({', '.join(map(str, starts))})")[partition]
    return table.holding(frame.withColumn(column, (start + F.col(ROW) % 2**33).cast("int")))


@operations.tally.register(SparkTable)
def _tally(table: SparkTable, column: str, most: int) -> dict[str, int]:
    counts = table.frame.groupBy(column).count().orderBy(column).head(most)
    return {row[0]: row[1] for row in counts}


@operations.least.register(SparkTable)
def _least(table: SparkTable, count: int) -> SparkTable:
    return table.holding(table.frame.orderBy(table.frame.columns).limit(count))


@operations.kept.register(SparkTable)
def _kept(table: SparkTable) -> SparkTable:
    return table.holding(table.workspace.write(table.frame, f"{SCRATCH}/{uuid.uuid4().hex}"))


@operations.collected.register(SparkTable)
def _collected(table: SparkTable) -> pa.Table:
    rows = pa.Table.from_pylist([row.asDict() for row in table.frame.collect()], table.schema)
    return rows.sort_by(ROW).drop_columns(ROW) if table.order else rows


@operations.written.register(SparkTable)
def _written(table: SparkTable, folder: Folder, order: str | None = None) -> SparkTable:
    frame = table.frame.drop(ROW)
    if order:  # Spark names its files in the order of their partitions.
        frame = frame.repartitionByRange(table.partitions, order).sortWithinPartitions(order)
    return table.holding(table.workspace.write(frame, folder.name))  # which lies in the workspace
