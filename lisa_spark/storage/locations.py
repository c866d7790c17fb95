"""Paths and Hadoop-style URIs, as Arrow file systems."""

import os
import re
import sys
from pathlib import Path
from typing import IO

from pyarrow import ArrowException, fs

from lisa_spark.errors import InputError

Location = str | os.PathLike[str]
# Where a folder waits while its replacement is renamed into place.
PREVIOUS = ".{}.previous"

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]+):/")


def scheme_of(location: Location) -> str | None:
    """`hdfs` for hdfs://host/path, and None for a plain path."""
    found = _SCHEME.match(os.fspath(location))
    return found[1].lower() if found else None


def locate(location: Location) -> tuple[fs.FileSystem, str]:
    """The Arrow file system that holds `location`, and the path within it.

    While a Spark session is active, a URI means what it means to Spark, with Spark's credentials.
    """
    text = os.fspath(location)
    scheme = scheme_of(text)
    if scheme is None or scheme == "file":
        # Hadoop takes the rest of a file: URI literally, with no percent-decoding.
        path = re.sub(r"^file:(//(localhost)?(?=/))?", "", text)
        return fs.LocalFileSystem(), Path(path).expanduser().resolve().as_posix()
    # Arrow has other names for S3, and for the name node that Hadoop's settings give.
    uri = re.sub(r"^hdfs:(///|/(?!/))", "hdfs://default/", re.sub(r"^s3[an]:", "s3:", text))
    try:
        if "pyspark" in sys.modules:
            from lisa_spark.storage.hadoop import locate_in_spark

            if found := locate_in_spark(text, scheme):
                return found
        filesystem, path = fs.FileSystem.from_uri(uri)
    except (ArrowException, OSError) as error:
        raise InputError(
            f"Cannot reach {text}: {error}\nCheck the URI. What only Hadoop can read needs an "
            "active Spark session, or a copy on this machine."
        ) from error
    return filesystem, path.rstrip("/")


def open_file(location: Location) -> IO[bytes]:
    if not scheme_of(location):  # Arrow cannot open a pipe, such as the shell's <(...)
        return Path(location).expanduser().open("rb")
    filesystem, path = locate(location)
    return filesystem.open_input_file(path)
