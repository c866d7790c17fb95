"""Scoring a column of text in any Spark job: batch, Structured Streaming or Spark Connect."""

import copyreg
import hashlib
import io
import pickle
import re
import sys
import threading
import types
from collections.abc import Callable, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

import lisa_spark
from lisa_spark.api import Lexicon
from lisa_spark.errors import InputError, SetupError, missing_extra
from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.runtime.failures import spark_errors
from lisa_spark.runtime.requirements import check_packages
from lisa_spark.runtime.session import check_versions, prepare
from lisa_spark.storage.locations import Location
from lisa_spark.storage.tabular.columns import text_column

try:
    from pyspark import cloudpickle
    from pyspark.errors import AnalysisException
    from pyspark.sql import Column, DataFrame, SparkSession
    from pyspark.sql import functions as F
    from pyspark.sql.pandas.types import from_arrow_schema

    from lisa_spark.storage.hadoop import as_spark_wrote, is_connect, qualified
except ImportError as error:
    raise missing_extra("with_affect", "spark") from error

# Builds kept ready, on the driver and in each Python worker
_KEPT = 3
_packed: dict[tuple[str, ...], tuple[bytes, pa.Schema, pa.Schema]] = {}
_packing = threading.Lock()

# Before Python 3.12 a cached property holds a lock, so a class with one cannot be sent by value.
copyreg.pickle(cached_property, lambda it: (cached_property, (it.func,), {"attrname": it.attrname}))


def with_affect(
    df: DataFrame,
    lexicon: Location | Lexicon | None = None,
    text: str | Column = "text",
    *,
    output: str = "affect",
    terms: bool = False,
    senses: str = "average",
    lang: str = ENGLISH,
) -> DataFrame:
    """`df` with a struct column `output`, whose fields are those of `Lexicon.score_texts`.

    `lexicon` is as for `Lexicon.open`. It is read here, on the driver, and travels with the query.
    So executors need neither its folder nor this package, and a query keeps to one build.
    """
    if output.lower() in map(str.lower, df.columns):
        raise InputError(
            f"The DataFrame already has a column {output!r}. Drop it, or pass another output=."
        )
    texts = _texts(df, text)
    return df.withColumn(output, _affect(df.sparkSession, lexicon, terms, senses, lang)(texts))


def register(
    spark: SparkSession,
    lexicon: Location | Lexicon | None = None,
    name: str = "affect",
    *,
    terms: bool = False,
    senses: str = "average",
    lang: str = ENGLISH,
) -> None:
    """Offer `with_affect`'s struct to Spark SQL: `SELECT affect(body).valence FROM posts`."""
    spark.udf.register(name, _affect(spark, lexicon, terms, senses, lang))


def build_lexicon(
    spark: SparkSession,
    out: Location = "out/lexicon",
    *,
    conf_file: str | Path | None = None,
    targets: str | Sequence[str] = (),
    seeds: Location | None = None,
    wordnet: Location | None = None,
    affect: Location | None = None,
    translations: Location | Sequence[Location] = (),
    engine: str = "pregel",
    jars: str | Sequence[str] = (),
    quiet: bool = False,
) -> Lexicon:
    """`lisa build` on your session, which stays open and keeps its settings."""
    if is_connect(spark):
        raise SetupError(
            "A build needs the driver's JVM, which Spark Connect does not give its clients. Run "
            "`lisa build` or spark-submit.sh, or use a classic session. with_affect works here."
        )
    check_packages()
    from lisa_spark.build.pipeline import build
    from lisa_spark.build.plan import planner
    from lisa_spark.runtime.progress import Progress
    from lisa_spark.settings import load_settings

    settings = load_settings(conf_file, **({"targets": _names(targets)} if targets else {}))
    files = [translations] if isinstance(translations, str | PathLike) else list(translations)
    with spark_errors():
        prepare(spark, engine == "pregel", _names(jars))
        plan = planner(
            settings,
            engine=engine,
            wordnet=wordnet,
            affect=affect,
            translations=files,
            seeds_file=seeds,
        )
        build(spark, plan, str(out), Progress(quiet))
        return Lexicon.open(qualified(spark, str(out)))


def _affect(
    spark: SparkSession, lexicon: Location | Lexicon | None, terms: bool, senses: str, lang: str
) -> Callable[[Column], Column]:
    payload, plain, explained = _pack(_opened(spark, lexicon), senses, lang)
    return _udf(payload, explained if terms else plain, terms)


def _opened(spark: SparkSession, lexicon: Location | Lexicon | None) -> Lexicon:
    if not is_connect(spark):
        check_versions(spark)
    if isinstance(lexicon, Lexicon):
        return lexicon
    if lexicon is None:
        return Lexicon.open()
    with as_spark_wrote(spark, str(lexicon)) as location:
        return Lexicon.open(location)


def _names(given: str | Sequence[str]) -> list[str]:
    names = given.split(",") if isinstance(given, str) else given
    return [str(name).strip() for name in names if name]


def column_named(name: str) -> Column:
    """The top-level column `name`, whatever dots or backticks it holds."""
    return F.col(f"`{name.replace('`', '``')}`")


def _texts(df: DataFrame, text: str | Column) -> Column:
    if not isinstance(text, str):
        if not hasattr(text, "cast"):  # Spark Connect has a Column class of its own
            raise InputError(f"text= takes one column or its name, not {text!r}.")
        column = text
    elif text not in df.columns and re.match(r"`|.+\.", text):
        column = F.col(text)  # a nested field
    else:  # checked here, since Spark would log an error of its own as well
        column = column_named(df.columns[text_column(df.columns, text, "text=")])
    try:
        kind = df.select(column).schema[0].dataType
    except AnalysisException as error:
        raise InputError(f"Cannot score {text!r}: {str(error).splitlines()[0]}") from None
    if kind.typeName() not in ("string", "varchar", "char", "void"):
        raise InputError(
            f"The column {text!r} holds {kind.simpleString()}, not text. "
            "Name another, or cast it to string."
        )
    return column.cast("string")


def _pack(lexicon: Lexicon, senses: str, lang: str = ENGLISH) -> tuple[bytes, pa.Schema, pa.Schema]:
    """The scorer with its code, so that it loads where this package is absent or older."""
    key = lexicon.store.manifest.build_id + lexicon.own.digest(), senses, lang
    with _packing:
        if key not in _packed:
            scorer = lexicon.scorer(senses, lang)
            payload = pickled_with_code(scorer)
            if len(_packed) >= _KEPT:
                del _packed[next(iter(_packed))]
            _packed[key] = payload, scorer.schema(), scorer.schema(terms=True)
        return _packed[key]


class _PortablePickler(cloudpickle.CloudPickler):
    """NumPy's own pickles name its private modules, which differ between versions 1 and 2."""

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, np.ndarray):
            return np.ndarray, (obj.shape, obj.dtype.str, bytearray(obj.tobytes()))
        if isinstance(obj, np.generic):
            return type(obj), (obj.item(),)
        return super().reducer_override(obj)


def pickled_with_code(value: object) -> bytes:
    """A zstd-compressed pickle that holds as much of this package as `value` needs."""
    registered = lisa_spark.__name__ in cloudpickle.list_registry_pickle_by_value()
    cloudpickle.register_pickle_by_value(lisa_spark)
    try:
        _PortablePickler(stream := io.BytesIO()).dump(value)
        return pa.compress(stream.getbuffer(), "zstd", asbytes=True)
    finally:
        if not registered:
            cloudpickle.unregister_pickle_by_value(lisa_spark)


def _udf(payload: bytes, schema: pa.Schema, terms: bool) -> Callable[[Column], Column]:
    # Nested functions are pickled by value. They must name no function of this package.
    digest = hashlib.sha256(payload).hexdigest()

    def score(texts: Any) -> pa.Table:
        # Spark unpickles a UDF for each task. A module lasts as long as the worker does.
        holder = sys.modules.setdefault("_lisa_scorers", types.ModuleType("_lisa_scorers"))
        loaded = vars(holder).setdefault("loaded", {})
        if digest not in loaded:
            if len(loaded) >= _KEPT:
                del loaded[next(iter(loaded))]
            loaded[digest] = pickle.loads(pa.input_stream(pa.py_buffer(payload), "zstd").read())
        return loaded[digest].score(texts, terms)

    def affect(texts: pa.Array) -> pa.Array:
        return score(texts).to_struct_array().combine_chunks()

    if hasattr(F, "arrow_udf"):  # Spark 4.1 and later
        return F.arrow_udf(affect, from_arrow_schema(schema))  # type: ignore[call-overload]

    import pandas as pd

    def affect_by_pandas(texts: pd.Series) -> pd.DataFrame:
        return score(texts.tolist()).to_pandas()

    return F.pandas_udf(affect_by_pandas, from_arrow_schema(schema))  # type: ignore[call-overload]
