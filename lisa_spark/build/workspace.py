"""The folder in which a build writes its tables, and through which executors read the driver's."""

import tempfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession

from lisa_spark.runtime.hadoop import HadoopPath

SCRATCH = "_scratch"


class Workspace:
    def __init__(self, spark: SparkSession, location: str) -> None:
        self.spark = spark
        self.folder = HadoopPath(spark, location)

    def copy_in(self, source: Path) -> None:
        for entry in source.iterdir():
            (self.folder / entry.name).upload(entry)

    def read(self, name: str) -> DataFrame:
        return (self.folder / name).read_parquet()

    def share(self, table: pa.Table, name: str) -> DataFrame:
        """Store one of the driver's tables, and read it back as a DataFrame."""
        with tempfile.TemporaryDirectory() as scratch:
            file = Path(scratch, "part-0.parquet")
            pq.write_table(table, file)
            (self.folder / name / file.name).upload(file)
        return self.read(name)

    def write(self, frame: DataFrame, name: str, *partition_by: str) -> None:
        frame.write.partitionBy(*partition_by).parquet(str(self.folder / name))

    def clear_scratch(self) -> None:
        (self.folder / SCRATCH).delete()
