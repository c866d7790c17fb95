"""Scoring a file on this machine, a batch at a time, with no Java."""

import itertools
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass

import pyarrow as pa
from pyarrow import fs

from lisa_spark.commands.scoring.request import STANDARD_STREAM, Request
from lisa_spark.storage import readers, writers
from lisa_spark.storage.columns import check_clash
from lisa_spark.storage.dialect import SAMPLE_LINES, Dialect, find_dialect
from lisa_spark.storage.locations import locate
from lisa_spark.storage.streams import open_input, open_output, text_lines
from lisa_spark.text.scorer import Scorer


@dataclass
class Counts:
    rows: int = 0
    unmatched: int = 0
    blank_lines: int = 0


def score_file(request: Request, scorer: Scorer) -> Counts:
    counts = Counts()
    with ExitStack() as stack:
        read, dialect, batches = _open(request, stack)
        scored = _scored(batches, request, scorer, counts)
        stream = stack.enter_context(open_output(request))
        written = request.written_format(read)
        if written == "parquet":
            writers.write_parquet(scored, stream)
        elif written == "jsonl":
            writers.write_json_lines(scored, stream)
        else:
            delimiter = request.written_delimiter(read, dialect.delimiter if dialect else None)
            same = dialect if dialect and dialect.delimiter == delimiter else None
            writers.write_delimited(scored, stream, same or Dialect(delimiter, quotes=True))
    return counts


def _open(request: Request, stack: ExitStack) -> tuple[str, Dialect | None, Iterator[readers.Rows]]:
    """The input's format, its dialect if it is delimited, and its rows."""
    read = request.named_input_format()
    if read == "parquet" or (read is None and _is_folder(request.source)):
        return "parquet", None, readers.read_parquet(request, sys.stdin.buffer)
    stream = stack.enter_context(open_input(request.source))
    lines = text_lines(stream, request)
    sample = list(itertools.islice(lines, 1))
    read = read or request.guess_input_format("".join(sample))
    if read == "lines":
        size = 1 if stream.isatty() else readers.BATCH_ROWS  # someone is typing
        return read, None, readers.read_lines(itertools.chain(sample, lines), size)
    if read == "jsonl":
        return read, None, readers.read_json_lines(itertools.chain(sample, lines), request)
    size = 0
    for line in itertools.islice(lines, SAMPLE_LINES - 1):
        sample.append(line)
        if (size := size + len(line)) > readers.BATCH_CHARACTERS:
            break
    dialect = find_dialect(sample, request, tabs=read == "tsv")
    return read, dialect, readers.read_delimited(itertools.chain(sample, lines), dialect, request)


def _is_folder(source: str) -> bool:
    if source == STANDARD_STREAM:
        return False
    filesystem, path = locate(source)
    return filesystem.get_file_info(path).type == fs.FileType.Directory


def _scored(
    batches: Iterator[readers.Rows], request: Request, scorer: Scorer, counts: Counts
) -> Iterator[tuple[pa.RecordBatch | list[str], pa.Table]]:
    names = [request.prefix + name for name in scorer.schema(request.terms).names]
    for rows in batches:
        check_clash(rows.names, names)
        scores = scorer.score(rows.texts, request.terms)
        counts.rows += len(scores)
        counts.unmatched += scores["valence"].null_count
        counts.blank_lines += rows.blank_lines
        yield rows.cells, scores.rename_columns(names)
