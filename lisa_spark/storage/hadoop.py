"""Whatever a Spark session can reach, as an Arrow file system. It needs no libhdfs."""

import io
import posixpath
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
from py4j.protocol import Py4JError, Py4JJavaError
from pyarrow import fs
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from lisa_spark.storage.locations import scheme_of

_CHUNK = 8 * 2**20  # the most that one call to the JVM carries


def is_connect(spark: SparkSession) -> bool:
    """Whether the session is a client of Spark Connect, and so has no JVM at hand."""
    return type(spark).__module__.startswith("pyspark.sql.connect")


def qualified(spark: SparkSession, location: str) -> str:
    """`location` as a URI. With no scheme it lies on Hadoop's default file system, as for Spark."""
    with _as_os_errors():
        java, conf = _hadoop(spark)
        path = java.Path(str(Path(location).expanduser()) if location[:2] == "~/" else location)
        return path.getFileSystem(conf).makeQualified(path).toString()


@contextmanager
def as_spark_wrote(spark: SparkSession, location: str) -> Iterator[str]:
    """A name by which `locate` finds, during the block, a folder that this session wrote.

    A plain path that exists on this machine stands.
    """
    if not scheme_of(location) and Path(location).expanduser().exists():
        yield location
    elif not is_connect(spark):
        uri = qualified(spark, location) if not scheme_of(location) else location
        yield location if scheme_of(uri) == "file" else uri
    else:
        with tempfile.TemporaryDirectory(prefix="lisa-") as copy:
            yield copy if _fetch_over_connect(spark, location, Path(copy)) else location


def _fetch_over_connect(spark: SparkSession, location: str, to: Path) -> bool:
    """Whether the server found the folder, whose files are then in `to`."""
    reader = spark.read.format("binaryFile").option("recursiveFileLookup", True)
    try:
        files = reader.load(not_a_glob(location)).select("path", "content").collect()
    except PySparkException:
        return False
    root = posixpath.commonpath([posixpath.dirname(path) for path, _ in files] or [""])
    for path, content in files:
        target = to / unquote(posixpath.relpath(path, root))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)
    return bool(files)


def not_a_glob(location: str) -> str:
    return re.sub(r"([\\*?\[\]{}])", r"\\\1", location)


def locate_in_spark(uri: str, scheme: str) -> tuple[fs.FileSystem, str] | None:
    """`locate` through Spark's JVM, if one runs here and has a file system for the scheme."""
    try:
        spark = SparkSession.active()
    except PySparkException:
        return None
    if is_connect(spark):
        return None
    java, conf = _hadoop(spark)
    try:
        java.FileSystem.getFileSystemClass(scheme, conf)
    except Py4JJavaError:
        return None
    with _as_os_errors():
        path = java.Path(qualified(spark, uri))
        return fs.PyFileSystem(_Handler(spark, path)), path.toUri().getPath()


def _hadoop(spark: Any) -> tuple[Any, Any]:
    """Hadoop's classes and the session's settings for them. PySpark has no public way to either."""
    return spark._jvm.org.apache.hadoop.fs, spark._jsparkSession.sessionState().newHadoopConf()


@contextmanager
def _as_os_errors() -> Iterator[None]:
    try:
        yield
    except Py4JJavaError as error:
        cause = error.java_exception.toString().partition("\n")[0]
        raise (FileNotFoundError if "FileNotFound" in cause else OSError)(cause) from None
    except Py4JError as error:
        raise OSError(f"Spark's JVM ended or stopped answering ({error})") from None


class _Handler(fs.FileSystemHandler):
    def __init__(self, spark: Any, root: Any) -> None:
        self._java, self._conf = _hadoop(spark)
        self._gateway = spark.sparkContext._gateway
        self._root, self._fs = root, root.getFileSystem(self._conf)

    def _path(self, path: str) -> Any:
        return self._fs.makeQualified(self._java.Path(path))

    def get_type_name(self) -> str:
        return "hadoop"

    def normalize_path(self, path: str) -> str:
        return path

    def get_file_info(self, paths: list[str]) -> list[fs.FileInfo]:
        return [self._info(path) for path in paths]

    def _info(self, path: str, status: Any = None) -> fs.FileInfo:
        try:
            with _as_os_errors():
                status = status or self._fs.getFileStatus(self._path(path))
                if status.isDirectory():
                    return fs.FileInfo(path, fs.FileType.Directory)
                return fs.FileInfo(path, fs.FileType.File, size=status.getLen())
        except FileNotFoundError:
            return fs.FileInfo(path, fs.FileType.NotFound)

    @_as_os_errors()
    def get_file_info_selector(self, selector: fs.FileSelector) -> list[fs.FileInfo]:
        if selector.allow_not_found and not self._fs.exists(self._path(selector.base_dir)):
            return []
        found, folders = [], [selector.base_dir.rstrip("/")]
        for folder in folders:
            for status in self._fs.listStatus(self._path(f"{folder}/")):
                found.append(info := self._info(f"{folder}/{status.getPath().getName()}", status))
                if selector.recursive and not info.is_file:
                    folders.append(info.path)
        return found

    @_as_os_errors()
    def create_dir(self, path: str, recursive: bool) -> None:
        self._fs.mkdirs(self._path(path))

    @_as_os_errors()
    def delete_dir(self, path: str) -> None:
        self._fs.delete(self._path(path), True)

    delete_file = delete_dir

    @_as_os_errors()
    def move(self, src: str, dest: str) -> None:
        """Fails if `dest` exists. FileSystem.rename would move `src` inside it, or copy."""
        context = self._java.FileContext.getFileContext(self._root.toUri(), self._conf)
        options = self._gateway.new_array(self._java.Options.Rename, 0)
        context.rename(self._path(src), self._path(dest), options)

    @_as_os_errors()
    def open_input_file(self, path: str) -> pa.NativeFile:
        size = self._fs.getFileStatus(self._path(path)).getLen()
        return pa.PythonFile(_Stream(self._fs.open(self._path(path)), size), "r")

    open_input_stream = open_input_file

    @_as_os_errors()
    def open_output_stream(self, path: str, metadata: object) -> pa.NativeFile:
        return pa.PythonFile(_Stream(self._fs.create(self._path(path), True)), "w")

    def _unused(self, *arguments: object) -> None:
        raise NotImplementedError

    copy_file = delete_dir_contents = delete_root_dir_contents = open_append_stream = _unused


class _Stream(io.RawIOBase):
    """One of Hadoop's input or output streams."""

    def __init__(self, stream: Any, size: int = 0) -> None:
        self._stream, self._size, self._at = stream, size, 0

    def readable(self) -> bool:
        return True

    writable = readable

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = offset + (0, self._at, self._size)[whence]
        return self._at

    @_as_os_errors()
    def read(self, size: int = -1) -> bytes:
        start, end = self._at, self._size if size < 0 else min(self._size, self._at + size)
        if start >= end:
            return b""
        self._stream.seek(start)
        self._at = end
        counts = (min(_CHUNK, end - at) for at in range(start, end, _CHUNK))
        return b"".join(map(self._stream.readNBytes, counts))

    @_as_os_errors()
    def write(self, data: Any) -> int:
        for at in range(0, len(data), _CHUNK):
            self._stream.write(bytearray(data[at : at + _CHUNK]))
        return len(data)

    @_as_os_errors()
    def close(self) -> None:
        if not self.closed:
            super().close()
            self._stream.close()
