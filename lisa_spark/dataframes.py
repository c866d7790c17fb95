"""Scores beside the columns of a pandas, Polars or Arrow table. Neither library is imported."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular.columns import free_prefix, text_column

Frame = TypeVar("Frame")


def with_scores(
    frame: Frame, text: str, score: Callable[[Any], pa.Table], prefix: str | None
) -> Frame:
    """`frame` and the scores of its column `text`, matched by position and never by index.

    Where the scores are of parts, their `row` says which of the frame's rows to repeat.
    """
    table: Any = frame
    kind = _kind(table)
    names = [str(name) for name in (table.column_names if kind == "arrow" else table.columns)]
    at = text_column(names, str(text), "text=")
    if kind == "pandas":
        column = table.iloc[:, at]
        scores = score(column if column.dtype == object else pa.array(column))
    else:
        scores = score(table.column(at) if kind == "arrow" else table.to_series(at).to_arrow())
    if "row" in scores.column_names:
        rows = scores["row"].to_numpy()
        table = table[rows] if kind == "polars" else table.take(rows)
    prefix = free_prefix(names, scores.column_names, prefix, "prefix=")
    scores = scores.rename_columns([prefix + name for name in scores.column_names])
    if kind == "pandas":
        return table.assign(**{name: each.array for name, each in scores.to_pandas().items()})
    if kind == "polars":
        return table.hstack(sys.modules["polars"].from_arrow(scores))
    for name, column in zip(scores.column_names, scores.columns, strict=True):
        table = table.append_column(name, column.combine_chunks())
    return table


def _kind(frame: object) -> str:
    if isinstance(frame, pa.Table | pa.RecordBatch):
        return "arrow"
    for library in ("pandas", "polars"):
        if library in sys.modules and isinstance(frame, sys.modules[library].DataFrame):
            return library
    library = type(frame).__module__.partition(".")[0]
    cure = {
        "pyspark": "For Spark, use lisa_spark.spark.with_affect.",
        "polars": "Collect a LazyFrame first, and give a Series to score_texts.",
    }.get(library, "For a list or one column, use score_texts.")
    raise InputError(
        f"score_frame takes a pandas, Polars or Arrow table, not {type(frame).__name__}. {cure}"
    )
