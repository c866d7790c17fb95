"""A user's rows with their scores added: the same code on this machine and on executors."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular.cells import Batch, as_table, column_of, names_of
from lisa_spark.storage.tabular.columns import free_prefix
from lisa_spark.storage.tabular.formats import Source, Target
from lisa_spark.storage.tabular.reader import Reader, open_table
from lisa_spark.storage.tabular.streams import check_distinct
from lisa_spark.storage.tabular.writer import Writer

DECIMALS = 4  # of the scores, except in Parquet


@dataclass
class Scoring:
    score: Callable[[Any], pa.Table]  # a row for each text
    column: str | None = None
    by: str | None = None
    prefix: str | None = None  # None until the first rows show whether our names need one

    def rows(self, reader: Reader, writer: Writer, counts: Counter[str]) -> Iterator[Batch]:
        for at, batch in enumerate(reader.batches):
            texts = column_of(batch, reader.column, "--text", required=bool(batch) and not at)
            scores = self.score(_checked(texts, reader))
            counts.update(rows=len(scores), unmatched=scores["valence"].null_count)
            if reader.format == "document":  # which may be a whole book
                batch = as_table(batch).drop_columns(reader.column)
            writer.as_read = len(names_of(batch)) * writer.same_format
            scores = scores.rename_columns(self._names(names_of(batch), scores.column_names))
            yield _side_by_side(batch, scores, writer.format)
        counts.update(blank_lines=reader.blank_lines)

    def _names(self, theirs: list[str], ours: list[str]) -> list[str]:
        self.prefix = free_prefix(theirs, ours, self.prefix, "--prefix ")
        return [self.prefix + name for name in ours]


def score_file(source: Source, target: Target, scoring: Scoring) -> Counter[str]:
    """On this machine, a batch at a time."""
    counts: Counter[str] = Counter()
    check_distinct(source, target.location)
    with open_table(source, scoring.column) as reader:
        writer = Writer(target, reader)
        writer.write(scoring.rows(reader, writer, counts))
    return counts + Counter(formulas=writer.formulas, titles=reader.dialect.titles)


def _side_by_side(batch: Batch, scores: pa.Table, written: str | None) -> Batch:
    if written != "parquet":
        scores = pa.table(list(map(_rounded, scores.columns)), scores.column_names)
    if isinstance(batch, list) and written in ("json", "jsonl"):
        return [each | added for each, added in zip(batch, scores.to_pylist(), strict=True)]
    cells = as_table(batch, typed=written == "parquet")
    return pa.table(cells.columns + scores.columns, cells.column_names + scores.column_names)


def _checked(texts: Any, reader: Reader) -> Any:
    """A few numbers may stray into a column of text, but a column of them is the wrong one."""
    if isinstance(texts, list):
        kinds = {type(text) for text in texts} - {type(None)}
        wrong = kinds and str not in kinds and len(texts) > 1
    else:
        kind = getattr(texts.type, "value_type", texts.type)
        wrong = (pa.types.is_primitive(kind) or pa.types.is_decimal(kind)) and pc.count(
            texts
        ).as_py()
    if wrong:
        raise InputError(f"The column {reader.column!r} holds no text. Name another with --text.")
    return texts


def _rounded(column: pa.ChunkedArray) -> pa.ChunkedArray:
    # Adding zero turns -0.0 into 0.0.
    return pc.add(pc.round(column, DECIMALS), 0.0) if pa.types.is_floating(column.type) else column
