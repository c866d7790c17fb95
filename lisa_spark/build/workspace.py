"""The folder in which a job writes its tables, and through which executors read the driver's."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from threading import Thread

import pyarrow as pa
import pyarrow.parquet as pq
from py4j.protocol import Py4JError
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema
from pyspark.sql.types import StructType

from lisa_spark.runtime.session import is_local
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.hadoop import not_a_glob

SCRATCH = "_scratch"


@dataclass(frozen=True)
class Workspace:
    spark: SparkSession
    folder: Folder
    at_the_end: ExitStack = field(default_factory=ExitStack)

    def read(self, name: str, schema: StructType | None = None) -> DataFrame:
        """The driver finds the schema, as Spark would start a job for it."""
        table = self.folder / name
        if schema is None:
            first = next(file for file in table.sizes() if file.endswith(".parquet"))
            with table.filesystem.open_input_file(f"{table.path}/{first}") as stream:
                schema = from_arrow_schema(pq.read_schema(stream))
        return self.spark.read.schema(schema).parquet(not_a_glob(table.uri))

    def share(self, table: pa.Table, name: str) -> DataFrame:
        """Store one of the driver's tables, and read it back as a DataFrame."""
        pq.write_table(table, content := pa.BufferOutputStream())
        self.folder.write_bytes(f"{name}/part-0.parquet", content.getvalue())
        return self.read(name, from_arrow_schema(table.schema))

    def write(self, frame: DataFrame, name: str, *partition_by: str) -> DataFrame:
        """Store a frame, and read it back with its lineage cut."""
        frame.write.partitionBy(*partition_by).parquet((self.folder / name).uri)
        return self.read(name, frame.schema)

    def keep(self, frame: DataFrame) -> DataFrame:
        """Persist a frame until the workspace closes."""
        self.at_the_end.callback(frame.persist().unpersist)
        return frame

    def start(self, frame: DataFrame) -> DataFrame:
        """`keep` a frame, and compute it in the background. If that fails, so will its next use."""

        def compute() -> None:
            with suppress(Exception):
                frame.count()

        self.keep(frame)
        (thread := Thread(target=compute, daemon=True)).start()
        self.at_the_end.callback(thread.join)
        return frame


@contextmanager
def workspace(spark: SparkSession, folder: Folder) -> Iterator[Workspace]:
    """Tables under SCRATCH last until the block ends, as do a cluster's checkpoints."""
    context = spark.sparkContext
    ours = not is_local(spark) and context.getCheckpointDir() is None
    if ours:
        context.setCheckpointDir((folder / SCRATCH / "checkpoints").uri)
    try:
        with ExitStack() as at_the_end:
            yield Workspace(spark, folder, at_the_end)
    finally:
        if ours:
            with suppress(Py4JError, ConnectionError, AttributeError):  # Spark may have stopped
                context.setCheckpointDir(None)  # type: ignore[arg-type]
    (folder / SCRATCH).delete()
