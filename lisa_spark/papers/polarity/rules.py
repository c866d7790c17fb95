"""`base`: the rule-based seed propagation that the paper compares with."""

import numpy as np
from scipy.sparse import csr_array

from lisa_spark.papers.polarity.classes import UNKNOWN, Labelling, elect, one_hot
from lisa_spark.papers.polarity.frontiers import frontiers
from lisa_spark.papers.polarity.network import Network

KEEPING = (
    *("similar_to", "also_see", "verb_group"),
    *("derivation", "pertainym", "participle", "attribute"),  # alike across parts of speech
    *("hypernym", "hyponym", "instance_hypernym", "instance_hyponym"),
)
FLIPPING = ("antonym",)


def voters(network: Network) -> tuple[csr_array, csr_array]:
    """Who hands each synset its own polarity, and who the opposite. A neighbour counts once."""
    return network.adjacency(KEEPING).sign(), network.adjacency(FLIPPING).sign()


class SeedPropagation:
    """Each frontier takes the majority vote of the synsets labelled before it."""

    def __init__(self, network: Network) -> None:
        self._keeping, self._flipping = voters(network)

    def label(self, seeds: np.ndarray, wanted: np.ndarray | None = None) -> Labelling:
        result = Labelling.of_seeds(seeds)
        for rows, _relations in frontiers(self._keeping + self._flipping, seeds != UNKNOWN):
            known = one_hot(result.classes)
            votes = self._keeping[rows] @ known + self._flipping[rows] @ known[:, ::-1]
            winners = elect(votes)
            result.classes[rows] = winners
            result.confidence[rows] = votes[np.arange(len(rows)), winners] / votes.sum(axis=1)
            if result.covers(wanted):
                break
        return result
