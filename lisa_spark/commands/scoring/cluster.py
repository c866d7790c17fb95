"""Scoring files with Spark's own readers and writers: the job behind jobs/score.py."""

import io

from py4j.protocol import Py4JJavaError
from pyspark.errors import AnalysisException, PySparkException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

from lisa_spark.api import Lexicon
from lisa_spark.commands.scoring.request import DECIMALS, Request, compression_of
from lisa_spark.errors import InputError
from lisa_spark.runtime.failures import root_cause
from lisa_spark.spark import column_named, with_affect
from lisa_spark.storage.columns import DEFAULT_TEXT, check_clash, text_column
from lisa_spark.storage.dialect import MERGED_ROWS, SAMPLE_LINES, Dialect, find_dialect, holds_rows
from lisa_spark.storage.readers import read_json_lines
from lisa_spark.storage.streams import text_lines

_AFFECT = "_lisa_affect"
_KEEP_NULLS = {"ignoreNullFields": "false"}


def score_files(spark: SparkSession, request: Request, lexicon: Lexicon) -> None:
    """Write a new folder of part files. Spark cannot replace one safely, so it is not asked to."""
    try:
        _score(spark, request, lexicon)
    except AnalysisException as error:
        if "PATH_ALREADY_EXISTS" in str(error):
            raise InputError(f"{request.out} exists. Delete it, or name a new folder.") from None
        raise InputError(root_cause(str(error))) from None
    except (Py4JJavaError, PySparkException) as error:
        cause = root_cause(str(error), lines=2)
        raise InputError(f"Spark could not score {request.source}: {cause}") from None


def _score(spark: SparkSession, request: Request, lexicon: Lexicon) -> None:
    names = [
        request.prefix + name for name in lexicon.scorer(request.senses).schema(request.terms).names
    ]
    read = request.named_input_format() or _unnamed_format(spark, request)
    written = request.written_format(read)
    verbatim = read == written == "jsonl"
    dialect = None
    if read in ("csv", "tsv"):
        dialect = find_dialect(_sample(spark, request), request, tabs=read == "tsv")
    if verbatim:
        rows, text = _json_objects(spark, request, names)
    else:
        rows = _table(spark, request, read, dialect)
        check_clash(rows.columns, names)
        wanted = None if read == "lines" else request.text
        text = column_named(rows.columns[text_column(rows.columns, wanted)])

    scored = with_affect(
        rows, lexicon, text, output=_AFFECT, terms=request.terms, senses=request.senses
    )
    scores = []
    for name, field in zip(names, scored.select(f"{_AFFECT}.*").schema, strict=True):
        score = F.col(_AFFECT)[field.name]
        if written != "parquet" and field.dataType.typeName() == "double":
            score = score.cast(f"decimal({DECIMALS + 1}, {DECIMALS})")
        scores.append(score.alias(name))
    if verbatim:
        start = F.regexp_replace("value", r"\}\s*\z", "")
        comma = F.when(start.rlike(r"^\s*\{\s*\z"), "").otherwise(",")
        ending = F.to_json(F.struct(*scores), _KEEP_NULLS).substr(2, 2**31 - 1)
        _write(scored.select(F.concat(start, comma, ending)), request, "text")
        return
    result = scored.select(*map(column_named, rows.columns), *scores)
    if written in ("csv", "tsv"):
        delimiter = request.written_delimiter(read, dialect.delimiter if dialect else None)
        _write_delimited(result, request, delimiter)
    else:
        _write(result, request, "json" if written == "jsonl" else written, **_KEEP_NULLS)


def _sample(spark: SparkSession, request: Request) -> list[str]:
    """The first lines, read by Spark so that any file system, folder or glob will do."""
    head = spark.read.text(request.source).select(F.col("value").cast("binary")).take(SAMPLE_LINES)
    return list(text_lines(io.BytesIO(b"".join(bytes(row[0]) + b"\n" for row in head)), request))


def _unnamed_format(spark: SparkSession, request: Request) -> str:
    files = spark.read.text(request.source).inputFiles()
    named = Request(source=files[0]).named_input_format() if files else None
    return named or request.guess_input_format("".join(_sample(spark, request)[:1]))


def _table(spark: SparkSession, request: Request, read: str, dialect: Dialect | None) -> DataFrame:
    reader = spark.read.options(mode="FAILFAST")
    if dialect:
        rows = reader.csv(
            request.source,
            sep=dialect.delimiter,
            quote='"' if dialect.quotes else "",
            escape='"',
            encoding=request.encoding,
            header=True,
            enforceSchema=False,  # files whose headers differ are an error
            multiLine=dialect.quotes,
            unescapedQuoteHandling="RAISE_ERROR",
        )
        if not dialect.guessed:
            return rows
        cells = F.concat_ws("", *map(column_named, rows.columns))
        tabs, breaks = (F.regexp_count(cells, F.lit(mark)) for mark in "\t\n")
        merged = holds_rows(tabs, breaks, len(rows.columns))
        return rows.where(F.when(merged, F.raise_error(MERGED_ROWS)).otherwise(True))
    if read == "parquet":
        return reader.parquet(request.source, mergeSchema=True)
    if read == "jsonl":
        return reader.json(request.source, encoding=request.encoding, lineSep="\n")
    return _lines(spark, request).withColumnRenamed("value", DEFAULT_TEXT)


def _lines(spark: SparkSession, request: Request) -> DataFrame:
    lines = spark.read.text(request.source)
    if request.encoding == "utf-8":
        _sample(spark, request)  # refuses another encoding
        return lines
    return lines.withColumn("value", F.decode(F.col("value").cast("binary"), request.encoding))


def _json_objects(
    spark: SparkSession, request: Request, ours: list[str]
) -> tuple[DataFrame, Column]:
    """Whole lines, so that the user's keys and numbers stay as written, and each one's text."""
    sampled = next(read_json_lines(_sample(spark, request), request)).names
    check_clash(sampled, ours)
    key = sampled[text_column(sampled, request.text)]
    fields = F.from_json("value", "map<string, string>", {"mode": "FAILFAST"})
    clash = F.arrays_overlap(F.map_keys(fields), F.array(*map(F.lit, ours)))
    refusal = F.raise_error("A row already has a key named like a score. Use --prefix lisa_")
    lines = _lines(spark, request).where(F.col("value").rlike(r"\S"))
    return lines, F.when(clash, refusal).otherwise(fields[key])


def _write_delimited(result: DataFrame, request: Request, delimiter: str) -> None:
    cells = [
        F.to_json(column_named(field.name)).alias(field.name)
        if field.dataType.typeName() in ("array", "map", "struct")
        else column_named(field.name)
        for field in result.schema
    ]
    _write(
        result.select(*cells),
        request,
        "csv",
        header="true",
        sep=delimiter,
        escape='"',
        emptyValue="",
        ignoreLeadingWhiteSpace="false",
        ignoreTrailingWhiteSpace="false",
    )


def _write(result: DataFrame, request: Request, source: str, **options: str) -> None:
    if compression := compression_of(request.out):
        options["compression"] = compression.replace("bz2", "bzip2")
    result.write.mode("errorifexists").format(source).options(**options).save(request.out)
