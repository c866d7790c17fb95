"""Word senses as other formats give them, made into the tables that every reader returns."""

from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.graph.model import LEMMAS, PARTS_OF_SPEECH, SYNSETS, Wordnet
from lisa_spark.graph.spelling import normalise

Column: TypeAlias = pa.Array | pa.ChunkedArray


def normalise_column(words: Column) -> pa.Array:
    """`normalise` of each word. Plain ASCII words, the great majority, never reach Python."""
    words = pc.replace_substring(_whole(words), "_", " ")
    odd = pc.invert(pc.match_substring_regex(words, r"^[!-~]+( [!-~]+)*$")).fill_null(False)
    respelled = pa.array(map(normalise, words.filter(odd).to_pylist()), pa.string())
    return pc.replace_with_mask(pc.ascii_lower(words), odd, respelled)


def assemble(
    source: str,
    version: str,
    *,
    synsets: pa.Table,
    relations: pa.Table,
    senses: pa.Table,
    exceptions: pa.Table,
) -> Wordnet:
    """A wordnet from tables with gaps.

    Of `synsets` only `id` and `pos` must be filled, and of `senses` only `word`, as written, and
    `synset`. A sense's `rank` need only sort it among the word's others.
    """
    check_ids(synsets["id"], source)
    synsets = _replace(synsets, pos=pc.replace_substring_regex(synsets["pos"], "^s$", "a"))
    kept = synsets.filter(pc.field("pos").isin(list(PARTS_OF_SPEECH)))
    if not len(kept):
        raise InputError(
            f"{source} has no synset whose part of speech is n, v, a, s or r. "
            "Check that it is the right file."
        )
    at = pc.index_in(senses["synset"], _whole(kept["id"]))
    report = {"other_parts_of_speech": len(synsets) - len(kept), "dangling_senses": at.null_count}
    senses = senses.append_column("at", at).append_column("written", senses["word"])
    senses = _replace(senses, word=normalise_column(senses["word"]), pos=kept["pos"].take(at))
    senses = senses.filter(pc.field("at").is_valid() & (pc.field("word") != ""))
    kept = _fill_lemmas(kept, senses)
    senses = _ranked(senses)
    kept = _replace(
        kept,
        name=pc.coalesce(kept["name"], _names(kept, senses), kept["id"]),
        gloss=kept["gloss"].fill_null(""),
        examples=kept["examples"].fill_null(pa.scalar([], SYNSETS.field("examples").type)),
    )
    exceptions = _replace(
        exceptions,
        form=normalise_column(exceptions["form"]),
        base=normalise_column(exceptions["base"]),
    )
    exceptions = exceptions.filter(pc.field("pos").isin(list(PARTS_OF_SPEECH)))
    return Wordnet(version, kept, relations, senses.select(LEMMAS.names), exceptions, report)


def check_ids(ids: Column, source: str) -> None:
    counts = pc.value_counts(ids)
    repeated = counts.filter(pc.greater(counts.field("counts"), 1))
    if len(repeated):
        raise InputError(
            f"{source} has more than one synset with the id {repeated[0]['values'].as_py()!r}. "
            "Give each its own id, or remove the copy."
        )


def _fill_lemmas(synsets: pa.Table, senses: pa.Table) -> pa.Table:
    """Where a synset does not list its lemmas, they are its senses' words."""
    if not synsets["lemmas"].null_count:
        return synsets
    at = senses["at"].to_numpy()
    written = _whole(pc.replace_substring(senses["written"], "_", " "))
    ends = np.cumsum(np.bincount(at, minlength=len(synsets)))
    lists = pa.ListArray.from_arrays(np.r_[0, ends], written.take(np.argsort(at, kind="stable")))
    return _replace(synsets, lemmas=pc.coalesce(synsets["lemmas"], lists))


def _ranked(senses: pa.Table) -> pa.Table:
    """One row per word and synset, ranked from 1 within each word and part of speech."""
    word, pos = (_codes(senses[name]) for name in ("word", "pos"))
    entry = word * len(PARTS_OF_SPEECH) + pos
    order = np.lexsort((senses["rank"].fill_null(2**31 - 1).to_numpy(), entry))
    _, first = np.unique(((word << 32) + senses["at"].to_numpy())[order], return_index=True)
    order = order[np.sort(first)]
    ranks = np.zeros(len(senses), np.int32)
    ranks[order] = np.arange(len(order)) - np.searchsorted(entry[order], entry[order]) + 1
    return _replace(senses, rank=pa.array(ranks), count=senses["count"].fill_null(0)).filter(
        ranks > 0
    )


def _names(synsets: pa.Table, senses: pa.Table) -> Column:
    """happy.a.01: the first lemma, and this synset's rank among its senses."""
    lemmas = _whole(synsets["lemmas"])
    firsts = pc.list_element(pc.list_slice(lemmas, 0, 1, return_fixed_size_list=True), 0)
    heads = senses.filter(pc.equal(senses["word"], normalise_column(firsts).take(senses["at"])))
    names = pc.binary_join_element_wise(
        pc.replace_substring(heads["word"], " ", "_"),
        heads["pos"],
        pc.utf8_lpad(heads["rank"].cast(pa.string()), 2, "0"),
        ".",
    )
    return names.take(pc.index_in(np.arange(len(synsets), dtype=np.int32), _whole(heads["at"])))


def _codes(values: Column) -> np.ndarray:
    return _whole(values).dictionary_encode().indices.to_numpy().astype(np.int64)


def _whole(values: Column) -> pa.Array:
    return values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values


def _replace(table: pa.Table, **columns: Any) -> pa.Table:
    return pa.table({name: columns.get(name, table[name]) for name in table.column_names})
