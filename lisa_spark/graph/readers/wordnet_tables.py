"""A user's own graph as Parquet tables. An exported graph or a lexicon is one too."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from lisa_spark.errors import InputError
from lisa_spark.graph import notices
from lisa_spark.graph.keys import POS_BY_NAME
from lisa_spark.graph.model import (
    AFFECT_RELATIONS,
    CATEGORY_PREFIX,
    EXCEPTIONS,
    GRAPH_FILE,
    LEMMAS,
    RELATIONS,
    SYNSETS,
    TRANSLATIONS,
    Wordnet,
)
from lisa_spark.graph.readers.senses import assemble
from lisa_spark.graph.relations import FROM_LMF

MAX_ROWS = 50_000_000

# Each table's columns, and those of them that must be there and filled.
_TABLES = {
    "vertices": (SYNSETS.append(pa.field("kind", pa.string())), ["id"]),
    "edges": (RELATIONS, ["relation"]),
    "lemmas": (LEMMAS, ["word", "synset"]),
    "exceptions": (EXCEPTIONS, EXCEPTIONS.names),
    "translations": (TRANSLATIONS, ["lang", "word", "synset"]),
}
_ALIASES = {"relationship": "relation"}  # as GraphFrames' own examples call it


@dataclass(frozen=True)
class OwnGraph:
    wordnet: Wordnet
    categories: list[str]  # the ids of its category vertices
    affect_edges: pa.Table
    translations: pa.Table


def find_tables(folder: Path) -> dict[str, Path]:
    """Each table in `folder`, as NAME/ or NAME.parquet."""
    paths = {name: (folder / name, folder / f"{name}.parquet") for name in _TABLES}
    return {name: path for name, both in paths.items() for path in both if path.exists()}


def read_tables(folder: Path, source: str) -> OwnGraph:
    paths = find_tables(folder)
    for name in ("vertices", "edges"):
        if name not in paths:
            raise InputError(f"{source} has no {name}/ or {name}.parquet. A graph needs both.")
    tables = {name: _read(name, paths.get(name), source) for name in _TABLES}
    vertices, edges = tables["vertices"], tables["edges"]
    is_category = pc.starts_with(pc.field("id"), CATEGORY_PREFIX) | pc.field("kind").isin(
        ["category"]
    )
    is_affect = pc.field("relation").isin(AFFECT_RELATIONS)
    synsets = _with_parts_of_speech(vertices.filter(~is_category).select(SYNSETS.names))
    version = _exported_version(folder)
    wordnet = assemble(
        source,
        version or "unknown",
        synsets=synsets,
        relations=_with_our_names(edges.filter(~is_affect)),
        senses=tables["lemmas"] if "lemmas" in paths else _senses_of(synsets),
        exceptions=tables["exceptions"],
    )
    wordnet = replace(wordnet, both_ways=version is not None, notice=notices.of_tables(folder))
    categories = vertices.filter(is_category)["id"].to_pylist()
    return OwnGraph(wordnet, categories, edges.filter(is_affect), tables["translations"])


def _exported_version(folder: Path) -> str | None:
    try:
        return str(json.loads((folder / GRAPH_FILE).read_bytes())["wordnet_version"])
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _read(name: str, path: Path | None, source: str) -> pa.Table:
    schema, filled = _TABLES[name]
    if path is None:
        return schema.empty_table()
    where = f"{source}: `{name}`"
    try:
        dataset = ds.dataset(path, format="parquet", partitioning="hive")
        found = {_ALIASES.get(c.lower(), c.lower()): c for c in dataset.schema.names}
        required = RELATIONS.names if name == "edges" else filled
        if missing := [column for column in required if column not in found]:
            raise InputError(
                f"{where} needs the columns {', '.join(missing)}, and it has "
                f"{', '.join(dataset.schema.names) or 'none'}. Add or rename them."
            )
        if dataset.count_rows() > MAX_ROWS:
            raise InputError(f"{where} passes the limit of {MAX_ROWS:,} rows. Use a part of it.")
        table = dataset.to_table({c: ds.field(found[c]) for c in schema.names if c in found})
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{where} is not readable Parquet: {error} Write it again.") from error
    for column in filled:
        if nulls := table[column].null_count:
            raise InputError(f"{where} has {nulls:,} nulls in `{column}`. Fill or drop those rows.")
    return pa.table([_column(table, field, where) for field in schema], schema=schema)


def _column(table: pa.Table, field: pa.Field, where: str) -> pa.Array | pa.ChunkedArray:
    if field.name not in table.column_names:
        return pa.nulls(len(table), field.type)
    values = table[field.name]
    try:
        return values.cast(field.type)
    except pa.ArrowException as error:
        raise InputError(
            f"{where}: the column `{field.name}` is {values.type}. Write it as {field.type}."
        ) from error


def _renamed(values: pa.ChunkedArray, names: dict[str, str]) -> pa.ChunkedArray:
    """`values`, in which each key of `names`, in any letter case, has become its value."""
    distinct = pc.unique(values).drop_null()
    renamed = pa.array([names.get(v.lower(), v) for v in distinct.to_pylist()], pa.string())
    return values if renamed.equals(distinct) else renamed.take(pc.index_in(values, distinct))


def _with_our_names(edges: pa.Table) -> pa.Table:
    names = {name: name for name in FROM_LMF.values()} | FROM_LMF
    return edges.set_column(2, "relation", _renamed(edges["relation"], names))


def _with_parts_of_speech(synsets: pa.Table) -> pa.Table:
    """Without a `pos`, that of an id like 01148283-a or a name like happy.a.01, or else noun."""
    pos = _renamed(synsets["pos"], POS_BY_NAME)
    if pos.null_count:
        hints = [
            pc.struct_field(pc.extract_regex(synsets[column], pattern), "pos")
            for column, pattern in (
                ("id", r"[0-9]-(?P<pos>[nvasr])$"),
                ("id", r"\.(?P<pos>[nvasr])\.[0-9]+$"),
                ("name", r"\.(?P<pos>[nvasr])\.[0-9]+$"),
            )
        ]
        pos = pc.coalesce(pos, *hints, "n")
    return synsets.set_column(1, "pos", pos)


def _senses_of(synsets: pa.Table) -> pa.Table:
    """A sense for each of a vertex's `lemmas`; without any, for its name, or else its id."""
    lemmas = synsets["lemmas"].combine_chunks()
    unlisted = np.flatnonzero(lemmas.is_null())
    names = pc.coalesce(synsets["name"], synsets["id"]).take(unlisted)
    words = pc.replace_substring_regex(names, r"\.[nvasr]\.[0-9]+$", "")
    at = np.r_[pc.list_parent_indices(lemmas), unlisted]
    given = {
        "word": pa.chunked_array([lemmas.flatten(), *words.chunks], pa.string()),
        "synset": synsets["id"].take(at),
    }
    return pa.table([given.get(f.name, pa.nulls(len(at), f.type)) for f in LEMMAS], schema=LEMMAS)
