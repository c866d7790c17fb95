"""Opening and decoding a file, and writing one so that a failure leaves the old one as it was."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.storage.locations import locate, open_file, scheme_of
from lisa_spark.storage.tabular.formats import STANDARD_STREAM, Source, compression_of

MAX_LINE = 20_000_000
BYTE_ORDER_MARK = "\ufeff"

_MARKED = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1\x15", b"\x1f\x8b")
_DESCRIPTOR = re.compile(r"/dev/std(out|err)|(/dev|/proc/\w+)/fd/\d+")


class EncodingError(InputError):
    """A file is not in the encoding that it was read with."""


@contextmanager
def open_input(source: Source) -> Iterator[IO[bytes]]:
    if source.location == STANDARD_STREAM:
        yield sys.stdin.buffer
        return
    try:
        stream = open_file(source.location)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror or error}.") from None
    with stream:
        compression = compression_of(source)
        yield pa.input_stream(stream, compression) if compression else stream


def decoded(stream: Any, source: Source, limit: int) -> tuple[Iterator[str], str, bool]:
    """Lines with their ends, their encoding, and whether a byte order mark named it."""
    buffered = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    try:
        start = buffered.peek(5)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error}. Is the file damaged?") from None
    if start.startswith(_BINARY):
        raise InputError(
            f"{source} is not a text file. If it is a workbook, Parquet or gzip, "
            "end its name in .xlsx, .parquet or .gz."
        )
    marked = next(
        (name for name in _MARKED if start.startswith(BYTE_ORDER_MARK.encode(name))), None
    )
    text = io.TextIOWrapper(buffered, marked or source.encoding or "utf-8", newline="")
    return _lines(text, source, limit), text.encoding, bool(marked)


def _lines(text: io.TextIOWrapper, source: Source, limit: int) -> Iterator[str]:
    try:
        line = text.readline(limit + 3).removeprefix(BYTE_ORDER_MARK)
        if "\0" in line.rstrip("\0") and line.count("\0") > len(line) // 3:
            raise UnicodeError("it is full of NUL bytes")
        while line:
            if len(line) > limit + 2:
                raise InputError(
                    f"{source} has a line over the limit of {limit:,} characters. Split it."
                )
            yield line
            line = text.readline(limit + 3)
    except UnicodeError as error:
        raise EncodingError(
            f"{source} is not {text.encoding} text ({getattr(error, 'reason', error)}). Save it as "
            "UTF-8, or name its encoding, such as --encoding cp1252, cp1250 or utf-16."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error}. Is the file damaged?") from None
    finally:
        if not text.closed:
            text.detach()  # The stream is its opener's to close.


@contextmanager
def open_output(location: str) -> Iterator[IO[bytes]]:
    """The file appears, or replaces an older one, only once it is whole."""
    if location == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    filesystem, path = locate(location)
    local, target = scheme_of(location) in (None, "file"), Path(path)
    if local and (target.is_dir() or location.endswith("/")):
        raise InputError(f"--out {location} is a folder. Name a file.")
    if local and is_stream(location):
        # Appending, since the shell may have opened a file there with >>.
        with Path(location).expanduser().open("ab") as stream:
            yield stream
        return
    try:
        if local:
            target.parent.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix=".lisa-", dir=target.parent if local else None)
    except OSError as error:
        raise InputError(f"Cannot write {location}: {error.strerror}.") from None
    with scratch:
        draft = Path(scratch.name, target.name)
        with pa.output_stream(draft, compression_of(location)) as stream:
            yield stream
        if not local:
            with draft.open("rb") as written, filesystem.open_output_stream(path, None) as upload:
                upload.upload(written)
            return
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


def is_stream(location: str) -> bool:
    """A pipe, a device, or a name for something that is already open, such as /dev/stdout."""
    path = Path(location).expanduser()
    names = [path, path.readlink()] if path.is_symlink() else [path]
    named = any(_DESCRIPTOR.fullmatch(os.path.normpath(name.absolute())) for name in names)
    return location == STANDARD_STREAM or named or (path.exists() and not path.is_file())


def check_distinct(source: Source, out: str) -> None:
    """Refuse to replace the input, or to append to it, which would never end."""
    if source.location == STANDARD_STREAM:
        return
    path = locate(source.location)[1]
    same = path == locate("/dev/stdout" if out == STANDARD_STREAM else out)[1]
    if same and not is_stream(path):
        raise InputError(f"The output is the input, {source}. Name another file.")
