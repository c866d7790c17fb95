"""Replacing a folder by rename, so that no failure or kill costs the previous one."""

import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self, TypeVar

from filelock import FileLock, Timeout

from lisa_spark.errors import InputError
from lisa_spark.storage.locations import PREVIOUS

_STAGING = ".{}.building-"


class Folder(Protocol):
    @property
    def name(self) -> str: ...
    def sibling(self, name: str) -> Self: ...
    def exists(self) -> bool: ...
    def make_folder(self) -> None: ...
    def rename(self, target: Self) -> None: ...
    def delete(self) -> None: ...


F = TypeVar("F", bound=Folder)


@contextmanager
def swap_in(target: F, check: Callable[[], None]) -> Iterator[F]:
    """Yield a new folder beside `target`, which takes its place if the block ends well.

    `check` raises if `target` may not be replaced. It is called before the block and after it.
    """
    previous = target.sibling(PREVIOUS.format(target.name))
    staging = target.sibling(_STAGING.format(target.name) + uuid.uuid4().hex)

    def recover() -> None:
        if previous.exists() and not target.exists():
            previous.rename(target)

    try:
        recover()  # from a kill between the two renames
        check()
        staging.make_folder()
        yield staging
        check()
        previous.delete()
        if target.exists():
            target.rename(previous)
        try:
            staging.rename(target)
        finally:
            recover()
        previous.delete()
    finally:
        with suppress(Exception):  # the file system may be what failed
            staging.delete()


@contextmanager
def swap_in_locally(target: Path, check: Callable[[], None]) -> Iterator[Path]:
    """`swap_in` on this machine's disks, where jobs take turns and clear up after killed ones."""
    with ExitStack() as stack:
        lock = target.with_name(f".{target.name}.lock")
        try:
            lock.parent.mkdir(parents=True, exist_ok=True)
            lock.touch()  # FileLock would take some of these failures for a busy lock
            stack.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            raise InputError(
                f"Another job is writing {target}. Wait for it, or choose another --out."
            ) from None
        except OSError as error:
            raise InputError(
                f"Cannot write in the folder {target.parent}: {error.strerror}. "
                "Choose another --out."
            ) from None
        for leftover in target.parent.iterdir():
            if leftover.name.startswith(_STAGING.format(target.name)):
                _Local(leftover).delete()
        yield stack.enter_context(swap_in(_Local(target), check)).path


@dataclass(frozen=True)
class _Local:
    path: Path

    @property
    def name(self) -> str:
        return self.path.name

    def sibling(self, name: str) -> "_Local":
        return _Local(self.path.with_name(name))

    def exists(self) -> bool:
        return self.path.exists()

    def make_folder(self) -> None:
        self.path.mkdir()

    def rename(self, target: "_Local") -> None:
        self.path.rename(target.path)

    def delete(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)
