"""A graph's synsets in blocks of consecutive indexes, with a value for each on the executors."""

import gc
import pickle
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark import RDD, StorageLevel
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema
from scipy.sparse import issparse, vstack


@dataclass(frozen=True)
class Blocks:
    """Partition n of `rdd` holds one value: that of the synsets from n x `size` on."""

    rdd: RDD
    size: int

    @classmethod
    def of(cls, frame: DataFrame, index: str, size: int, synsets: int) -> "Blocks":
        """The rows of `frame` as Arrow tables, by the synset that the column `index` names."""
        schema = to_arrow_schema(frame.schema)

        def split(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            for batch in batches:
                block = batch[index].to_numpy() // size
                for number in np.unique(block):
                    rows = pickle.dumps(batch.filter(block == number))
                    yield pa.record_batch([[int(number)], [rows]], ["block", "rows"])

        def table(pieces: list[bytes]) -> pa.Table:
            return pa.Table.from_batches(map(pickle.loads, pieces), None if pieces else schema)

        pieces = frame.mapInArrow(split, "block long, rows binary").rdd.map(tuple)
        return cls(_delivered(pieces, -(-synsets // size), table), size)

    def map(self, function: Callable[..., Any], *others: "Blocks") -> "Blocks":
        """`function` of each block's value, and of its values in `others`."""

        def applied(values: Iterable[Any]) -> list[Any]:
            _freeze_imports()
            return [function(*values)]

        # A union of RDDs that are partitioned alike joins their partitions, and moves nothing.
        together = reduce(RDD.union, (each.rdd for each in (self, *others)))
        return replace(self, rdd=together.mapPartitions(applied, True))

    def numbers(self) -> "Blocks":
        return replace(self, rdd=self.rdd.mapPartitionsWithIndex(lambda number, _: [number], True))

    def kept(self) -> "Blocks":
        # A value is one large record, which Spark cannot spill in time from its heap.
        self.rdd.persist(StorageLevel.DISK_ONLY)
        return self

    def total(self, add: Callable[[Any, Any], Any]) -> Any:
        """All the values in one, in no set order. This alone brings anything to the driver."""
        return self.rdd.treeReduce(add)

    def routes(self) -> "Blocks":
        """From the ascending indexes that each block wants, to what each must send to whom."""
        size = self.size

        def requests(asker: int, values: Iterable[np.ndarray]) -> Iterator[tuple[int, Any]]:
            (wanted,) = values
            for owner in np.unique(wanted // size).tolist():
                yield owner, (owner, asker, wanted[wanted // size == owner] - owner * size)

        asked = self.rdd.mapPartitionsWithIndex(requests)
        return replace(self, rdd=_delivered(asked, self.rdd.getNumPartitions(), list)).kept()

    def fetched(self, routes: "Blocks") -> "Blocks":
        """From a matrix with a row for each own synset, to one with a row for each wanted."""
        if self.rdd.getNumPartitions() == 1:  # It wants its own synsets, and there are no others.
            return self

        def answers(rows: Any, requests: list[Any]) -> list[tuple[int, Any]]:
            return [(asker, (owner, rows[at])) for owner, asker, at in requests]

        def in_order(parts: list[tuple[int, Any]]) -> Any:
            return stack([rows for _owner, rows in sorted(parts, key=lambda part: part[0])])

        sent = self.map(answers, routes).rdd.mapPartitions(chain.from_iterable)
        return replace(self, rdd=_delivered(sent, self.rdd.getNumPartitions(), in_order))


def stack(matrices: list[Any]) -> Any:
    return vstack(matrices, format="csr") if issparse(matrices[0]) else np.concatenate(matrices)


def frame_of(spark: SparkSession, tables: RDD, schema: pa.Schema) -> DataFrame:
    """The rows of an RDD of Arrow tables."""

    def unpacked(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            for table in batch["rows"].to_pylist():
                yield from pickle.loads(table).to_batches()

    packed = spark.createDataFrame(tables.map(lambda table: (pickle.dumps(table),)), "rows binary")
    return packed.mapInArrow(unpacked, from_arrow_schema(schema))


@cache
def _freeze_imports() -> None:
    """Spark collects garbage after each task, which is slow if it must go through scikit-learn."""
    gc.freeze()


def _delivered(parcels: RDD, blocks: int, combine: Callable[[list[Any]], Any]) -> RDD:
    """From pairs of a block's number and anything, to `combine` of all that each block gets."""
    return parcels.partitionBy(blocks).mapPartitions(
        lambda pairs: [combine([parcel for _block, parcel in pairs])], True
    )
