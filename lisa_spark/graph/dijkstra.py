"""Max-product paths in one process: Dijkstra's algorithm on -log(weight)."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csgraph, csr_array

from lisa_spark.graph.problem import REACH, crossing, threshold

Floats = NDArray[np.float64]


class PathFinder:
    """Weighted edges, ready to be searched many times. Parallel edges are allowed."""

    def __init__(self, size: int, src: ArrayLike, dst: ArrayLike, weight: ArrayLike) -> None:
        order = np.argsort(np.asarray(src), kind="stable")
        self.size = size
        self._starts = np.searchsorted(np.asarray(src)[order], np.arange(size + 1))
        self._targets = np.asarray(dst)[order]
        self._costs = -np.log(np.asarray(weight, dtype=float)[order])

    def best_paths(
        self, sources: ArrayLike, values: ArrayLike, floor: float = 0.0
    ) -> tuple[Floats, NDArray[np.int32]]:
        """For each vertex, the greatest (source's value x path product), and the vertex before it.

        Products below `floor` are 0. A source, or a vertex never reached, has a negative
        predecessor.
        """
        values = np.asarray(values, dtype=float)
        sources = np.asarray(sources)[values > 0]
        # One more vertex feeds the sources, over edges that weigh their values.
        matrix = csr_array(
            (
                np.concatenate([self._costs, -np.log(values[values > 0])]),
                np.concatenate([self._targets, sources]).astype(np.int32),
                np.append(self._starts, len(self._costs) + len(sources)).astype(np.int32),
            ),
            shape=(self.size + 1, self.size + 1),
        )
        limit = -np.log(threshold(floor)) if floor else np.inf
        costs, before = csgraph.dijkstra(
            matrix, indices=self.size, limit=limit, return_predecessors=True
        )
        return np.exp(-costs[:-1]), np.where(before == self.size, -1, before)[:-1]


def layered(size: int, edges: pa.Table, channels: Sequence[str]) -> list[np.ndarray]:
    """src, dst and weight of one copy of the graph per channel, joined by the flipping edges."""
    src, dst, weight, flip = (np.asarray(edges[name]) for name in ("src", "dst", "weight", "flip"))
    parts = []
    for layer, channel in enumerate(channels):
        parts.append((src[~flip] + layer * size, dst[~flip] + layer * size, weight[~flip]))
        if sender := crossing(channel):
            offset = channels.index(sender) * size
            parts.append((src[flip] + offset, dst[flip] + layer * size, weight[flip]))
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def coupled(channel: str) -> tuple[str, ...]:
    """The channels that must be solved together with this one."""
    return tuple(sorted({channel, crossing(channel) or channel}))


def without_edges_into(edges: pa.Table, seeds: ArrayLike) -> pa.Table:
    """Seeds are held fixed, so no path enters one."""
    return edges.filter(~np.isin(np.asarray(edges["dst"]), seeds))


def propagate(size: int, edges: pa.Table, seeds: pa.Table, floor: float) -> pa.Table:
    """Back_Propagation, as `problem` states it. `size` is the number of vertices."""
    ids = np.asarray(seeds["id"])
    edges = without_edges_into(edges, ids)
    channels = seeds.column_names[1:]
    networks: dict[tuple[bool, int], PathFinder] = {}
    scores: dict[str, Floats] = {}
    for group in dict.fromkeys(map(coupled, channels)):
        shape = (crossing(group[0]) is None, len(group))
        if shape not in networks:
            networks[shape] = PathFinder(size * len(group), *layered(size, edges, group))
        sources = np.concatenate([ids + layer * size for layer in range(len(group))])
        values = np.concatenate([np.asarray(seeds[channel]) for channel in group])
        best = networks[shape].best_paths(sources, values, floor)[0]
        best[sources] = values
        scores.update(zip(group, best.reshape(len(group), size), strict=True))
    reached = np.flatnonzero(scores[REACH]).astype(np.int32)
    return pa.table({"id": reached, **{name: scores[name][reached] for name in channels}})
