"""The compact form of a built lexicon, which the package bundles. `lexicon/compact.py` reads it."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lisa_spark.build.forms import FORMS_FILE, with_forms
from lisa_spark.lexicon.compact import WORDNET_TEXT
from lisa_spark.lexicon.manifest import MANIFEST
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.storage.folders import Folder

DECIMALS = 2
_SHARE_DECIMALS = 3  # their errors add up over a word's senses
# Nearly all their values differ, so a dictionary would only add to them.
_DISTINCT_STRINGS = {"word", "form", "synset", "synsets", "name"}
_READ_AT_START = ("words", "forms", "exceptions")  # Brotli is smaller, and zstd quicker to read.
_ONE_PAGE = 2**30  # compresses best


def compact_tables(built: LexiconStore) -> dict[str, pa.Table]:
    """`built` must hold its `vertices`, `seeds` and `stages`."""
    synsets = built.table("vertices", ["index", "id", "kind"]).filter(pc.field("kind") == "synset")
    senses = built.table("senses").drop_columns(WORDNET_TEXT.names)
    senses = senses.take(pc.index_in(synsets.sort_by("index")["id"], senses["synset"]))
    words = built.table("words").sort_by([("word", "ascending"), ("pos", "ascending")])
    words = words.append_column("key_endings", _key_endings(words, built.table("lemmas")))
    return {
        "senses": _rounded(senses, built.columns, DECIMALS),
        "words": _rounded(
            _rounded(words, built.columns, DECIMALS),
            ("share", "frequency", "sense_shares"),
            _SHARE_DECIMALS,
        ),
        "exceptions": built.table("exceptions"),
        "seeds": built.table("seeds").sort_by("id"),
        "stages": _valence_by_stage(built.table("stages").sort_by("id")),
    }


def write_compact(built: LexiconStore, folder: Path) -> None:
    """The same scores give the same bytes, so an unchanged lexicon is no change to commit."""
    sizes, digest = {}, hashlib.sha256()
    for name, table in compact_tables(built).items():
        file = folder / name / "part-0.parquet"
        file.parent.mkdir(parents=True)
        _write_small(table, file, *(("zstd", 19) if name in _READ_AT_START else ("brotli", 11)))
        sizes[f"{name}/{file.name}"] = file.stat().st_size
        digest.update(file.read_bytes())
    manifest = replace(built.manifest, seconds={}, decimals=DECIMALS, files=sizes)
    # The forms point at rows of the compact table of words, so they are made from that.
    manifest = with_forms(Folder.at(folder), manifest, zstd_level=19)
    digest.update((folder / FORMS_FILE).read_bytes())
    manifest = replace(manifest, build_id=digest.hexdigest()[:32])
    (folder / MANIFEST).write_text(json.dumps(manifest.as_dict(), indent=1) + "\n")


def _key_endings(words: pa.Table, lemmas: pa.Table) -> pa.Array:
    """For each of a word's synsets, what follows the `%` in its sense key."""
    synsets = words["synsets"].combine_chunks()
    word = words["word"].take(pc.list_parent_indices(synsets))
    wanted = pc.binary_join_element_wise(word, synsets.flatten(), " ")
    rows = pc.index_in(wanted, pc.binary_join_element_wise(lemmas["word"], lemmas["synset"], " "))
    endings = pc.replace_substring_regex(lemmas["key"].take(rows), "^.*%", "")
    return pa.ListArray.from_arrays(synsets.offsets, endings.combine_chunks())


def _valence_by_stage(stages: pa.Table) -> pa.Table:
    columns = {"id": stages["id"]}
    for field in stages.schema:
        if pa.types.is_struct(field.type):
            stage = stages[field.name].combine_chunks()
            valence = pc.round(stage.field("valence"), DECIMALS)
            columns[field.name] = pa.StructArray.from_arrays(
                [valence], ["valence"], mask=stage.is_null()
            )
    return pa.table(columns)


def _rounded(table: pa.Table, names: tuple[str, ...], decimals: int) -> pa.Table:
    def rounded(values: pa.Array) -> pa.Array:
        if pa.types.is_list(values.type):
            return pa.ListArray.from_arrays(values.offsets, rounded(values.values))
        return pc.add(pc.round(values, decimals), 0.0)  # -0.0 becomes 0.0

    for name in names:
        column = rounded(table[name].combine_chunks())
        table = table.set_column(table.column_names.index(name), name, column)
    return table


def _write_small(table: pa.Table, file: Path, codec: str, level: int) -> None:
    encodings, coded = {}, []
    for field in table.schema:
        leaf = field.name
        if pa.types.is_list(field.type):
            leaf += ".list.element"
        elif pa.types.is_struct(field.type):
            leaf += ".valence"
        if field.name in _DISTINCT_STRINGS:
            encodings[leaf] = "DELTA_BYTE_ARRAY"
        elif field.name == "id":
            encodings[leaf] = "DELTA_BINARY_PACKED"
        else:
            coded.append(leaf)
    pq.write_table(
        table,
        file,
        compression=codec,
        compression_level=level,
        use_dictionary=coded,
        column_encoding=encodings,
        data_page_size=_ONE_PAGE,
        max_rows_per_page=_ONE_PAGE,
        write_page_checksum=True,
    )
