"""Where a user's table is, how it is saved, and what its name says of that. Quick to import."""

import os
from dataclasses import dataclass
from pathlib import PurePosixPath

from lisa_spark.errors import InputError

STANDARD_STREAM = "-"
WRITTEN_FORMATS = ("csv", "tsv", "jsonl", "json", "parquet", "xlsx")
READ_FORMATS = (*WRITTEN_FORMATS, "lines", "document")

_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
_SUFFIXES = {f".{name}": name for name in WRITTEN_FORMATS}
_SUFFIXES |= {".tab": "tsv", ".ndjson": "jsonl", ".pq": "parquet"}
_UNSUPPORTED = (".zip", ".xz", ".7z", ".tar", ".tgz", ".lz4", ".xls", ".ods")


@dataclass(frozen=True)
class Source:
    """A table to read. What is None is taken from its name and its first lines."""

    location: str | os.PathLike[str] = STANDARD_STREAM
    format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    quotes: bool | None = None
    header: bool = True
    sheet: str | None = None
    prose: bool = False  # a file that is no table is one document, not a text on each line

    def __str__(self) -> str:
        return "standard input" if self.location == STANDARD_STREAM else os.fspath(self.location)


@dataclass(frozen=True)
class Target:
    """A table to write."""

    location: str = STANDARD_STREAM
    format: str | None = None
    verbatim: bool = False  # leave text that a spreadsheet would run as a formula
    decimal_comma: bool | None = None


def compression_of(location: object) -> str | None:
    return _COMPRESSIONS.get(PurePosixPath(str(location)).suffix.lower())


def format_of(location: object) -> str | None:
    path = PurePosixPath(str(location).lower())
    suffix = (path.with_suffix("") if compression_of(location) else path).suffix
    if suffix in _UNSUPPORTED:
        raise InputError(
            f"{location} names a {suffix} file. Use .xlsx, or plain text, .gz, .bz2 or .zst."
        )
    return _SUFFIXES.get(suffix)
