"""A user's tables, exported by the executors straight into the lexicon that is being built."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.dataset as ds
from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql import types as T
from pyspark.sql.pandas.types import from_arrow_type

from lisa_spark.build.spark_tables import ROW, SparkTable
from lisa_spark.build.workspace import SCRATCH, Workspace
from lisa_spark.errors import InputError
from lisa_spark.graph.export import convert
from lisa_spark.graph.inputs import OwnTables, gather
from lisa_spark.graph.readers.wordnet_tables import count_rows, find_files, find_tables
from lisa_spark.graph.store import Graph
from lisa_spark.runtime.failures import root_cause
from lisa_spark.runtime.session import is_local
from lisa_spark.runtime.sql import graph_settings, sql_settings
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.hadoop import not_a_glob
from lisa_spark.storage.locations import Location

# Local tables up to this size, which is WordNet's, are exported before Spark has even started.
SMALL_ROWS, SMALL_BYTES = 800_000, 32 * 2**20

_ROWS_PER_PARTITION = 500_000
_HASHED_WHOLE = 64 * 2**20  # Spark holds a file in memory to hash it. A larger one is streamed.
# Spark has no unsigned numbers, and reads each as the next wider type.
_WIDER = {8: T.ShortType(), 16: T.IntegerType(), 32: T.LongType(), 64: T.DecimalType(20)}


def is_for_executors(wordnet: Location | None) -> bool:
    """Whether `wordnet` is a folder of tables that is large, or is not on this machine."""
    if not wordnet or not find_tables(folder := Folder.at(wordnet)):
        return False
    return (
        not folder.is_local
        or sum(find_files(folder).values()) > SMALL_BYTES
        or count_rows(folder, str(wordnet)) > SMALL_ROWS
    )


def export_on_executors(
    workspace: Workspace,
    wordnet: Location | None,
    affect: Location | None,
    translations: Sequence[Location] = (),
    modern_words: bool = False,
    encoding: str | None = None,
) -> Graph:
    """`export`, of a folder of tables. It is not cached, since no copy stays on the driver."""
    spark, name, folder = workspace.spark, str(wordnet), Folder.at(str(wordnet))
    rows = count_rows(folder, name)
    if folder.is_local and not is_local(spark):  # A local path may be the driver's alone.
        given, folder = folder, workspace.folder / SCRATCH / "given"
        for file in find_files(given):
            folder.copy_file(given, file)
    partitions = max(spark.sparkContext.defaultParallelism, rows // _ROWS_PER_PARTITION)
    with ExitStack() as stack:
        stack.enter_context(sql_settings(spark, graph_settings(spark, rows)))
        stack.enter_context(_as_input_errors(name))
        own = OwnTables(folder, name, partial(_checksums, spark))
        inputs = replace(gather(stack, wordnet, affect, translations, modern_words), wordnet=own)
        load = partial(_load, workspace, partitions)
        return convert(inputs, inputs.checksums(), workspace.folder, encoding, load)


def _load(
    workspace: Workspace,
    partitions: int,
    place: Folder,
    dataset: ds.FileSystemDataset,
    columns: list[str],
) -> SparkTable:
    """The files that Arrow found, with the types that it found."""
    types = {name: _spark_type(dataset.schema.field(name).type) for name in columns}
    schema = T.StructType([T.StructField(name, kind) for name, kind in types.items() if kind])
    files = [not_a_glob(place.uri + file.removeprefix(place.path)) for file in dataset.files]
    reader = workspace.spark.read.schema(schema)
    if dataset.files != [place.path]:
        reader = reader.option("basePath", place.uri)
    frame = reader.parquet(*files)
    values = [F.col(name) if types[name] else F.lit(None).cast("string") for name in columns]
    if place.name.startswith("edges"):  # their order is of no account
        return SparkTable(frame.select(*values), workspace, partitions)
    return SparkTable(frame.select(*values, _position(frame).alias(ROW)), workspace, partitions)


def _position(frame: DataFrame) -> Column:
    """A number that ascends with the files' names, and with the rows in each."""
    file = F.col("_metadata.file_path")
    paths = sorted((row[0] for row in frame.select(file).distinct().collect()), key=unquote)
    starts = (F.lit(each) for number, path in enumerate(paths) for each in (path, number))
    start = F.create_map(*starts).cast("map<string,bigint>")[file] * 2**40
    return start + F.col("_metadata.row_index")


def _spark_type(kind: pa.DataType) -> T.DataType | None:
    """None for a column that can hold nothing, which is how Arrow writes one of only nulls."""
    if pa.types.is_null(kind):
        return None
    if pa.types.is_dictionary(kind):
        return _spark_type(kind.value_type)
    if hasattr(kind, "value_field"):  # any kind of list
        element = _spark_type(kind.value_type)
        return T.ArrayType(element or T.IntegerType())
    if pa.types.is_unsigned_integer(kind):
        return _WIDER[kind.bit_width]
    return T.StringType() if "string" in str(kind) else from_arrow_type(kind)


def _checksums(spark: SparkSession, folder: Folder, names: list[str]) -> dict[str, str]:
    """SHA-256 of those files that the executors can hash."""
    uris = [not_a_glob(f"{folder.uri}/{name}") for name in names]
    files = spark.read.format("binaryFile").load(uris).where(F.col("length") <= _HASHED_WHOLE)
    hashed = files.select("path", F.sha2("content", 256)).collect()
    return {path.partition(f"{folder.path}/")[2]: digest for path, digest in hashed}


@contextmanager
def _as_input_errors(source: str) -> Iterator[None]:
    """What a check found on an executor comes back inside Spark's own error."""
    try:
        yield
    except (PySparkException, Py4JJavaError) as error:
        if found := re.search(r"lisa_spark\.errors\.InputError: (.+)", str(error)):
            raise InputError(found[1]) from error
        if re.search("FAILED_READ_FILE|error while reading file|cannot be converted", str(error)):
            raise InputError(
                f"A table in {source} is not readable Parquet: {root_cause(str(error), 2)} "
                "Write it again."
            ) from error
        raise
