"""Opening the input, and writing the output so that a failure leaves the old one as it was."""

import io
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import pyarrow as pa

from lisa_spark.commands.scoring.request import STANDARD_STREAM, Request, compression_of
from lisa_spark.errors import InputError
from lisa_spark.storage.locations import locate, open_file, scheme_of
from lisa_spark.text.scorer import MAX_CHARACTERS


@contextmanager
def open_input(source: str) -> Iterator[IO[bytes]]:
    if source == STANDARD_STREAM:
        yield sys.stdin.buffer
        return
    try:
        stream = open_file(source)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror or error}.") from None
    with stream:
        compression = compression_of(source)
        yield pa.input_stream(stream, compression) if compression else stream


def text_lines(stream: IO[bytes], request: Request) -> Iterator[str]:
    """Decoded lines with their ends, and without a byte order mark."""
    text = io.TextIOWrapper(stream, request.encoding, newline="")
    try:
        line = text.readline(MAX_CHARACTERS + 3).removeprefix("\ufeff")
        if line.count("\0") > len(line) // 3:
            raise UnicodeError("it is full of NUL bytes")
        while line:
            if len(line) > MAX_CHARACTERS + 2:
                raise InputError(
                    f"{request.name} has a line over the limit of {MAX_CHARACTERS:,} characters. "
                    "Split it into parts."
                )
            yield line
            line = text.readline(MAX_CHARACTERS + 3)
    except UnicodeError as error:
        raise InputError(
            f"{request.name} is not {request.encoding} text ({getattr(error, 'reason', error)}). "
            "Save it as UTF-8, or name its encoding, such as --encoding cp1252 or utf-16."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {request.name}: {error}. Is the file damaged?") from None
    finally:
        if not stream.closed:
            text.detach()  # the stream is its opener's to close


@contextmanager
def open_output(request: Request) -> Iterator[IO[bytes]]:
    """The file appears, or replaces an older one, only once it is whole."""
    if request.out == STANDARD_STREAM:
        yield sys.stdout.buffer
        return
    filesystem, path = locate(request.out)
    local = scheme_of(request.out) in (None, "file")
    target = Path(path) if scheme_of(request.out) else Path(request.out).expanduser()
    if local and target.is_dir():
        raise InputError(f"--out {request.out} is a folder. Name a file.")
    if local and target.exists() and not target.is_file():  # a pipe, or /dev/null
        with target.open("wb") as stream:
            yield stream
        return
    if request.source != STANDARD_STREAM and locate(request.source)[1] == path:
        raise InputError(f"--out {request.out} is the input. Name another file.")
    target = Path(path)
    with ExitStack() as stack:
        try:
            if local:
                target.parent.mkdir(parents=True, exist_ok=True)
            scratch = tempfile.TemporaryDirectory(
                prefix=".lisa-", dir=target.parent if local else None
            )
        except OSError as error:
            raise InputError(f"Cannot write {request.out}: {error.strerror}.") from None
        draft = Path(stack.enter_context(scratch), target.name)
        with pa.output_stream(draft, compression_of(request.out)) as stream:
            yield stream
        if not local:
            with draft.open("rb") as written, filesystem.open_output_stream(path, None) as upload:
                upload.upload(written)
            return
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
