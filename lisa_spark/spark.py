"""Scoring a column of text in any Spark job: batch, Structured Streaming or Spark Connect."""

import hashlib
import pickle
import re
import sys
import threading
import types
from collections.abc import Callable
from typing import Any

import pyarrow as pa

import lisa_spark
from lisa_spark.api import Lexicon
from lisa_spark.errors import InputError, missing_extra
from lisa_spark.storage.columns import text_column
from lisa_spark.storage.locations import Location

try:
    from pyspark import cloudpickle
    from pyspark.errors import AnalysisException
    from pyspark.sql import Column, DataFrame
    from pyspark.sql import functions as F
    from pyspark.sql.pandas.types import from_arrow_schema
except ImportError as error:
    raise missing_extra("with_affect", "spark") from error

# Builds kept ready, on the driver and in each Python worker
_KEPT = 3
_packed: dict[tuple[str, str], tuple[bytes, pa.Schema, pa.Schema]] = {}
_packing = threading.Lock()


def with_affect(
    df: DataFrame,
    lexicon: Location | Lexicon | None = None,
    text: str | Column = "text",
    *,
    output: str = "affect",
    terms: bool = False,
    senses: str = "average",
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
    opened = lexicon if isinstance(lexicon, Lexicon) else Lexicon.open(lexicon)
    payload, plain, explained = _pack(opened, senses)
    return df.withColumn(output, _udf(payload, explained if terms else plain, terms)(texts))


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


def _pack(lexicon: Lexicon, senses: str) -> tuple[bytes, pa.Schema, pa.Schema]:
    """The scorer with its code, so that it loads where this package is absent or older."""
    key = lexicon.store.manifest.build_id, senses
    with _packing:
        if key not in _packed:
            scorer = lexicon.scorer(senses)
            registered = lisa_spark.__name__ in cloudpickle.list_registry_pickle_by_value()
            cloudpickle.register_pickle_by_value(lisa_spark)
            try:
                payload = pa.compress(cloudpickle.dumps(scorer), "zstd", asbytes=True)
            finally:
                if not registered:
                    cloudpickle.unregister_pickle_by_value(lisa_spark)
            if len(_packed) >= _KEPT:
                del _packed[next(iter(_packed))]
            _packed[key] = payload, scorer.schema(), scorer.schema(terms=True)
        return _packed[key]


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
