"""An export's inputs and their checksums."""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pyarrow import fs

from lisa_spark.errors import InputError
from lisa_spark.graph.cache import checksum, checksum_all, digest
from lisa_spark.graph.readers import affect_xml, modern, princeton, wordnet_tables, wordnets
from lisa_spark.graph.readers.archives import check_size
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.locations import Location, locate
from lisa_spark.storage.tabular import sheets

MAX_COPY_BYTES = 8 * 2**30


@dataclass(frozen=True)
class Input:
    path: Path
    name: str  # as the user gave it, for messages


@dataclass(frozen=True)
class OwnTables:
    """A folder of Parquet tables. They are read where they lie."""

    folder: Folder
    name: str
    # The checksums of whichever of some files can be worked out elsewhere.
    hashed: Callable[[Folder, list[str]], dict[str, str]] = lambda _folder, _names: {}

    def checksum(self) -> str:
        names = list(wordnet_tables.find_files(self.folder))
        known = self.hashed(self.folder, names)
        return digest({n: known.get(n) or checksum(f"{self.folder.uri}/{n}") for n in names})


@dataclass(frozen=True)
class Inputs:
    wordnet: Input | OwnTables | None
    affect: list[Path]  # WordNet-Affect's hierarchy and synset list, or nothing
    translations: list[Input]
    modern_words: bool

    def checksums(self) -> dict[str, str]:
        """SHA-256 of each input; for a folder, of its files' names and checksums."""
        found = {"wordnet": _wordnet_checksum(self.wordnet)}
        if self.modern_words:
            found["modern_words"] = hashlib.sha256(modern.TABLE.read_bytes()).hexdigest()
        found |= zip(
            ("affect_hierarchy", "affect_synsets"), map(checksum, self.affect), strict=False
        )
        for number, file in enumerate(self.translations, 1):
            if not file.path.is_file():
                raise InputError(f"{file.name} is not a file. Pass --translations a .tab file.")
            check_size(file.name, file.path.stat().st_size, sheets.MAX_BYTES)
            found[f"translations_{number}"] = checksum(file.path)
        return found


def gather(
    stack: ExitStack,
    wordnet: Location | None,
    affect: Location | None,
    translations: Sequence[Location],
    modern_words: bool,
) -> Inputs:
    """Copies of remote inputs last until `stack` closes."""
    if affect == affect_xml.DOWNLOAD:
        affect_files = affect_xml.download()
    else:
        affect_files = affect_xml.find_files(_local(stack, affect).path) if affect else []
    files = [_local(stack, location) for location in translations]
    if wordnet and wordnet_tables.find_tables(folder := Folder.at(wordnet)):
        return Inputs(OwnTables(folder, str(wordnet)), affect_files, files, False)
    source = _local(stack, wordnet) if wordnet else None
    return Inputs(source, affect_files, files, modern_words and not wordnet)


def _local(stack: ExitStack, location: Location) -> Input:
    filesystem, path = locate(location)
    if isinstance(filesystem, fs.LocalFileSystem):
        return Input(Path(path), str(location))
    copy = Path(stack.enter_context(tempfile.TemporaryDirectory()), PurePosixPath(path).name)
    info = filesystem.get_file_info(path)
    if info.type == fs.FileType.NotFound:
        raise InputError(f"{location} does not exist. Check the URI and your access to it.")
    below = [info] if info.is_file else filesystem.get_file_info(fs.FileSelector(path, True, True))
    files = [file for file in below if file.is_file and ".." not in file.path.split("/")]
    check_size(location, sum(file.size for file in files), MAX_COPY_BYTES)
    for file in files:
        target = copy / PurePosixPath(file.path).relative_to(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        fs.copy_files(file.path, str(target), source_filesystem=filesystem)
    return Input(copy, str(location))


def _wordnet_checksum(wordnet: Input | OwnTables | None) -> str:
    if wordnet is None:
        return princeton.WORDNET_SHA256
    if isinstance(wordnet, OwnTables):
        return wordnet.checksum()
    files = wordnets.find_files(wordnet.path, wordnet.name)
    return checksum_all(files, wordnet.path) if wordnet.path.is_dir() else checksum(wordnet.path)
