"""The files in a folder, and the columns that their paths stand for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

import pyarrow as pa
from pyarrow import fs

from lisa_spark.errors import InputError
from lisa_spark.storage.locations import locate
from lisa_spark.storage.tabular.cells import Batch, names_of
from lisa_spark.storage.tabular.formats import STANDARD_STREAM, Source, format_of

_HIDDEN = re.compile(r"/\.|/_[^/=]*(/|$)")  # as Spark has it: _SUCCESS, .part-0.crc
_NULL_KEY = "__HIVE_DEFAULT_PARTITION__"


def files_of(source: Source) -> dict[str, Source]:
    """A folder's files by their paths within it, or a file by its name."""
    if source.location == STANDARD_STREAM:
        return {STANDARD_STREAM: source}
    filesystem, path = locate(source.location)
    if filesystem.get_file_info(path).type != fs.FileType.Directory:
        return {str(source).rpartition("/")[2]: source}
    listed = filesystem.get_file_info(fs.FileSelector(path, recursive=True))
    names = sorted(each.path[len(path) :] for each in listed if each.is_file and each.size)
    names = [name[1:] for name in names if not _HIDDEN.search(name)]
    source = replace(source, format=shared_format(source, names))
    return {name: replace(source, location=f"{str(source).rstrip('/')}/{name}") for name in names}


def shared_format(folder: Source, names: Sequence[str]) -> str | None:
    if not names:
        raise InputError(
            f"{folder} holds no files, or only empty and hidden ones. Name a file in it."
        )
    if named := folder.format or format_of(folder):
        return named
    if len(kinds := set(map(format_of, names))) > 1:
        raise InputError(f"{folder} holds files of several formats. Name one file.")
    as_hive_names_them = all(re.search(r"(^|/)\d+_\d+$", name) for name in names)
    return "parquet" if as_hive_names_them else kinds.pop()


def path_columns(names: Sequence[str], kind: str | None) -> pa.Table:
    """A row for each file: a document's name, or the keys in a path such as zip=00501/a.csv."""
    if kind == "document":
        return pa.table({"file": names})
    found = (re.findall(r"([^/=]+)=([^/]*)/", name) for name in names)
    rows = [{unquote(key): unquote(value) for key, value in pairs} for pairs in found]
    columns = {}
    for key in names_of(rows):
        values = [None if row.get(key) == _NULL_KEY else row.get(key) for row in rows]
        exact = all(v is None or re.fullmatch(r"0|-?[1-9][0-9]{0,8}", v) for v in values)
        columns[key] = pa.array(values, pa.string()).cast(pa.int32() if exact else pa.string())
    return pa.table(columns)


def with_path(batch: Batch, columns: pa.Table, row: int) -> Batch:
    """`batch` with one `row` of `path_columns` after its own."""
    for name in columns.column_names:
        value = columns[name][row]
        if isinstance(batch, list):
            batch = [each if name in each else each | {name: value.as_py()} for each in batch]
        elif name not in batch.column_names:
            batch = batch.append_column(name, pa.repeat(value, len(batch)))
    return batch
