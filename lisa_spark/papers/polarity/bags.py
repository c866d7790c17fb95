"""Section 4.2's bags of synsets and bags of polarities, as TF-IDF features.

Bags are numbered 2 x channel for level 1, and one more for level 2. A member's code is its
bag x the number of synsets + its index.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import TfidfTransformer

from lisa_spark.papers.polarity.blocks import Blocks
from lisa_spark.papers.polarity.classes import CLASSES, UNKNOWN
from lisa_spark.papers.polarity.network import Links, Network
from lisa_spark.papers.polarity.spreading import View

# The most neighbours that one synset hands on to level 2, for each relation and direction.
# Without it `city`'s 661 instances would each list all the others.
HUB_LIMIT = 20


@dataclass(frozen=True)
class Bags:
    """Those of one block. They depend on no label, so they serve every method, run and frontier."""

    own: np.ndarray
    seen: np.ndarray
    synsets: int  # in the whole graph
    members: csr_array  # a row for each own synset and a column for each code: its place in `seen`
    adjacency: csr_array  # how many relations join each own synset to each seen one

    @classmethod
    def of(cls, links: Links, onward: csr_array, relations: int, synsets: int) -> "Bags":
        """`onward` has what each near synset hands on, as `handed_on` gives it."""
        synset, neighbour, channel = _common(links, relations)
        pairs = np.unique(synset * synsets + neighbour)
        walks = onward[np.searchsorted(links.near, pairs % synsets)]
        origin = (pairs // synsets).repeat(np.diff(walks.indptr))
        far = walks.indices % synsets
        new = (far != links.own[origin]) & ~np.isin(origin * synsets + far, pairs)
        rows = np.concatenate([synset, origin[new]])
        codes = np.concatenate([2 * channel * synsets + neighbour, walks.indices[new]])
        members = csr_array(
            (np.ones(len(rows), bool), (rows, codes)), (len(links.own), onward.shape[1])
        )
        seen = np.union1d(links.own, members.indices % synsets)
        members.data = np.searchsorted(seen, members.indices % synsets).astype(np.int32)
        ends = (synset, np.searchsorted(seen, neighbour))
        adjacency = csr_array((np.ones(len(synset), np.float32), ends), (len(links.own), len(seen)))
        return cls(links.own, seen, synsets, members, adjacency)

    def evidence(self, view: View, rows: np.ndarray) -> list[csr_array]:
        """The members of these synsets' bags, and how many of each class are in each bag."""
        members = self.members[rows]
        bag, found = members.indices // self.synsets, view.classes[members.data]
        known = found != UNKNOWN
        counts = csr_array(
            (known.astype(np.float64), bag * len(CLASSES) + found * known, members.indptr.copy()),
            (len(rows), members.shape[1] // self.synsets * len(CLASSES)),
        )
        counts.sum_duplicates()
        counts.eliminate_zeros()
        return [members, counts]


def bags_of(network: Network) -> tuple[Blocks, Blocks]:
    """Each block's bags, and the routes by which it hears of their members."""
    relations, synsets = len(network.outline.common_relations()), network.outline.size
    onward = network.links.map(lambda links: handed_on(links, relations, synsets))
    bags = network.links.map(
        lambda links, rows: Bags.of(links, rows, relations, synsets), onward.fetched(network.near)
    ).kept()
    return bags, bags.map(lambda each: each.seen).routes()


def handed_on(links: Links, relations: int, synsets: int, limit: int = HUB_LIMIT) -> csr_array:
    """The codes that each own synset adds to its neighbours' bags at level 2."""
    synset, neighbour, channel = _common(links, relations)
    # A hash, since the lowest indexes would all come from one corner of the wordnet.
    shuffled = (neighbour + links.own[synset]).astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    group = synset * 2 * relations + channel
    order = np.lexsort((shuffled, group))
    kept = order[np.arange(len(order)) - np.searchsorted(group[order], group[order]) < limit]
    codes = (2 * channel[kept] + 1) * synsets + neighbour[kept]
    shape = (len(links.own), 4 * relations * synsets)  # directions x levels
    return csr_array((np.ones(len(kept), bool), (synset[kept], codes)), shape)


def _common(links: Links, relations: int) -> list[np.ndarray]:
    """The links of the commonest relations: the own place, the neighbour's index, the channel."""
    columns = (links.synset, links.near[links.neighbour], links.channel)
    return [column[links.channel < 2 * relations].astype(np.int64) for column in columns]


class BagVectorizer:
    """TF-IDF with a vocabulary and a unit length for each bag, learned from the seeds' evidence."""

    def __init__(self, members: csr_array, polarities: csr_array) -> None:
        self._bags = polarities.shape[1] // len(CLASSES)
        self._vocabulary = np.unique(members.indices)
        of_members = self._vocabulary // (members.shape[1] // self._bags)
        of_polarities = self._bags + np.arange(self._bags).repeat(len(CLASSES))
        self._bag_of = np.concatenate([of_members, of_polarities])
        self._tfidf = TfidfTransformer(norm=None).fit(self._counts(members, polarities))

    def transform(self, members: csr_array, polarities: csr_array) -> csr_array:
        features = csr_array(self._tfidf.transform(self._counts(members, polarities)))
        row = np.arange(features.shape[0]).repeat(np.diff(features.indptr))
        bag = row * 2 * self._bags + self._bag_of[features.indices]
        features.data /= np.sqrt(np.bincount(bag, features.data**2))[bag]
        return features

    def _counts(self, members: csr_array, polarities: csr_array) -> csr_array:
        known = np.isin(members.indices, self._vocabulary)
        columns = np.searchsorted(self._vocabulary, members.indices[known])
        ends = np.append(0, known.cumsum())[members.indptr]
        shape = (members.shape[0], len(self._vocabulary))
        return hstack([csr_array((np.ones(len(columns)), columns, ends), shape), polarities], "csr")
