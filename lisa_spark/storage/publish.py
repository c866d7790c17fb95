"""Putting a folder in place, so that no failure or kill costs the last one, or a user's file."""

import json
import posixpath
import re
import signal
import sys
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from pyarrow import fs

from lisa_spark.errors import InputError
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.locations import PREVIOUS, Location, scheme_of

# File systems whose rename of a folder is atomic. Any other is treated as an object store.
_RENAMING = {"file", "hdfs", "viewfs", "webhdfs", "swebhdfs", "ofs"}
_DRAFT = ".{}.building-"
_CLAIM = "_UNFINISHED-"
_LITTER = {".DS_Store", "Thumbs.db", "_SUCCESS"}
_SHOWN = 5


class Kind(NamedTuple):
    """A folder is of this kind if its `marker`, a JSON file, says so and lists its `files`."""

    name: str
    marker: str
    # For a marker that does not list them: whether a file is the folder's own.
    owns: Callable[[dict[str, Any], str], bool] = lambda _marker, _file: False

    @property
    def format(self) -> str:
        return f"lisa-spark {self.name}"


@contextmanager
def publish(out: Location, kind: Kind | None) -> Iterator[Folder]:
    """Yield a folder to write in, which becomes `out` if the block ends well.

    The block writes the marker last. Only a folder of that `kind`, with nothing else in it, is ever
    replaced. No kind is for our own caches, where anything may be.
    """
    target = Folder.at(out)
    with ExitStack() as stack:
        stack.enter_context(_exit_on_sigterm())
        if target.is_local:
            stack.enter_context(_locked(target))
        renames = scheme_of(target.uri) in _RENAMING
        yield stack.enter_context(_by_rename(target, kind) if renames else _in_place(target, kind))


def listed_files(folder: Folder) -> dict[str, int]:
    """What a marker lists: the size of each file that Parquet readers do not pass over."""
    sizes = folder.sizes().items()
    return {name: size for name, size in sizes if posixpath.basename(name)[0] not in "._"}


def check_replaceable(target: Folder, kind: Kind | None) -> None:
    """`publish` checks this itself. Call it to refuse before long work."""
    if kind is None:
        return
    if target.filesystem.get_file_info(target.path).is_file:
        raise InputError(f"{target} is a file, so it is left as it is. Choose another --out.")
    top = target.filesystem.get_file_info(fs.FileSelector(target.path, allow_not_found=True))
    if all(info.base_name in _LITTER for info in top):
        return
    marker: Any = None
    with suppress(OSError, ValueError):
        marker = json.loads(target.read_bytes(kind.marker))
    if not isinstance(marker, dict) or not (
        marker.get("format") == kind.format or kind.owns(marker, kind.marker)
    ):
        raise InputError(
            f"{target} exists and is not a {kind.name}, so it is left as it is. "
            "Choose another --out, or remove it yourself."
        )
    ours = {kind.marker, *marker.get("files", ())}
    others = []
    for file in target.sizes():
        name = re.sub(r"(^|/)\.([^/]+)\.crc$", r"\1\2", file)  # Hadoop's checksum of that file
        if not (name in ours or posixpath.basename(name) in _LITTER or kind.owns(marker, name)):
            others.append(file)
    if others:
        shown = ", ".join(others[:_SHOWN]) + ", ..." * (len(others) > _SHOWN)
        raise InputError(
            f"{target} holds files that are no part of the {kind.name} ({shown}), "
            "and replacing it would lose them. Move them out, or choose another --out."
        )


@contextmanager
def _by_rename(target: Folder, kind: Kind | None) -> Iterator[Folder]:
    previous = target.sibling(PREVIOUS.format(target.name))
    draft = target.sibling(_DRAFT.format(target.name) + uuid.uuid4().hex)

    def recover() -> None:
        if previous.exists() and not target.exists():
            previous.rename(target)

    try:
        recover()  # from a kill between the two renames
        check_replaceable(target, kind)
        draft.filesystem.create_dir(draft.path)
        yield draft
        check_replaceable(target, kind)
        previous.delete()
        try:
            if target.exists():
                target.rename(previous)
            draft.rename(target)
        finally:
            recover()
            with suppress(OSError):  # on NFS, a reader's open file keeps its folder
                previous.delete()
    finally:
        with suppress(OSError):  # the file system may be what failed
            draft.delete()


@contextmanager
def _in_place(target: Folder, kind: Kind | None) -> Iterator[Folder]:
    """Readers are safe because the marker comes last, and nothing is ever replaced."""
    taken = InputError(
        f"{target} is not empty, and this store cannot swap a {kind.name if kind else 'folder'} "
        "in atomically. Choose a new --out, or delete that one first."
    )
    if target.filesystem.get_file_info(target.path).is_file or target.sizes():
        raise taken
    # Of jobs that start together, at most one can find its own claim alone in the folder.
    claim = _CLAIM + uuid.uuid4().hex
    target.write_bytes(claim, b"A job is writing here, or was killed.\n")
    if list(target.sizes()) != [claim]:
        target.filesystem.delete_file(f"{target.path}/{claim}")
        raise taken
    try:
        yield target
    except BaseException:
        with suppress(OSError):
            target.delete()
        raise
    target.filesystem.delete_file(f"{target.path}/{claim}")


@contextmanager
def _locked(target: Folder) -> Iterator[None]:
    """On this machine's disks, jobs take turns and clear up after killed ones."""
    path = Path(target.sibling(f".{target.name}.lock").path)
    lock = FileLock(path, timeout=0)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()  # FileLock would take some of these failures for a busy lock
        held = lock.acquire()
    except Timeout:
        raise InputError(
            f"Another job is writing {target}. Wait for it, or choose another --out."
        ) from None
    except OSError as error:
        raise InputError(
            f"Cannot write in the folder {path.parent}: {error.strerror}. Choose another --out."
        ) from None
    with held:
        for leftover in path.parent.iterdir():
            if leftover.name.startswith(_DRAFT.format(target.name)):
                with suppress(OSError):
                    target.sibling(leftover.name).delete()
        yield


@contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    """By default SIGTERM runs no `finally`. A handler that the program has set stands."""
    ours = (
        threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL
    )
    if ours:
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        if ours:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
