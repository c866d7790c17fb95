"""The wordnet in a graph's tables, as matrices on the driver."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from lisa_spark.errors import InputError
from lisa_spark.graph.model import AFFECT_RELATIONS
from lisa_spark.graph.relations import INVERSES
from lisa_spark.graph.store import Graph

COVERAGE = 0.95


@dataclass(frozen=True)
class Network:
    """Synsets, by `index`, and the edges that the wordnet itself states between them."""

    synsets: pa.Table
    edges: pa.Table

    @classmethod
    def of(cls, graph: Graph) -> "Network":
        synsets = graph.read("vertices", where=pc.field("kind") == "synset").sort_by("index")
        edges = graph.read("edges", ["src_index", "dst_index", "relation"])
        counts = _counts(edges)
        # The export's inverses would count a relation twice. One with edges of its own stays.
        added = [back for name, back in INVERSES.items() if counts.get(name) == counts.get(back)]
        stated = ~pc.field("relation").isin([*AFFECT_RELATIONS, *added])
        edges = edges.filter(stated & (pc.field("src_index") != pc.field("dst_index")))
        if not len(edges):
            raise InputError(
                f"{graph.location} has no relations between synsets to spread labels over. "
                "Export a wordnet with its relations."
            )
        return cls(synsets, edges)

    @property
    def size(self) -> int:
        return len(self.synsets)

    def common_relations(self) -> list[str]:
        """The fewest relations that hold 95% of the edges, commonest first (section 4.2)."""
        counts = _counts(self.edges)
        names = sorted(counts, key=lambda name: (-counts[name], name))
        covered = np.cumsum([counts[name] for name in names])
        return names[: np.searchsorted(covered, COVERAGE * len(self.edges)) + 1]

    def adjacency(self, relations: Collection[str]) -> csr_array:
        """How many edges of these relations join each pair of synsets, in either direction."""
        edges = self.edges.filter(pc.field("relation").isin(pa.array(relations, pa.string())))
        ends = (edges["src_index"].to_numpy(), edges["dst_index"].to_numpy())
        directed = csr_array((np.ones(len(edges), np.float32), ends), (self.size, self.size))
        return directed + directed.T


def _counts(edges: pa.Table) -> dict[str, int]:
    return {row["values"]: row["counts"] for row in edges["relation"].value_counts().to_pylist()}
