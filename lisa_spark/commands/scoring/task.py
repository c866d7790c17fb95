"""What a Spark task does with its share of the files: the same as `lisa score` does locally."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.commands.scoring.rows import Scoring
from lisa_spark.storage.tabular.cells import as_objects
from lisa_spark.storage.tabular.formats import Source
from lisa_spark.storage.tabular.objects import json_encoder
from lisa_spark.storage.tabular.partitions import with_path
from lisa_spark.storage.tabular.reader import Reader, filled
from lisa_spark.storage.tabular.writer import Writer, conformed


@dataclass
class Task:
    source: Source  # with its format
    scoring: Scoring
    writer: Writer
    files: dict[str, int]  # by `path_of`, each file's row in `paths`
    paths: pa.Table  # the columns that the files' paths stand for
    head: bytes = b""  # the lines down to the header, for a part that starts within a file
    parquet: pa.Schema | None = None  # the input's columns
    schema: pa.Schema | None = None  # the output's

    def run(
        self, batches: Iterable[pa.RecordBatch], counts: Counter[str]
    ) -> Iterator[pa.RecordBatch]:
        """`batches` hold a file's lines or columns, and last a column of "offset URI"."""
        for place, pieces in groupby(_pieces(batches), lambda piece: piece[0]):
            offset, uri = place.split(" ", 1)
            source = replace(self.source, location=path_of(uri))
            tables = (table for _, table in pieces)
            if self.parquet:
                reader = Reader(io.BytesIO(), source, self.scoring.column)
                reader.batches = (
                    t.rename_columns(self.parquet.names).cast(self.parquet) for t in tables
                )
            else:
                chunks = (b"\n".join([*table[0].to_pylist(), b""]) for table in tables)
                if offset != "0":  # Lines are counted from there.
                    source = replace(source, location=f"{source} (after byte {offset})")
                    chunks = chain([self.head], chunks)  # type: ignore[assignment]
                reader = Reader(io.BufferedReader(_Joined(chunks)), source, self.scoring.column)
            for table in filter(len, self.scored(reader, uri, counts)):
                table = conformed(table, self.schema)
                yield from table.rename_columns(
                    list(map(str, range(table.num_columns)))
                ).to_batches()

    def scored(self, reader: Reader, uri: str, counts: Counter[str]) -> Iterator[pa.Table]:
        """Rows as Spark's writer takes them: JSON as lines, and CSV as cells of text."""
        row = self.files[path_of(uri)]
        reader.batches = filled(with_path(batch, self.paths, row) for batch in reader.batches)
        for batch in self.scoring.rows(reader, self.writer, counts):
            if self.writer.format == "jsonl":
                lines = map(json_encoder(), as_objects(batch))
                encoded = [line.encode(errors="backslashreplace") for line in lines]
                yield pa.table({"value": pa.array(encoded, pa.string())})
            else:
                yield batch if self.writer.format == "parquet" else self.writer.text_cells(batch)


def path_of(uri: str) -> str:
    """Spark spells a file's URI in more than one way."""
    return unquote(uri).replace(":///", ":/", 1)


def _pieces(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[str, pa.Table]]:
    for batch in batches:
        last, start = batch.num_columns - 1, 0
        places, cells = pc.run_end_encode(batch[last]), pa.table(batch).remove_column(last)
        for place, end in zip(places.values.to_pylist(), places.run_ends.to_pylist(), strict=True):
            yield place, cells.slice(start, end - start)
            start = end


class _Joined(io.RawIOBase):
    """Chunks of bytes as one file."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks, self._current = filter(None, chunks), io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._current.readinto(buffer)):
            self._current = io.BytesIO(next(self._chunks, b""))
        return size or self._current.readinto(buffer)
