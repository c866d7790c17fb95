"""IDProcessing (Appendix I): guess the nearest affect concept from WordNet's offsets."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.graph.closure import closure
from lisa_spark.graph.dijkstra import Floats
from lisa_spark.papers.navigation.max_affect import MaxAffect

# SciPy's Dijkstra cannot stop at a vertex, but it can at a floor, so the floor is lowered in steps.
_FLOORS = (0.3, 0.03, 0.003)


class IdProcessing:
    def __init__(self, search: MaxAffect) -> None:
        self._search = search
        hierarchy = search.graph.hierarchy
        self._vectors = closure(hierarchy.parents)
        linked = search.indexes([synset for _, synset in hierarchy.links]).tolist()
        self.concepts: dict[int, list[str]] = defaultdict(list)  # vertex -> its categories
        for vertex, (category, _) in zip(linked, hierarchy.links, strict=True):
            self.concepts[vertex].append(category)
        nouns = [vertex for vertex in self.concepts if self._id(vertex).endswith("-n")]
        self._nouns = sorted(nouns or self.concepts, key=self._offset)
        self._offsets = list(map(self._offset, self._nouns))

    def weights(self, sources: Sequence[int], categories: Sequence[str]) -> Floats:
        """A row for each source: its concept's vector, times the weight of the path from it."""
        rows = np.zeros((len(sources), len(categories)))
        for row, source in zip(rows, sources, strict=True):
            concept, weight = self.nearest(source)
            for own in self.concepts[concept]:
                vector = [weight * self._vectors[own].get(name, 0) for name in categories]
                np.maximum(row, vector, out=row)
        return rows

    def nearest(self, source: int) -> tuple[int, float]:
        """The better of the two candidate concepts, and the weight of its path to `source`."""
        if source in self.concepts:
            return source, 1.0
        candidates = self.candidates(source)
        last = self._search.floor
        for floor in [*(floor for floor in _FLOORS if floor > last), last]:
            weights = self._search.reaching(source, floor)[0][candidates]
            if weights.any():
                break
        return candidates[weights.argmax()], float(weights.max())

    def candidates(self, source: int) -> list[int]:
        """The concepts on either side of the source's offset, or else the boundary concepts."""
        at = bisect(self._offsets, self._offset(source))
        return self._nouns[at - 1 : at + 1] if 0 < at < len(self._nouns) else self._boundary

    @cached_property
    def _boundary(self) -> list[int]:
        """The concepts with the fewest and the most ancestors."""
        upward = pc.field("relation").isin(["hypernym", "instance_hypernym"])
        edges = self._search.graph.read("edges", ["src_index", "dst_index"], upward)
        parents = defaultdict(set)
        for child, parent in zip(*edges.to_pydict().values(), strict=True):
            parents[child].add(parent)

        def ancestors(vertex: int) -> int:
            found: set[int] = set()
            level = {vertex}
            while level := {parent for each in level for parent in parents[each]} - found:
                found |= level
            return len(found)

        return [min(self._nouns, key=ancestors), max(self._nouns, key=ancestors)]

    def _id(self, vertex: int) -> str:
        return self._search.ids[vertex].as_py()

    def _offset(self, vertex: int) -> int:
        found = re.search(r"\d{8}", self._id(vertex))
        if not found:
            raise InputError(
                f"IDProcessing needs WordNet's offsets, and the synset {self._id(vertex)} has "
                "none. Use --strategy exact."
            )
        return int(found[0])
