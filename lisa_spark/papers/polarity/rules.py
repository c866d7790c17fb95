"""`base`: the rule-based seed propagation that the paper compares with."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from lisa_spark.papers.polarity.classes import elect, one_hot
from lisa_spark.papers.polarity.frontiers import frontier
from lisa_spark.papers.polarity.network import Links, Network
from lisa_spark.papers.polarity.spreading import Run, Spreading, View

KEEPING = (
    *("similar_to", "also_see", "verb_group"),
    *("derivation", "pertainym", "participle", "attribute"),  # alike across parts of speech
    *("hypernym", "hyponym", "instance_hypernym", "instance_hyponym"),
)
FLIPPING = ("antonym",)


class Voters(NamedTuple):
    """Who hands each synset its own polarity, and who the opposite. A neighbour counts once."""

    own: np.ndarray
    seen: np.ndarray
    keeping: csr_array
    flipping: csr_array

    @classmethod
    def of(cls, links: Links) -> "Voters":
        keeping, flipping = (links.adjacency(names).sign() for names in (KEEPING, FLIPPING))
        return cls(links.own, links.near, keeping, flipping)


class SeedPropagation:
    """Each frontier takes the majority vote of the synsets labelled before it."""

    def __init__(self, network: Network) -> None:
        self._voters, self._near = network.links.map(Voters.of).kept(), network.near

    def label(self, runs: Sequence[Run]) -> Spreading:
        spreading = Spreading(self._voters, self._near, runs)
        while spreading.advance(lambda _run: vote):
            pass
        return spreading


def vote(voters: Voters, view: View) -> None:
    rows, _relations = frontier(voters.keeping + voters.flipping, view)
    known = one_hot(view.classes)
    votes = voters.keeping[rows] @ known + voters.flipping[rows] @ known[:, ::-1]
    view.own[rows] = winners = elect(votes)
    view.confidence[rows] = votes[np.arange(len(rows)), winners] / votes.sum(axis=1)
