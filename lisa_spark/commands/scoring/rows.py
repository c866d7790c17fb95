"""A user's rows with their scores added: the same code on this machine and on executors."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.lexicon.columns import string_column
from lisa_spark.storage.tabular.cells import Batch, as_table, column_of, names_of, without_column
from lisa_spark.storage.tabular.columns import free_prefix
from lisa_spark.storage.tabular.formats import Source, Target
from lisa_spark.storage.tabular.reader import Reader, open_table
from lisa_spark.storage.tabular.streams import check_distinct
from lisa_spark.storage.tabular.writer import Writer

DECIMALS = 4  # of the scores, except in Parquet


@dataclass
class Scoring:
    score: Callable[[Any], pa.Table]  # a row for each text, or with `by` for each part
    column: str | None = None
    by: str | None = None  # sentence or paragraph
    prefix: str | None = None  # None until the first rows show whether our names need one

    def rows(self, reader: Reader, writer: Writer, counts: Counter[str]) -> Iterator[Batch]:
        before: Counter[str] = Counter()  # rows, in each file
        for batch in reader.batches:
            texts = column_of(batch, reader.column, "--text", required=bool(batch) and not before)
            scores = self.score(_checked(texts, reader))
            counts.update(rows=len(scores), unmatched=scores["valence"].null_count)
            unscored = scores["language"].filter(scores["valence"].is_null()).drop_null()
            counts.update(f"unscored in {code}" for code in unscored.to_pylist())
            first, added = before[str(reader.source)], {}
            before[str(reader.source)] += len(batch)
            if self.by or reader.format == "document":  # A whole text may be a book.
                name, batch = without_column(batch, reader.column)
            if self.by:
                batch, added[name] = _parts(batch, texts, scores)
                scores = scores.set_column(0, "row", pc.add(scores["row"], first))
                scores = scores.drop_columns("row") if reader.format == "document" else scores
            writer.as_read = len(names_of(batch)) * writer.same_format
            names = self._names([*names_of(batch), *added], scores.column_names)
            scores = pa.table([*added.values(), *scores.columns], [*added, *names])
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


def _parts(batch: Batch, texts: Any, scores: pa.Table) -> tuple[Batch, pa.Array]:
    """For each sentence or paragraph, the cells of its row, and its own text."""
    wholes = texts if isinstance(texts, list) else texts.to_pylist()
    rows, starts, ends = scores.select(["row", "start", "end"]).to_pydict().values()
    spans = zip(rows, starts, ends, strict=True)
    parts = string_column([wholes[row][start:end] if end else None for row, start, end in spans])
    return [batch[row] for row in rows] if isinstance(batch, list) else batch.take(
        scores["row"]
    ), parts


def _side_by_side(batch: Batch, scores: pa.Table, written: str | None) -> Batch:
    if written != "parquet":
        scores = rounded(scores)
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


def rounded(scores: pa.Table) -> pa.Table:
    return pa.table(list(map(_rounded, scores.columns)), scores.column_names)


def _rounded(column: pa.ChunkedArray) -> pa.ChunkedArray:
    # Adding zero turns -0.0 into 0.0.
    return pc.add(pc.round(column, DECIMALS), 0.0) if pa.types.is_floating(column.type) else column
