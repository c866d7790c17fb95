"""The one reader of users' tables: any format, as a stream of batches.

for texts, times in read_columns(Source("posts.csv"), {"--text": "body", "--time": "day"}):
    ...
"""

import io
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import chain, islice
from typing import IO, Any, TypeVar

import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular.cells import (
    Batch,
    as_table,
    column_of,
    text_array,
)
from lisa_spark.storage.tabular.columns import DEFAULT_TEXT
from lisa_spark.storage.tabular.delimited import Dialect, Record, find_dialect, header_at, records
from lisa_spark.storage.tabular.formats import Source, format_of
from lisa_spark.storage.tabular.objects import json_kind, parse_objects
from lisa_spark.storage.tabular.partitions import files_of, path_columns, with_path
from lisa_spark.storage.tabular.streams import MAX_LINE, decoded, open_input
from lisa_spark.storage.tabular.workbooks import workbook_column, workbook_rows

BATCH_ROWS, BATCH_BYTES = 8192, 4_000_000
# Parquet does not tell how large its rows are once decoded, so batches are gathered from pieces.
_PARQUET_PIECE = 128
_JSON_ARRAY_LIMIT = 2**30

T = TypeVar("T")


class Reader:
    """An open table. `batches` has at least one, even if it is empty.

    `column` is the one that the user named, if any. It shows which line is the header.
    """

    def __init__(self, stream: IO[bytes], source: Source, column: str | None = None) -> None:
        self.source, self.column = source, column or DEFAULT_TEXT
        self.format = source.format or format_of(source)
        self.dialect, self.encoding = Dialect(), "utf-8"
        self.marked = self.format == "xlsx" or bool(source.encoding)  # as spreadsheets save
        self.blank_lines = 0  # passed over, since they are no row
        self.batches: Iterator[Batch]
        if self.format == "parquet":
            self.batches = _parquet(stream, source)
        elif self.format == "xlsx":
            self.batches = self._workbook(workbook_rows(stream, source, self.column))
        else:
            self.batches = self._text(stream, tabular=bool(column or source.delimiter))

    def _text(self, stream: IO[bytes], tabular: bool) -> Iterator[Batch]:
        source = self.source
        limit = _JSON_ARRAY_LIMIT if self.format == "json" else MAX_LINE
        lines, self.encoding, marked = decoded(stream, source, limit)
        self.marked |= marked
        if not (self.format or tabular):
            self.format = "document" if source.prose else "lines"
        if self.format == "document":
            self.column = DEFAULT_TEXT
            text = "".join(next(_batched(lines, len, MAX_LINE, MAX_LINE)))
            if len(text) > MAX_LINE:
                raise InputError(
                    f"{source} is over the limit of {MAX_LINE:,} characters. Split it."
                )
            return iter([pa.table({DEFAULT_TEXT: [text]})])
        if self.format == "lines":
            self.column = DEFAULT_TEXT
            batches = _batched(lines, len, 1 if stream.isatty() else BATCH_ROWS)  # someone types
            texts = ([line.rstrip("\r\n") for line in batch] for batch in batches)
            return (pa.table({DEFAULT_TEXT: pa.array(each, pa.string())}) for each in texts)
        sample = next(_batched(lines, len))
        lines = chain(sample, lines)
        if kind := json_kind(self.format, sample):
            self.format = kind
            return self._objects(lines)
        whole = len(sample) < BATCH_ROWS and sum(map(len, sample)) <= BATCH_BYTES
        self.dialect = find_dialect(sample, replace(source, format=self.format), self.column, whole)
        self.format = "tsv" if self.dialect.delimiter == "\t" else "csv"
        return self._delimited(records(lines, self.dialect, source))

    def _delimited(self, rows: Iterator[Record]) -> Iterator[Batch]:
        header, cells = self._below_header(rows)
        for batch in _batched(cells, lambda row: len("".join(row))):
            columns = list(zip(*batch, strict=True)) or [()] * len(header)
            yield pa.table([pa.array(column, pa.string()) for column in columns], header)

    def _workbook(self, rows: list[list[Any]]) -> Iterator[Batch]:
        top = [[str(cell or "") for cell in row] for row in rows[:100]]
        titles = (self.source.header and header_at(top, self.column)) or 0
        self.dialect = Dialect(titles=titles)
        header, cells = self._below_header(islice(enumerate(rows, 1), titles, None))
        columns = list(zip(*cells, strict=True)) or [()] * len(header)
        table = pa.table(list(map(workbook_column, columns)), header)
        return (table.slice(at, BATCH_ROWS) for at in range(0, len(table) or 1, BATCH_ROWS))

    def _below_header(self, rows: Iterator[Record]) -> tuple[list[str], Iterator[list[Any]]]:
        """The names, and rows that are as wide as they are."""
        first = next((each for each in rows if any(each[1])), None)
        if first is None:
            raise InputError(f"{self.source} is empty. It needs a header row, at least.")
        if self.source.header:
            header = ["" if name is None else str(name) for name in first[1]]
            return header, self._fitted(rows, len(header))
        header = [f"column_{at}" for at in range(1, len(first[1]) + 1)]
        return header, self._fitted(chain([first], rows), len(header))

    def _fitted(self, rows: Iterable[Record], width: int) -> Iterator[list[Any]]:
        for line, row in rows:
            if len(row) == width:
                yield row
            elif any(row[width:]):
                raise InputError(
                    f"{self.source}, line {line}: it has {len(row)} cells and the header {width}. "
                    f"Put quotes around any text that contains {self.dialect.delimiter!r}, with no "
                    "space before the first quote, or use --format lines if each line is one text."
                )
            elif width > 1 and len(row) <= 1 and not "".join(row).strip():
                self.blank_lines += 1
            else:
                yield (row + [""] * width)[:width]

    def _objects(self, lines: Iterable[str]) -> Iterator[Batch]:
        if self.format == "json":
            objects = parse_objects([(0, "".join(lines))], self.source)
            yield from _batched(objects, lambda each: len(str(each)))
            return
        for batch in _batched(enumerate(lines, 1), lambda numbered: len(numbered[1])):
            filled = [(number, line) for number, line in batch if not line.isspace()]
            self.blank_lines += len(batch) - len(filled)
            yield parse_objects(filled, self.source)


@contextmanager
def open_table(source: Source, column: str | None = None) -> Iterator[Reader]:
    """A file, or a folder of them as Spark writes it."""
    files = files_of(source)
    first, *others = files.values()

    def every_batch(own: Iterator[Batch]) -> Generator[Batch, None, None]:
        paths = path_columns(list(files), reader.format)
        yield from (with_path(batch, paths, 0) for batch in own)
        for at, file in enumerate(others, 1):
            with open_input(file) as stream:
                reader.source, other = file, Reader(stream, file, column)
                yield from (with_path(batch, paths, at) for batch in other.batches)
                reader.blank_lines += other.blank_lines

    with open_input(first) as stream:
        reader = Reader(stream, first, column)
        with closing(every_batch(reader.batches)) as batches:
            if reader.format == "document":  # each of which is one row
                gathered = _batched(batches, lambda batch: as_table(batch).nbytes)
                reader.batches = (
                    pa.concat_tables(each).combine_chunks() for each in gathered if each
                )
            else:
                reader.batches = filled(batches)
            yield reader


def filled(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Those that have rows. If none has, the last one, which may still show the columns."""
    seen = False
    for batch in batches:
        if len(batch):
            seen = True
            yield batch
    if not seen:
        yield batch


def read_columns(source: Source, columns: Mapping[str, str | None]) -> Iterator[list[pa.Array]]:
    """For each batch, an array for each of `columns`, which maps options to their values.

    The first is the text, where None stands for its default. CSV and JSON give strings.
    """
    with open_table(source, next(iter(columns.values()))) as reader:
        asked = dict(zip(columns, [reader.column, *list(columns.values())[1:]], strict=True))
        for at, batch in enumerate(filter(len, reader.batches)):
            found = [column_of(batch, name or "", option, not at) for option, name in asked.items()]
            yield [text_array(x) if isinstance(x, list) else x.combine_chunks() for x in found]


def _parquet(stream: Any, source: Source) -> Iterator[Batch]:
    import pyarrow.parquet as pq

    try:
        # Its index is at its end, so a pipe is read whole. Nanoseconds would end in the year 2262.
        whole = stream if stream.seekable() else io.BytesIO(stream.read())
        file = pq.ParquetFile(
            whole, pre_buffer=False, buffer_size=1 << 20, coerce_int96_timestamp_unit="us"
        )
        pieces = file.iter_batches(_PARQUET_PIECE, use_threads=False)
        for batch in _batched(pieces, lambda piece: piece.nbytes, BATCH_ROWS // _PARQUET_PIECE):
            yield pa.Table.from_batches(batch, file.schema_arrow).combine_chunks()
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{source} cannot be read as Parquet: {error}") from None


def _batched(
    items: Iterable[T], weigh: Callable[[T], int], size: int = BATCH_ROWS, most: int = BATCH_BYTES
) -> Iterator[list[T]]:
    batch: list[T] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if len(batch) == size or weight > most:
            yield batch
            batch, weight = [], 0
    yield batch
