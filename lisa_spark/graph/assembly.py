"""A wordnet and an affect hierarchy, joined into one graph."""

from collections import Counter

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
from lisa_spark.graph.operations import (
    Table,
    joined,
    kept,
    mapped,
    numbered,
    replaced,
    stacked,
    tally,
    where,
    with_columns,
)
from lisa_spark.graph.relations import INVERSES, REVERSE

MAX_RELATIONS = 1000
MAX_VERTICES = 2**31 - 1  # `index` has 32 bits


def vertex_table(wordnet: Wordnet, hierarchy: Hierarchy) -> Table:
    """Synsets, then categories. `index` is the row number: a cheap key for joins and matrices."""
    size = len(wordnet.synsets)
    if size + len(hierarchy.parents) > MAX_VERTICES:
        raise InputError(f"The wordnet passes the limit of {MAX_VERTICES:,} vertices.")
    named = [{"id": CATEGORY_PREFIX + name, "name": name} for name in hierarchy.parents]
    categories = with_columns(
        pa.Table.from_pylist(named, SYNSETS),
        index=np.arange(size, size + len(named), dtype=np.int32),
        kind=pa.repeat("category", len(named)),
    )
    synsets = mapped(
        numbered(wordnet.synsets, "index"),
        lambda part: with_columns(part, kind=pa.repeat("synset", len(part))),
    )
    return stacked(synsets, categories).select(["id", "index", "kind", *SYNSETS.names[1:]])


def edge_table(
    wordnet: Wordnet, hierarchy: Hierarchy, vertices: Table
) -> tuple[Table, dict[str, int]]:
    """The wordnet's relations in both directions, and the hierarchy's, each once.

    Also how many of each relation were dropped for want of an end.
    """
    given = relations_in(wordnet.relations)
    if given.keys() & set(AFFECT_RELATIONS):
        raise InputError(f"No relation may be called {' or '.join(AFFECT_RELATIONS)}. Rename it.")
    edges = stacked(wordnet.relations, _affect_edges(hierarchy))
    for end in ("src", "dst"):
        indexes = vertices.select(["id", "index"]).rename_columns([end, f"{end}_index"])
        edges = joined(edges, indexes, end)
    edges = kept(edges.drop_null().select([*RELATIONS.names, "src_index", "dst_index"]))
    dangling = Counter(given) - Counter(commonest_first(edges))
    backwards = replaced(edges, "relation", INVERSES if wordnet.both_ways else REVERSE)
    backwards = backwards.rename_columns(["dst", "src", "relation", "dst_index", "src_index"])
    # The hierarchy's edges stay apart, so that a reader of them can pass over the others' files.
    parts = (
        stacked(where(edges, "relation", given), backwards),
        where(edges, "relation", AFFECT_RELATIONS),
    )
    edges = stacked(*(mapped(part, _once_with_fanout, by="src_index") for part in parts))
    return edges, dict(dangling.most_common())


def relations_in(edges: Table) -> dict[str, int]:
    """A wordnet's relations with their counts, unless there are too many kinds."""
    counts = commonest_first(edges)
    if len(counts.keys() - set(AFFECT_RELATIONS)) > MAX_RELATIONS:
        raise InputError(
            f"The wordnet has more than {MAX_RELATIONS:,} kinds of relation, which is the limit. "
            "Merge some."
        )
    return counts


def commonest_first(edges: Table) -> dict[str, int]:
    counts = tally(edges, "relation", 2 * MAX_RELATIONS)  # room for those that the export adds
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _once_with_fanout(edges: pa.Table) -> pa.Table:
    """Distinct edges by source, relation and target, with Formula 3's out-degree."""
    names = pc.unique(edges["relation"]).sort()
    relation = pc.index_in(edges["relation"], names).to_numpy()
    group = edges["src_index"].to_numpy().astype(np.int64) * len(names) + relation
    _, group = np.unique(group, return_inverse=True)  # small again, to leave room for the target
    _, first = np.unique((group << 31) + edges["dst_index"].to_numpy(), return_index=True)
    fanout = np.bincount(group[first])[group[first]].astype(np.int32)
    return with_columns(edges.take(first), fanout=fanout)


def _affect_edges(hierarchy: Hierarchy) -> pa.Table:
    rows = [(CATEGORY_PREFIX + name, synset, "affect") for name, synset in hierarchy.links]
    for name, parent in hierarchy.parents.items():
        if parent is not None:
            rows.append((CATEGORY_PREFIX + name, CATEGORY_PREFIX + parent, "affect_parent"))
            rows.append((CATEGORY_PREFIX + parent, CATEGORY_PREFIX + name, "affect_child"))
    return table_of(rows, RELATIONS)
