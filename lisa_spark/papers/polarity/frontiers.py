"""The order in which synsets are classified (section 4.4)."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

# A synset sees the labels given in earlier batches of its frontier. The paper's batch is one
# synset, which costs a classifier call for each.
BATCHES = 16


def frontiers(adjacency: csr_array, known: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each ring around the `known` synsets, and how many relations tie each member inwards."""
    reached = known.copy()
    while True:
        relations = adjacency @ reached.astype(np.int32)
        rows = np.flatnonzero((relations > 0) & ~reached)
        if not len(rows):
            return
        yield rows, relations[rows]
        reached[rows] = True


def batches(adjacency: csr_array, known: np.ndarray, best_first: bool) -> list[np.ndarray]:
    """Every frontier in parts: in the graph's order, or most relations with labels first."""
    parts = []
    for rows, relations in frontiers(adjacency, known):
        order = rows[np.argsort(-relations, kind="stable")] if best_first else rows
        parts += np.array_split(order, min(BATCHES, len(order)))
    return parts


def needed(parts: list[np.ndarray], sees: csr_array, wanted: np.ndarray) -> list[np.ndarray]:
    """`parts` without the synsets whose labels cannot reach a `wanted` one."""
    matters = np.zeros(sees.shape[0], dtype=bool)
    matters[wanted] = True
    kept = []
    for part in reversed(parts):
        rows = part[matters[part]]
        if len(rows):
            kept.append(rows)
            matters[sees[rows].indices] = True
    return kept[::-1]
