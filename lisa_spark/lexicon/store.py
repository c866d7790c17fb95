"""Reading a lexicon's tables, with no Spark."""

import os
import posixpath
from importlib import resources
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import fs

from lisa_spark.errors import LexiconError
from lisa_spark.lexicon.columns import string_column
from lisa_spark.lexicon.compact import CompactTables
from lisa_spark.lexicon.manifest import MANIFEST, Manifest, damaged
from lisa_spark.storage.locations import PREVIOUS, Location, locate

# A string, since a path into a zip could not travel to executors with this module's code.
BUNDLED = str(resources.files(__package__) / "bundled")

# Held from the moment of opening, so that a rebuild cannot change or break an open lexicon.
_HELD = ("senses", "words", "lemmas", "exceptions", "forms", "translated_words")
_ATTEMPTS = 5

Files = dict[str, pa.NativeFile]


def default_location(*folders: str) -> str:
    """LISA_LEXICON, or the first of `folders` that has a lexicon, or else the bundled one."""
    built = (
        str(folder)
        for folder in map(Path, folders)
        if folder.exists() or folder.with_name(PREVIOUS.format(folder.name)).exists()
    )
    return os.environ.get("LISA_LEXICON") or next(built, BUNDLED)


class LexiconStore:
    """One build's files. Immutable, so it can be pickled and shared between threads."""

    def __init__(self, location: str, manifest: Manifest, files: Files):
        self.location = location
        self.manifest = manifest
        self.columns: tuple[str, ...] = tuple(manifest.columns)
        self._files = files
        self._compact = CompactTables(self._stored) if manifest.is_compact else None

    @classmethod
    def open(cls, location: Location | None = None, also: tuple[str, ...] = ()) -> "LexiconStore":
        """By default LISA_LEXICON, or else the bundled one. `also` names further tables to hold."""
        location = default_location() if location is None else location
        if location == BUNDLED:
            return cls.bundled()
        filesystem, path = locate(location)
        parent, name = posixpath.split(path)
        previous = posixpath.join(parent, PREVIOUS.format(name))
        failure = LexiconError(
            f"There is no lexicon at {location}: it has no {MANIFEST}. "
            f"Build one with `lisa build --out {location}`, or name another with --lexicon."
        )
        # A build may swap the folder at any moment. Between its two renames, or after a kill
        # there, the lexicon is under its `previous` name.
        for folder in (path, previous) * _ATTEMPTS:
            content = _manifest_bytes(filesystem, folder)
            if content is None:
                continue
            manifest = Manifest.parse(content, str(location))
            try:
                files = _load(filesystem, folder, manifest.files, (*_HELD, *also))
            except OSError as error:
                failure = damaged(str(location), str(error))
                if folder == path and _manifest_bytes(filesystem, folder) == content:
                    break
            else:
                if _manifest_bytes(filesystem, folder) == content:
                    return cls(str(location), manifest, files)
        raise failure

    @classmethod
    def bundled(cls) -> "LexiconStore":
        """Read as resources, since spark-submit imports the package from a zip."""
        folder = resources.files(__package__) / "bundled"
        manifest = Manifest.parse((folder / MANIFEST).read_bytes(), BUNDLED)
        files = {path: pa.BufferReader((folder / path).read_bytes()) for path in manifest.files}
        return cls(BUNDLED, manifest, files)

    def __reduce__(self) -> tuple[Any, ...]:
        content = {path: file.read_at(file.size(), 0) for path, file in self._files.items()}
        return _from_bytes, (self.location, self.manifest, content)

    def table(self, name: str, columns: list[str] | None = None) -> pa.Table:
        """A table, or a partition such as `translated_words/lang=pol`, as one chunk."""
        return self._compact.table(name, columns) if self._compact else self._stored(name, columns)

    def _stored(self, name: str, columns: list[str] | None) -> pa.Table:
        parts = [self._read(path, columns) for path in self._files if path.startswith(f"{name}/")]
        if not parts:
            raise LexiconError(f"The lexicon at {self.location} has no table {name}/.")
        return pa.concat_tables(parts).combine_chunks()

    def _read(self, path: str, columns: list[str] | None) -> pa.Table:
        partitions = dict(folder.split("=", 1) for folder in path.split("/")[1:-1])
        stored = columns and [column for column in columns if column not in partitions]
        try:
            file = pq.ParquetFile(
                self._files[path], pre_buffer=False, page_checksum_verification=True
            )
            table = file.read(stored)
        except (OSError, pa.ArrowException) as error:
            raise damaged(self.location, f"{path} cannot be read ({error})") from None
        for column, value in partitions.items():
            table = table.append_column(column, pa.repeat(string_column([value])[0], len(table)))
        return table.select(columns or table.column_names).replace_schema_metadata()


def _from_bytes(location: str, manifest: Manifest, content: dict[str, bytes]) -> LexiconStore:
    files = {path: pa.BufferReader(data) for path, data in content.items()}
    return LexiconStore(location, manifest, files)


def _manifest_bytes(filesystem: fs.FileSystem, folder: str) -> bytes | None:
    try:
        with filesystem.open_input_stream(f"{folder}/{MANIFEST}") as stream:
            return stream.read()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _load(
    filesystem: fs.FileSystem, folder: str, sizes: dict[str, int], tables: tuple[str, ...]
) -> Files:
    """Check every file against the manifest, and open those of `tables`."""
    files = {}
    found = filesystem.get_file_info([f"{folder}/{path}" for path in sizes])
    for (path, size), info in zip(sizes.items(), found, strict=True):
        if not info.is_file:
            raise OSError(f"{path} is missing")
        if info.size != size:
            raise OSError(f"{path} is truncated or changed: {info.size} bytes, not {size}")
        if path.partition("/")[0] in tables:
            # Read now: on a network mount, an open file does not outlive its name.
            with filesystem.open_input_file(info.path) as stream:
                files[path] = pa.BufferReader(stream.read_buffer())
    return files
