"""Putting a job's output folder in place, so that no failure or kill costs the previous one."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from py4j.protocol import Py4JError
from pyspark.sql import SparkSession

from lisa_spark.errors import InputError
from lisa_spark.runtime.hadoop import HadoopPath
from lisa_spark.storage.locations import locate
from lisa_spark.storage.swap import swap_in, swap_in_locally

# Remote file systems whose rename of a folder is atomic. Any other is treated as an object store.
_RENAMING = {"hdfs", "viewfs", "webhdfs", "swebhdfs", "ofs"}
_CLAIM = "_UNFINISHED-"
_LITTER = {".DS_Store", "Thumbs.db", "_SUCCESS"}
_MARKER_LIMIT = 64 * 2**20


@contextmanager
def publish(spark: SparkSession, out: str, marker_file: str, what: str) -> Iterator[str]:
    """Yield a folder to write in, which becomes `out` if the block ends well.

    The block's last step is `write_marker`. Only a folder with such a marker is ever replaced.
    """
    target = HadoopPath(spark, out)
    if target.local:
        target = HadoopPath(spark, f"file:{locate(target.local)[1]}")  # through symbolic links
    check = partial(_check_replaceable, target, marker_file, what)
    if target.local:
        with swap_in_locally(target.local, check) as path:
            yield f"file:{path}"
    else:
        renaming = target.scheme in _RENAMING
        with swap_in(target, check) if renaming else _in_place(target, what) as staging:
            yield str(staging)


def write_marker(
    spark: SparkSession, staging: str, marker_file: str, what: str, content: dict[str, Any]
) -> dict[str, Any]:
    """Write `content` as JSON, with what the folder is and the size of each file in it."""
    folder = HadoopPath(spark, staging)
    files = {
        name: size
        for name, size in folder.sizes().items()
        if not name.rpartition("/")[2].startswith((".", "_"))
    }
    marker = {"format": f"lisa-spark {what}", **content, "files": files}
    (folder / marker_file).write_text(json.dumps(marker, indent=2) + "\n")
    return marker


@contextmanager
def _in_place(target: HadoopPath, what: str) -> Iterator[HadoopPath]:
    """Readers are safe because the marker comes last, and nothing is ever replaced."""
    taken = InputError(
        f"{target} is not empty, and this store cannot swap a {what} in atomically. "
        "Choose a new --out, or delete that one first."
    )
    if target.exists() and target.names():
        raise taken
    # Of jobs that start together, at most one can find its own claim alone in the folder.
    claim = target / (_CLAIM + uuid.uuid4().hex)
    claim.write_text("A job is writing here, or was killed.\n")
    if target.names() != [claim.name]:
        claim.delete()
        raise taken
    try:
        yield target
    except BaseException:
        with suppress(Py4JError, ConnectionError):
            target.delete()
        raise
    claim.delete()


def _check_replaceable(target: HadoopPath, marker_file: str, what: str) -> None:
    names = set(target.names()) - _LITTER if target.exists() else set()
    if not names:
        return
    shown = target.local or target
    marker = None
    if not target.is_file() and (target / marker_file).is_file():
        with suppress(ValueError):
            marker = json.loads((target / marker_file).read_bytes(_MARKER_LIMIT))
    if not isinstance(marker, dict) or marker.get("format") != f"lisa-spark {what}":
        raise InputError(
            f"{shown} exists and is not a {what}, so it is left as it is. "
            "Choose another --out, or remove it yourself."
        )
    ours = {marker_file, *(name.partition("/")[0] for name in marker.get("files", ()))}
    if others := sorted(name for name in names - ours if not name.endswith(".crc")):
        raise InputError(
            f"{shown} holds files that are no part of the {what} ({', '.join(others)}), "
            "and replacing it would lose them. Move them out, or choose another --out."
        )
