"""`lisa score --spark`: Spark lists, reads and writes the files, and `Task` does the rest."""

import atexit
import inspect
import io
import os
import pickle
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import simplejson
from py4j.protocol import Py4JJavaError
from pyspark.accumulators import Accumulator, AddingAccumulatorParam
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from lisa_spark.commands.scoring.rows import Scoring
from lisa_spark.commands.scoring.task import Task, path_of
from lisa_spark.errors import InputError
from lisa_spark.runtime.failures import root_cause
from lisa_spark.runtime.udf import pickled_with_code
from lisa_spark.storage.locations import locate
from lisa_spark.storage.tabular.cells import as_table
from lisa_spark.storage.tabular.formats import Source, Target, compression_of
from lisa_spark.storage.tabular.partitions import path_columns, shared_format
from lisa_spark.storage.tabular.reader import Reader
from lisa_spark.storage.tabular.streams import open_input
from lisa_spark.storage.tabular.writer import Writer

# With these, each file is read by one task, from its start to its end.
_WHOLE_FILES = ("spark.sql.files.maxPartitionBytes", "spark.sql.files.openCostInBytes")


def score_files(
    spark: SparkSession, source: Source, target: Target, scoring: Scoring
) -> Counter[str]:
    """Write a new folder of part files. Spark cannot replace one safely, so it is not asked to."""
    settings = {key: spark.conf.get(key) for key in _WHOLE_FILES}
    try:
        return _score(spark, source, target, scoring)
    except (Py4JJavaError, PySparkException) as error:
        if "PATH_ALREADY_EXISTS" in str(error):
            raise InputError(
                f"{target.location} exists. Delete it, or name a new folder."
            ) from None
        cause = root_cause(str(error)).removeprefix("lisa_spark.errors.InputError: ")
        raise InputError(f"Spark could not score {source}: {cause}") from None
    finally:
        for key, value in settings.items():
            spark.conf.set(key, str(value))


def _score(spark: SparkSession, source: Source, target: Target, scoring: Scoring) -> Counter[str]:
    pattern, names = _listed(spark, source)
    first = next(filter(_has_bytes, names), next(iter(names)))
    kind = shared_format(source, [*names.values()])
    source = replace(source, location=path_of(first), format=kind)
    with open_input(source) as stream:  # The first rows show the format and the columns.
        reader = Reader(stream, source, scoring.column)
        writer = Writer(target, reader)
        _check_supported(reader, writer)
        files = {path_of(uri): row for row, uri in enumerate(names)}
        paths = path_columns([*names.values()], reader.format)
        task = Task(replace(source, format=reader.format), scoring, writer, files, paths)
        rows = _read(spark, pattern, reader, task)
        sample = next(task.scored(reader, first, Counter())).schema
    # Spark cannot write a column with no type, which is what one of nulls has.
    task.schema = pa.schema(f.with_type(pa.string()) if f.type == pa.null() else f for f in sample)
    writer.formulas = 0  # The tasks count the sample's again.
    scored, counts = _run(rows, task)
    header = sample.names if writer.format == "parquet" else writer.header(sample.names)
    _write(scored.toDF(*header), writer)
    return counts.value + Counter(titles=reader.dialect.titles, formulas=writer.formulas)


def _run(rows: DataFrame, task: Task) -> tuple[DataFrame, Accumulator]:
    """The scored rows, in numbered columns, and the counts that writing them will add up."""
    spark, payload = rows.sparkSession, pickled_with_code(task)
    _ship_simplejson(spark)
    zero: Any = Counter()
    total = spark.sparkContext.accumulator(zero, AddingAccumulatorParam(zero.copy()))

    def run(batches: Any) -> Iterator[pa.RecordBatch]:  # It must name nothing of this package.
        loaded = pickle.loads(pa.input_stream(pa.py_buffer(payload), "zstd").read())
        counts = Counter[str]()
        yield from loaded.run(batches, counts)
        counts.update(formulas=loaded.writer.formulas)
        total.add(counts)

    numbered = pa.schema(field.with_name(str(at)) for at, field in enumerate(task.schema or ()))
    return rows.mapInArrow(run, from_arrow_schema(numbered, prefer_timestamp_ntz=True)), total


def _has_bytes(uri: str) -> bool:
    filesystem, path = locate(path_of(uri))
    return bool(filesystem.get_file_info(path).size)


def _listed(spark: SparkSession, source: Source) -> tuple[str, dict[str, str]]:
    """What to ask Spark for, and by their URIs the files' paths within the folder."""
    path = spark._jvm.org.apache.hadoop.fs.Path(os.path.expanduser(source.location))  # type: ignore  # noqa: PTH111
    filesystem = path.getFileSystem(spark._jsc.hadoopConfiguration())
    pattern = root = filesystem.makeQualified(path).toString()
    if filesystem.exists(path):  # and so is no glob
        pattern = re.sub(r"([\\*?\[\]{}])", r"\\\1", root)
    uris = spark.read.option("recursiveFileLookup", True).text(pattern).inputFiles()
    if not uris:
        raise InputError(
            f"Spark finds no file in {source}. It skips names that start with _ or a dot."
        )
    paths = {uri: path_of(uri) for uri in sorted(uris, key=path_of)}
    return pattern, {
        uri: each[len(root) + 1 :] if each.startswith(f"{root}/") else each.rpartition("/")[2]
        for uri, each in paths.items()
    }


def _check_supported(reader: Reader, writer: Writer) -> None:
    if {reader.format, writer.format} & {"xlsx", "json"}:
        raise InputError("A Spark job takes no workbook or JSON array. Leave out --spark.")
    if len("\n".encode(reader.encoding)) > 1:
        raise InputError(
            f"Spark cannot cut {reader.encoding} into lines. Leave out --spark, or use UTF-8."
        )


def _read(spark: SparkSession, pattern: str, reader: Reader, task: Task) -> DataFrame:
    """The files' columns or lines, and where each row is from. It completes `task`."""
    files = spark.read.option("recursiveFileLookup", True)
    place = F.concat_ws(" ", "_metadata.file_block_start", "_metadata.file_path").alias("_place")
    delimited = reader.format in ("csv", "tsv")
    if (
        task.scoring.by
        or reader.format == "document"
        or (delimited and (task.source.quotes is not False or not task.source.header))
    ):
        for key in _WHOLE_FILES:
            spark.conf.set(key, str(2**50))
    elif delimited:
        with open_input(reader.source) as stream:
            task.head = b"".join(islice(io.BytesIO(stream.read(2**20)), reader.dialect.titles + 1))
    if reader.format != "parquet":  # as bytes, with every CR in place
        return files.text(pattern, lineSep="\n").select(
            F.col("value").cast("binary").alias("line"), place
        )
    rows = files.parquet(pattern, mergeSchema=True)
    asks_for_zone = "timezone" in inspect.signature(to_arrow_schema).parameters  # newer Sparks
    zone: Any = {"timezone": "UTC"} if asks_for_zone else {}
    task.parquet = to_arrow_schema(rows.schema, **zone)
    if task.writer.format != "parquet":  # Times are shown in the file's own unit and zone.
        own = {
            f.name: f
            for f in as_table(next(reader.batches)).schema
            if pa.types.is_timestamp(f.type)
        }
        task.parquet = pa.schema(own.get(field.name, field) for field in task.parquet)
    reader.batches = iter([task.parquet.empty_table()])
    # Numbered, since mapInArrow takes a dot in a name for a field.
    return rows.select("*", place).toDF(*map(str, range(len(rows.columns) + 1)))


def _ship_simplejson(spark: SparkSession) -> None:
    """Executors need only NumPy, pandas and PyArrow."""
    if not any("simplejson" in name for name in spark.sparkContext.listArchives):
        scratch = tempfile.mkdtemp(prefix="lisa-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        archive = shutil.make_archive(f"{scratch}/simplejson", "zip", simplejson.__path__[0])
        spark.sparkContext.addArchive(f"{Path(archive).as_uri()}#simplejson")


def _write(result: DataFrame, writer: Writer) -> None:
    out = result.write.mode("errorifexists")
    if compression := compression_of(writer.target.location):
        out = out.option("compression", compression.replace("bz2", "bzip2"))
    if writer.format in ("parquet", "jsonl"):
        out.format(writer.format.replace("jsonl", "text")).save(writer.target.location)
        return
    out.csv(
        writer.target.location,
        header=True,
        sep=writer.dialect.delimiter,
        escape='"',
        emptyValue="",
        ignoreLeadingWhiteSpace=False,
        ignoreTrailingWhiteSpace=False,
    )
