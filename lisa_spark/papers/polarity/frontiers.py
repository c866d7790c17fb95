"""The order in which synsets are classified (section 4.4)."""

import numpy as np
from scipy.sparse import csr_array

from lisa_spark.papers.polarity.classes import UNKNOWN
from lisa_spark.papers.polarity.spreading import View

# A synset sees the labels given in its block's earlier batches. The paper's batch is one synset,
# which costs a classifier call for each.
BATCHES = 16


def frontier(adjacency: csr_array, view: View) -> tuple[np.ndarray, np.ndarray]:
    """A block's unlabelled synsets that have relations with labelled ones, and how many each."""
    relations = adjacency @ (view.classes != UNKNOWN).astype(np.float32)
    rows = np.flatnonzero((relations > 0) & (view.own == UNKNOWN))
    return rows, relations[rows]


def batches(adjacency: csr_array, view: View, best_first: bool) -> list[np.ndarray]:
    """The frontier in parts: in the graph's order, or most relations with labels first."""
    rows, relations = frontier(adjacency, view)
    order = rows[np.argsort(-relations, kind="stable")] if best_first else rows
    return [part for part in np.array_split(order, BATCHES) if len(part)]
