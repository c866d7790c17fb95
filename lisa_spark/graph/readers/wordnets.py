"""Telling which form a wordnet comes in, and handing it to that form's reader."""

from collections import defaultdict
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from lisa_spark.errors import InputError
from lisa_spark.graph.model import Wordnet
from lisa_spark.graph.readers import archives, princeton, wordnet_db
from lisa_spark.graph.readers.wordnet_lmf import LmfReader

_XML = (".xml", ".xml.gz", ".xml.xz", ".xml.bz2")
_FORMS = (
    "Pass --wordnet a WordNet database (the folder with data.noun, or an archive of it), "
    "a WN-LMF file, or a folder with `vertices` and `edges` Parquet tables."
)


def read_default() -> Wordnet:
    files = princeton.files("Without a network, pass --wordnet a copy of WordNet's dict folder.")
    return wordnet_db.read_database(files, "WordNet 3.0")


def find_files(path: Path, source: str) -> list[Path]:
    """Every file that `read` will read. `source` is what the user called `path`."""
    if not path.exists():
        raise InputError(f"{source} does not exist. {_FORMS}")
    if path.name in wordnet_db.FILES:
        raise InputError(f"{source} is one file of a WordNet database. Name its folder.")
    files = (_database_files(path) or _xml_files(path)) if path.is_dir() else [path]
    if not files or not all(file.is_file() for file in files):
        raise InputError(f"{source} holds no wordnet. {_FORMS}")
    archives.check_size(source, sum(file.stat().st_size for file in files), archives.MAX_BYTES)
    return files


def read(path: Path, source: str) -> Wordnet:
    files = find_files(path, source)
    if files[0].name in wordnet_db.FILES:
        return wordnet_db.read_database({file.name: file.read_bytes() for file in files}, source)
    if path.is_file() and archives.is_archive(path):
        return _read_archive(path, source)
    lmf = LmfReader()
    for file in files:
        name = source if file == path else str(file)
        archives.visit(file, partial(_feed, lmf, name))
    return lmf.wordnet(source)


def _feed(lmf: LmfReader, name: str, _member: PurePosixPath, stream: IO[bytes]) -> None:
    lmf.feed(stream, name)


def _read_archive(path: Path, source: str) -> Wordnet:
    folders: dict[str, dict[str, bytes]] = defaultdict(dict)
    lmf = LmfReader()

    def keep_database(member: PurePosixPath, stream: IO[bytes]) -> None:
        if member.name in wordnet_db.FILES:
            folders[str(member.parent)][member.name] = stream.read()

    def parse_xml(member: PurePosixPath, stream: IO[bytes]) -> None:
        if member.suffix.lower() == ".xml":
            lmf.feed(stream, f"{source}: {member}")

    archives.visit(path, keep_database)
    databases = [name for name, files in folders.items() if files.keys() & wordnet_db.REQUIRED]
    if len(databases) > 1:
        raise _several(source, databases)
    if databases:
        return wordnet_db.read_database(folders[databases[0]], source)
    archives.visit(path, parse_xml)
    if not lmf.documents:
        raise InputError(f"{source} holds no wordnet. {_FORMS}")
    return lmf.wordnet(source)


def _database_files(folder: Path) -> list[Path]:
    for pattern in ("", "dict/", "*/", "*/dict/"):
        found = {
            file.parent for name in wordnet_db.REQUIRED for file in folder.glob(pattern + name)
        }
        if len(found) > 1:
            raise _several(str(folder), [str(each.relative_to(folder)) for each in found])
        if found:
            return sorted(file for file in found.pop().iterdir() if file.name in wordnet_db.FILES)
    return []


def _xml_files(folder: Path) -> list[Path]:
    files = (file for file in folder.iterdir() if file.name.lower().endswith(_XML))
    return sorted(file for file in files if not file.name.startswith("."))


def _several(source: str, folders: list[str]) -> InputError:
    return InputError(
        f"{source} holds several wordnets: {', '.join(sorted(folders))}. Name the folder of one."
    )
