"""The files inside a zip, a tar or a compressed file, read in place and within a size limit."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from lisa_spark.errors import InputError

MAX_BYTES = 2**30  # unpacked; Open English WordNet's XML has 100 MB
MAX_MEMBERS = 10_000

_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
# zipfile raises RuntimeError for an encrypted member or an unknown method.
_DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)

Visitor = Callable[[PurePosixPath, IO[bytes]], None]


def check_size(source: object, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"{source} holds more than the limit of {limit >> 20:,} MB. "
            "Check that it is the right file, or use a part of it."
        )


def is_archive(path: Path) -> bool:
    try:
        return _head(path).startswith(b"PK") or tarfile.is_tarfile(path)
    except _DAMAGE as error:
        raise _damaged(path, error) from error


def visit(path: Path, visitor: Visitor) -> None:
    """Call `visitor` on each file of an archive, or on the one content of any other file."""
    check_size(path, path.stat().st_size, MAX_BYTES)
    try:
        if not is_archive(path):
            _visit_single(path, visitor)
            return
        size = 0
        for count, (name, length, opener) in enumerate(_members(path)):
            size += length
            check_size(path, size, MAX_BYTES)
            if count == MAX_MEMBERS:
                raise InputError(
                    f"{path} holds more than the limit of {MAX_MEMBERS:,} files. "
                    "Unpack it, and name the wordnet's own folder."
                )
            member = PurePosixPath(name)
            # macOS adds a ._ file of metadata beside each one.
            if opener and not member.name.startswith("."):
                with opener() as stream:
                    visitor(member, stream)
    except _DAMAGE as error:
        raise _damaged(path, error) from error


def _visit_single(path: Path, visitor: Visitor) -> None:
    head = _head(path)
    opener = next((opener for magic, opener in _OPENERS.items() if head.startswith(magic)), open)
    with opener(path, "rb") as stream:
        # Unpacking is far quicker than parsing, so the limit is checked in a pass of its own.
        stream.seek(MAX_BYTES)
        check_size(path, MAX_BYTES + len(stream.read(1)), MAX_BYTES)
        stream.seek(0)
        visitor(PurePosixPath(path.name), stream)


def _members(path: Path) -> Iterator[tuple[str, int, Callable[[], Any] | None]]:
    if _head(path).startswith(b"PK"):
        with zipfile.ZipFile(path) as archive:
            check_size(path, sum(info.file_size for info in archive.infolist()), MAX_BYTES)
            for info in archive.infolist():
                yield info.filename, info.file_size, partial(archive.open, info)
    else:
        with tarfile.open(path) as tar:
            for item in tar:
                yield (
                    item.name,
                    item.size,
                    partial(tar.extractfile, item) if item.isfile() else None,
                )


def _head(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(8)


def _damaged(path: Path, error: Exception) -> InputError:
    return InputError(f"Cannot read {path}: {error}. It may be cut short; get a fresh copy.")
