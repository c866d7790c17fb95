"""Word senses as other formats give them, made into the tables that every reader returns."""

from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.graph.model import LEMMAS, PARTS_OF_SPEECH, SYNSETS, Wordnet
from lisa_spark.graph.operations import Table, collected, joined, kept, mapped, where, with_columns
from lisa_spark.graph.spelling import normalise

Column: TypeAlias = pa.Array | pa.ChunkedArray


def normalise_column(words: Column) -> pa.Array:
    """`normalise` of each word. Plain ASCII words, the great majority, never reach Python."""
    words = pc.replace_substring(_whole(words), "_", " ")
    odd = pc.invert(pc.match_substring_regex(words, r"^[!-~]+( [!-~]+)*$")).fill_null(False)
    respelled = pa.array(map(normalise, words.filter(odd).to_pylist()), pa.string())
    return pc.replace_with_mask(pc.ascii_lower(words), odd, respelled)


def assemble(
    source: str, version: str, *, synsets: Table, relations: Table, senses: Table, exceptions: Table
) -> Wordnet:
    """A wordnet from tables with gaps.

    Of `synsets` only `id` and `pos` must be filled, and of `senses` only `word`, as written, and
    `synset`. A sense's `rank` need only sort it among the word's others.
    """
    check_ids(synsets, source)
    usable = where(synsets, "pos", [*PARTS_OF_SPEECH, "s"])
    if not (size := len(usable)):
        raise InputError(
            f"{source} has no synset whose part of speech is n, v, a, s or r. "
            "Check that it is the right file."
        )
    heads = mapped(usable.select(["id", "pos", "lemmas"]), _heads)
    senses = joined(senses.select(["word", "synset", "key", "rank", "count"]), heads, "synset")
    senses = kept(mapped(mapped(senses, _spelt), _ranked, by="word"))
    dangling = len(senses) - len(senses.select(["pos"]).drop_null())
    senses = mapped(senses, lambda part: part.filter(pc.field("rank").is_valid()))
    usable = joined(usable, mapped(senses, _lemmas_and_name, by="synset"), "id")
    return Wordnet(
        version,
        kept(mapped(usable, _filled).select(SYNSETS.names)),
        relations,
        kept(mapped(senses, lambda part: part.filter(pc.field("rank") > 0)).select(LEMMAS.names)),
        mapped(where(exceptions, "pos", PARTS_OF_SPEECH), _spelt_exceptions),
        {"other_parts_of_speech": len(synsets) - size, "dangling_senses": dangling},
    )


def check_ids(synsets: Table, source: str) -> None:
    def least_repeated(part: pa.Table) -> pa.Table:
        counts = part["id"].value_counts()
        repeated = counts.field("values").filter(pc.greater(counts.field("counts"), 1))
        return pa.table({"id": repeated.sort()[:1]})

    if repeated := collected(mapped(synsets.select(["id"]), least_repeated, by="id")).to_pylist():
        raise InputError(
            f"{source} has more than one synset with the id {min(r['id'] for r in repeated)!r}. "
            "Give each its own id, or remove the copy."
        )


def _heads(synsets: pa.Table) -> pa.Table:
    """`head` is the word that a synset is named after, or null where it lists no lemmas."""
    lemmas = _whole(synsets["lemmas"])
    firsts = pc.binary_join(pc.list_slice(lemmas, 0, 1), "")
    pos = _without_satellites(synsets["pos"])
    return pa.table({"synset": synsets["id"], "pos": pos, "head": normalise_column(firsts)})


def _spelt(senses: pa.Table) -> pa.Table:
    written = pc.replace_substring(senses["word"], "_", " ")
    return with_columns(senses, word=normalise_column(written), written=written)


def _ranked(senses: pa.Table) -> pa.Table:
    """Ranks from 1 within each word and part of speech.

    A repeat of a word and synset has rank 0. A row that lacks either has none.
    """
    word, pos, synset = (_codes(senses[name]) for name in ("word", "pos", "synset"))
    entry = word * len(PARTS_OF_SPEECH) + pos
    unusable = (pos < 0) | ~pc.not_equal(senses["word"], "").fill_null(False).to_numpy()
    order = np.lexsort((senses["rank"].fill_null(2**31 - 1).to_numpy(), entry))
    order = order[~unusable[order]]
    _, first = np.unique(((word << 32) + synset)[order], return_index=True)
    order = order[np.sort(first)]
    ranks = np.zeros(len(senses), np.int32)
    ranks[order] = np.arange(len(order)) - np.searchsorted(entry[order], entry[order]) + 1
    rank = pa.array(ranks, mask=unusable)
    return with_columns(senses, rank=rank, count=senses["count"].fill_null(0))


def _lemmas_and_name(senses: pa.Table) -> pa.Table:
    """Each synset's words, and a name like happy.a.01: its head, and its rank for that word."""
    synset = _codes(senses["synset"])
    order = np.argsort(synset, kind="stable")
    senses, synset = senses.take(order), synset[order]
    starts = np.flatnonzero(np.diff(synset, prepend=-1))
    head = pc.coalesce(senses["head"], senses["word"].take(starts[synset]))
    heads = senses.filter(pc.and_(pc.equal(senses["word"], head), pc.greater(senses["rank"], 0)))
    names = pc.binary_join_element_wise(
        pc.replace_substring(heads["word"], " ", "_"),
        heads["pos"],
        pc.utf8_lpad(heads["rank"].cast(pa.string()), 2, "0"),
        ".",
    )
    ids = senses["synset"].take(starts)
    offsets = np.append(starts, len(senses)).astype(np.int32)
    return pa.table(
        {
            "id": ids,
            "words": pa.ListArray.from_arrays(offsets, _whole(senses["written"])),
            "sense_name": names.take(pc.index_in(ids, _whole(heads["synset"]))),
        }
    )


def _filled(synsets: pa.Table) -> pa.Table:
    nothing = pa.scalar([], pa.list_(pa.string()))
    return with_columns(
        synsets,
        pos=_without_satellites(synsets["pos"]),
        name=pc.coalesce(synsets["name"], synsets["sense_name"], synsets["id"]),
        gloss=synsets["gloss"].fill_null(""),
        examples=synsets["examples"].fill_null(nothing),
        lemmas=pc.coalesce(synsets["lemmas"], synsets["words"], nothing),
    )


def _spelt_exceptions(exceptions: pa.Table) -> pa.Table:
    spelt = {name: normalise_column(exceptions[name]) for name in ("form", "base")}
    return with_columns(exceptions, **spelt)


def _without_satellites(pos: Column) -> Column:
    return pc.if_else(pc.equal(pos, "s"), "a", pos)


def _codes(values: Column) -> np.ndarray:
    """A number for each distinct value, from 0 in order of appearance; -1 for null."""
    return _whole(values).dictionary_encode().indices.fill_null(-1).to_numpy().astype(np.int64)


def _whole(values: Column) -> pa.Array:
    return values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values
