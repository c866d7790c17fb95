"""A folder on any file system, with the name that Spark knows it by."""

import posixpath
import shutil
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import pyarrow as pa
from pyarrow import fs

from lisa_spark.storage.locations import Location, locate, scheme_of


@dataclass(frozen=True)
class Folder:
    filesystem: fs.FileSystem
    path: str
    uri: str

    @classmethod
    def at(cls, location: Location) -> Self:
        filesystem, path = locate(location)
        local = isinstance(filesystem, fs.LocalFileSystem)
        return cls(filesystem, path, f"file:{path}" if local else str(location).rstrip("/"))

    def __str__(self) -> str:
        return self.path if self.is_local else self.uri

    def __truediv__(self, name: str) -> "Folder":
        return Folder(self.filesystem, f"{self.path}/{name}", f"{self.uri}/{name}")

    @property
    def name(self) -> str:
        return posixpath.basename(self.path)

    @property
    def is_local(self) -> bool:
        return scheme_of(self.uri) == "file"

    def sibling(self, name: str) -> "Folder":
        path, uri = (each.removesuffix(self.name) + name for each in (self.path, self.uri))
        return Folder(self.filesystem, path, uri)

    def exists(self) -> bool:
        return self.filesystem.get_file_info(self.path).type != fs.FileType.NotFound

    def sizes(self) -> dict[str, int]:
        """The size of every file below, by relative path."""
        below = self.filesystem.get_file_info(fs.FileSelector(self.path, True, True))
        files = (info for info in below if info.type != fs.FileType.Directory)
        return dict(sorted((info.path[len(self.path) + 1 :], info.size) for info in files))

    def read_bytes(self, name: str) -> bytes:
        with self.filesystem.open_input_stream(f"{self.path}/{name}", None) as stream:
            return stream.read()

    def write_bytes(self, name: str, content: bytes) -> None:
        with self._create(name) as stream:
            stream.write(content)

    def copy_from(self, source: "Folder", last: str = "", skip: str = "") -> None:
        """Copy the files of `source` here: `last` after the others, and none below `skip`."""
        for name in sorted(source.sizes(), key=lambda name: name == last):
            if name.partition("/")[0] != skip:
                self.copy_file(source, name)

    def copy_file(self, source: "Folder", name: str) -> None:
        stream = source.filesystem.open_input_stream(f"{source.path}/{name}", None)
        with stream, self._create(name) as copy:
            shutil.copyfileobj(stream, copy, 8 * 2**20)

    def rename(self, target: "Folder") -> None:
        self.filesystem.move(self.path, target.path)

    def delete(self) -> None:
        with suppress(FileNotFoundError):
            self.filesystem.delete_dir(self.path)

    def _create(self, name: str) -> pa.NativeFile:
        self.filesystem.create_dir(posixpath.dirname(f"{self.path}/{name}"))
        return self.filesystem.open_output_stream(f"{self.path}/{name}", None)
