"""Each input format as a stream of batches: always at least one, even if it is empty."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import IO, Any, TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from lisa_spark.commands.scoring.request import STANDARD_STREAM, Request
from lisa_spark.errors import InputError
from lisa_spark.storage.columns import DEFAULT_TEXT, text_column
from lisa_spark.storage.dialect import MERGED_ROWS, Dialect, holds_rows
from lisa_spark.storage.locations import locate
from lisa_spark.storage.writers import as_json
from lisa_spark.text.scorer import Texts

BATCH_ROWS, BATCH_CHARACTERS = 8192, 4_000_000

T = TypeVar("T")


@dataclass(frozen=True)
class Rows:
    texts: Texts
    names: list[str]
    cells: pa.RecordBatch | list[str]  # or JSON objects as they were written
    blank_lines: int = 0  # passed over, since they are no row


def read_lines(lines: Iterable[str], size: int = BATCH_ROWS) -> Iterator[Rows]:
    for batch in _batched(lines, len, size):
        texts = [line.rstrip("\r\n") for line in batch]
        cells = pa.record_batch([pa.array(texts, pa.string())], [DEFAULT_TEXT])
        yield Rows(texts, [DEFAULT_TEXT], cells)


def read_delimited(lines: Iterable[str], dialect: Dialect, request: Request) -> Iterator[Rows]:
    records = _records(lines, dialect, request)
    header = next(records, None)
    if header is None:
        raise InputError(f"{request.name} is empty. It needs a header row, at least.")
    at = text_column(header, request.text)
    for batch in _batched(records, lambda row: sum(map(len, row))):
        rows = [row for row in batch if row]
        columns = list(zip(*rows, strict=True)) or [()] * len(header)
        cells = pa.record_batch([pa.array(column, pa.string()) for column in columns], header)
        yield Rows(columns[at], header, cells, len(batch) - len(rows))


def read_json_lines(lines: Iterable[str], request: Request) -> Iterator[Rows]:
    """The objects stay as text for JSON Lines. For another output their keys become columns."""
    key, written = None, request.written_format("jsonl")
    for batch in _batched(enumerate(lines, 1), lambda numbered: len(numbered[1])):
        filled = [(number, line) for number, line in batch if not line.isspace()]
        objects = [_object(line, number, request) for number, line in filled]
        names = list({name: None for each in objects for name in each})
        if key is None and objects:
            key = names[text_column(names, request.text)]
        if written == "jsonl":
            cells = [line.strip() for _, line in filled]
        elif written == "parquet":
            cells = _columns(objects, names)
        else:
            cells = _columns(
                list(map(_as_cells, (line for _, line in filled), objects)), names, pa.string()
            )
        yield Rows([each.get(key) for each in objects], names, cells, len(batch) - len(filled))


def read_parquet(request: Request, stdin: IO[bytes]) -> Iterator[Rows]:
    """A file, or a folder of them as Spark writes it."""
    try:
        for batch in _parquet_batches(request.source, stdin):
            texts = batch.column(text_column(batch.schema.names, request.text))
            yield Rows(texts, batch.schema.names, batch)
    except FileNotFoundError:
        raise InputError(f"Cannot read {request.name}: No such file or directory.") from None
    except pa.ArrowException as error:
        raise InputError(f"{request.name} cannot be read as Parquet: {error}") from None


def _parquet_batches(source: str, stdin: IO[bytes]) -> Iterator[pa.RecordBatch]:
    if source == STANDARD_STREAM:  # Parquet's index is at its end, so a pipe must be read whole
        yield from _file_batches(io.BytesIO(stdin.read()))
        return
    from pyarrow import dataset

    filesystem, path = locate(source)
    files = dataset.dataset(path, filesystem=filesystem, partitioning="hive")
    if not files.files:
        raise InputError(f"{source} holds no Parquet files. Name a file, or another folder.")
    # A dataset's own scanner reads ahead of a slow consumer without bound.
    for fragment in files.get_fragments():
        keys = dataset.get_partition_keys(fragment.partition_expression)
        for batch in _file_batches(fragment.open()):
            for field in files.schema:
                if field.name in keys and field.name not in batch.schema.names:
                    value = pa.scalar(keys[field.name], field.type)
                    batch = batch.append_column(field, pa.repeat(value, len(batch)))
            yield batch


def _file_batches(stream: Any) -> Iterator[pa.RecordBatch]:
    with pq.ParquetFile(stream, pre_buffer=False, buffer_size=1 << 20) as file:
        if not file.metadata.num_rows:
            yield pa.RecordBatch.from_pylist([], file.schema_arrow)
        yield from file.iter_batches(BATCH_ROWS, use_threads=False)


def _records(lines: Iterable[str], dialect: Dialect, request: Request) -> Iterator[list[str]]:
    """The header, and then rows as wide as it. A blank line among several columns gives []."""
    reader, width, start = dialect.reader(lines), 0, 1
    try:
        for row in reader:
            if not width:
                width = len(row) if any(map(str.strip, row)) else 0
            elif len(row) > width:
                if any(row[width:]):
                    raise InputError(
                        f"{request.name}, line {start}: it has {len(row)} cells and the header "
                        f"{width}. Put quotes around any text that contains {dialect.delimiter!r}, "
                        "or use --format lines if each line is one text."
                    )
                del row[width:]
            elif len(row) < width:
                blank = width > 1 and len(row) <= 1 and not "".join(row).strip()
                row = [] if blank else row + [""] * (width - len(row))
            spans = dialect.guessed and reader.line_num > start
            if spans and holds_rows("".join(row).count("\t"), reader.line_num - start, width):
                raise InputError(f"{request.name}, line {start}: {MERGED_ROWS}")
            if width:
                yield row
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{request.name}, line {start}: {error}. Close each quote and double those inside a "
            "quoted cell, or use --no-quotes if the file has no quoting."
        ) from None


def _object(line: str, number: int, request: Request) -> dict[Any, Any]:
    try:
        value = json.loads(line)
        if isinstance(value, dict):
            return value
        cause = "it is not an object"
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", str(error))
    raise InputError(
        f"{request.name}, line {number}: {cause}. JSON Lines has one whole object on each line; "
        "`jq -c '.[]'` makes that from an array."
    )


def _as_cells(line: str, parsed: dict[str, Any]) -> dict[str, str | None]:
    """An object's values as CSV holds them: a number as it was written, and a list as JSON."""
    return {
        key: as_json(parsed[key]) if isinstance(value, list | dict | bool) else value
        for key, value in json.loads(
            line, parse_float=str, parse_int=str, parse_constant=str
        ).items()
    }


def _columns(
    objects: list[dict[Any, Any]], names: list[str], kind: pa.DataType | None = None
) -> pa.RecordBatch:
    columns = {}
    for name in names:
        try:
            columns[name] = pa.array([each.get(name) for each in objects], kind)
        except (pa.ArrowException, OverflowError, UnicodeError) as error:
            raise InputError(
                f"The values of {name!r} do not fit one column ({error}). Write JSON Lines instead."
            ) from None
    return pa.record_batch(columns or {DEFAULT_TEXT: pa.nulls(len(objects), pa.string())})


def _batched(
    items: Iterable[T], weigh: Callable[[T], int], size: int = BATCH_ROWS
) -> Iterator[list[T]]:
    batch: list[T] = []
    weight = 0
    for item in items:
        batch.append(item)
        weight += weigh(item)
        if len(batch) == size or weight > BATCH_CHARACTERS:
            yield batch
            batch, weight = [], 0
    yield batch
