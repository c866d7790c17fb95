"""A wordnet and an affect hierarchy, joined into one graph."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.graph.model import (
    AFFECT_RELATIONS,
    CATEGORY_PREFIX,
    RELATIONS,
    SYNSETS,
    Hierarchy,
    Wordnet,
    table_of,
)
from lisa_spark.graph.relations import INVERSES, REVERSE

MAX_RELATIONS = 1000  # With 50 million vertices, an edge's code still fits 63 bits.


def vertex_table(wordnet: Wordnet, hierarchy: Hierarchy) -> pa.Table:
    """Synsets, then categories. `index` is the row number: a cheap key for joins and matrices."""
    categories = pa.Table.from_pylist(
        [{"id": CATEGORY_PREFIX + name, "name": name} for name in hierarchy.parents], SYNSETS
    )
    vertices = pa.concat_tables([wordnet.synsets, categories])
    kinds = np.repeat([0, 1], [len(wordnet.synsets), len(categories)])
    return vertices.add_column(1, "kind", pa.array(["synset", "category"]).take(kinds)).add_column(
        1, "index", pa.array(np.arange(len(vertices), dtype=np.int32))
    )


@dataclass(frozen=True)
class Edges:
    """Every edge once, as the number (src, relation, dst) in mixed radix, in ascending order.

    Numbers take an eighth of the memory of the ids, which are looked up a part at a time.
    """

    codes: np.ndarray
    ids: pa.Array
    relations: list[str]
    dangling: dict[str, int]  # edges dropped for want of an end, by relation

    def counts(self) -> dict[str, int]:
        return _by_name(self.codes // len(self.ids) % len(self.relations), self.relations)

    def parts(self, rows: int) -> Iterator[pa.Table]:
        """The table, with the ends' indexes and `fanout`, Formula 3's out-degree."""
        size = len(self.ids)
        for start in range(0, max(len(self.codes), 1), rows):
            group, dst = np.divmod(self.codes[start : start + rows], size)
            src, relation = np.divmod(group, len(self.relations))
            first, last = (np.searchsorted(self.codes, (group + end) * size) for end in (0, 1))
            yield pa.table(
                {
                    "src": self.ids.take(src),
                    "dst": self.ids.take(dst),
                    "relation": pa.array(self.relations).take(relation),
                    "src_index": src.astype(np.int32),
                    "dst_index": dst.astype(np.int32),
                    "fanout": (last - first).astype(np.int32),
                }
            )


def edges_of(wordnet: Wordnet, hierarchy: Hierarchy, vertices: pa.Table) -> Edges:
    """The wordnet's relations in both directions, and the hierarchy's."""
    given = pc.unique(wordnet.relations["relation"]).to_pylist()
    if len(given) > MAX_RELATIONS or set(given) & set(AFFECT_RELATIONS):
        raise InputError(
            f"The wordnet has {len(given):,} kinds of relation. The limit is {MAX_RELATIONS:,}, "
            f"and none may be called {' or '.join(AFFECT_RELATIONS)}. Merge or rename them."
        )
    names = sorted({*given, *REVERSE, *AFFECT_RELATIONS})
    ids = vertices["id"].combine_chunks()
    edges = pa.concat_tables([wordnet.relations, _affect_edges(hierarchy)])
    ends = pa.chunked_array(edges["src"].chunks + edges["dst"].chunks, pa.string())
    src, dst = pc.index_in(ends, ids).fill_null(-1).to_numpy().reshape(2, -1)
    relation = pc.index_in(edges["relation"], pa.array(names)).to_numpy()
    whole = (src >= 0) & (dst >= 0)
    dangling = _by_name(relation[~whole], names)
    src, relation, dst = src[whole], relation[whole], dst[whole]
    added = INVERSES if wordnet.both_ways else REVERSE
    reverse = np.array([names.index(added[n]) if n in added else -1 for n in names])[relation]

    def encode(src: np.ndarray, relation: np.ndarray, dst: np.ndarray) -> np.ndarray:
        return (src.astype(np.int64) * len(names) + relation) * len(ids) + dst

    codes = np.concatenate([encode(src, relation, dst), encode(dst, reverse, src)[reverse >= 0]])
    codes.sort()
    return Edges(codes[np.diff(codes, prepend=-1) != 0], ids, names, dangling)


def _by_name(relations: np.ndarray, names: list[str]) -> dict[str, int]:
    """How often each relation occurs, commonest first."""
    counts = np.bincount(relations, minlength=len(names))
    return {names[at]: int(counts[at]) for at in np.argsort(-counts, kind="stable") if counts[at]}


def _affect_edges(hierarchy: Hierarchy) -> pa.Table:
    rows = [(CATEGORY_PREFIX + name, synset, "affect") for name, synset in hierarchy.links]
    for name, parent in hierarchy.parents.items():
        if parent is not None:
            rows.append((CATEGORY_PREFIX + name, CATEGORY_PREFIX + parent, "affect_parent"))
            rows.append((CATEGORY_PREFIX + parent, CATEGORY_PREFIX + name, "affect_child"))
    return table_of(rows, RELATIONS)
