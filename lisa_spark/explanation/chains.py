"""The seed and the chain of relations behind a propagated score.

Pregel keeps no paths. They are found again here, by a search backwards from the synset over the
lexicon's own graph, seeds and settings.
"""

from typing import Any

import numpy as np
import pyarrow as pa

from lisa_spark.graph.dijkstra import PathFinder, coupled, layered, without_edges_into
from lisa_spark.graph.problem import threshold


class Chains:
    """`edges` are weighted, and `seeds` is the table of one propagation."""

    def __init__(self, vertices: pa.Table, edges: pa.Table, seeds: pa.Table, floor: float) -> None:
        self._vertices, self._seeds, self._floor = vertices, seeds, floor
        self._seed_ids = np.asarray(seeds["id"])
        self._edges = without_edges_into(edges, self._seed_ids)
        self._dst = np.asarray(self._edges["dst"])
        self._networks: dict[int, PathFinder] = {}

    def origin(self, vertex: int) -> str | None:
        """Where a seed's vector comes from; None if the vertex is no seed."""
        rows = np.flatnonzero(self._seed_ids == vertex)
        return self._seeds["origin"][rows[0]].as_py() if len(rows) else None

    def behind(self, vertex: int, channel: str) -> dict[str, Any] | None:
        """The `propagated` score, its `seed` and the `steps` from that; None if it is 0."""
        size, group = len(self._vertices), coupled(channel)
        if len(group) not in self._networks:
            src, dst, weight = layered(size, self._edges, group)
            self._networks[len(group)] = PathFinder(size * len(group), dst, src, weight)
        start = vertex + size * group.index(channel)
        products, onward = self._networks[len(group)].best_paths([start], [1.0], self._floor)
        nodes = np.concatenate([self._seed_ids + size * layer for layer in range(len(group))])
        values = np.concatenate([np.asarray(self._seeds[name]) for name in group])
        offers = products[nodes] * values
        best = int(offers.argmax())
        if not offers[best] or (nodes[best] != start and offers[best] < threshold(self._floor)):
            return None
        layer, row = divmod(best, len(self._seed_ids))
        node, steps = int(nodes[best]), []
        seed = self._describe(node % size) | {
            "origin": self._seeds["origin"][row].as_py(),
            "category": group[layer],
            "value": float(values[best]),
        }
        while node != start:
            following = int(onward[node])
            flips = node // size != following // size
            steps.append(self._step(node % size, following % size, flips))
            node = following
        return {"propagated": float(offers[best]), "seed": seed, "steps": steps}

    def _step(self, src: int, dst: int, flips: bool) -> dict[str, Any]:
        arriving = self._edges.take(np.flatnonzero(self._dst == dst)).to_pylist()
        parallel = [edge for edge in arriving if edge["src"] == src and edge["flip"] == flips]
        edge = max(parallel, key=lambda edge: edge["weight"])
        relation = {"relation": edge["relation"], "weight": edge["weight"], "flips": flips}
        return self._describe(dst) | relation

    def _describe(self, vertex: int) -> dict[str, Any]:
        synset = self._vertices["id"][vertex].as_py()
        return {"synset": synset, "name": self._vertices["name"][vertex].as_py() or synset}
