"""Max_Affect (section 3.2.2): the best path between a synset and each target category."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.graph.conductance import EDGE_COLUMNS, weigh_table
from lisa_spark.graph.dijkstra import Floats, PathFinder
from lisa_spark.graph.model import AFFECT_RELATIONS, CATEGORY_PREFIX
from lisa_spark.graph.store import Graph
from lisa_spark.settings import Settings


class MaxAffect:
    """Unlike LISA 2.0, a path may pass through seeds, and between categories by way of WordNet."""

    def __init__(self, graph: Graph, settings: Settings) -> None:
        self.graph = graph
        self.floor = settings.propagation.floor
        self.ids = graph.read("vertices", ["id"])["id"]
        edges = graph.read("edges", EDGE_COLUMNS)
        # A flip turns one polarity into the other, which a path to one category cannot express.
        lexical = weigh_table(edges, settings).filter(~pc.field("flip"))
        parts = [[np.asarray(lexical[name]) for name in ("src", "dst", "weight")]]
        # The hierarchy follows Formula 3 with no loss per hop, as it does in LISA 2.0's closure.
        for relation in AFFECT_RELATIONS:
            some = edges.filter(pc.field("relation") == relation)
            src, dst, fanout = (
                np.asarray(some[name]) for name in ("src_index", "dst_index", "fanout")
            )
            parts.append(
                [src, dst, 1 / fanout if relation == "affect_child" else np.ones(len(src))]
            )
        self._src, self._dst, self._weight = map(np.concatenate, zip(*parts, strict=True))

    def indexes(self, ids: Sequence[str]) -> np.ndarray:
        return np.asarray(pc.index_in(pa.array(ids, pa.string()), self.ids))

    def reaching(self, source: int, floor: float | None = None) -> tuple[Floats, np.ndarray]:
        """What each vertex would pass to `source`, and the next vertex on its way there."""
        return self._upstream.best_paths([source], [1.0], self.floor if floor is None else floor)

    def weights(self, sources: Sequence[int], categories: Sequence[str]) -> Floats:
        """A row for each source. The best path is the same from either end, so the search starts
        from whichever side is smaller."""
        targets = self._targets(categories)
        if len(sources) <= len(targets):
            rows = [self.reaching(source)[0][targets] for source in sources]
            return np.reshape(rows, (len(sources), len(targets)))
        network = PathFinder(len(self.ids), self._src, self._dst, self._weight)
        columns = (network.best_paths([target], [1.0], self.floor)[0] for target in targets)
        return np.column_stack([column[list(sources)] for column in columns])

    def paths(self, source: int, categories: Sequence[str]) -> list[list[str]]:
        """For each category, the names on the best path from `source` to it; none if unreached."""
        weights, onward = self.reaching(source)
        found = []
        for vertex in self._targets(categories):
            path = [vertex] if weights[vertex] else []
            while path and onward[path[-1]] >= 0:
                path.append(onward[path[-1]])
            found.append([self._names[step].as_py() for step in reversed(path)])
        return found

    def _targets(self, categories: Sequence[str]) -> np.ndarray:
        return self.indexes([CATEGORY_PREFIX + name for name in categories])

    @cached_property
    def _upstream(self) -> PathFinder:
        return PathFinder(len(self.ids), self._dst, self._src, self._weight)

    @cached_property
    def _names(self) -> pa.ChunkedArray:
        vertices = self.graph.read("vertices", ["kind", "id", "name"])
        return pc.if_else(pc.equal(vertices["kind"], "category"), vertices["id"], vertices["name"])
