"""Section 4.2's bags of synsets and bags of polarities, as TF-IDF features."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import TfidfTransformer

from lisa_spark.papers.polarity.classes import CLASSES, UNKNOWN


@dataclass(frozen=True)
class Bags:
    """`members` has a row for each synset; each column is one `neighbour` in one `bag`."""

    members: csr_array
    bag: np.ndarray
    neighbour: np.ndarray
    count: int

    @classmethod
    def of(cls, neighbourhoods: pa.Table, synsets: int, relations: int) -> "Bags":
        """From the rows of `neighbourhoods.neighbourhoods`."""
        rows = neighbourhoods.sort_by("synset")
        lengths = np.zeros(synsets + 1, np.int32)
        lengths[rows["synset"].to_numpy() + 1] = pc.list_value_length(rows["members"]).to_numpy()
        codes = pc.list_flatten(rows["members"])
        distinct = pc.unique(codes).sort()
        columns = pc.index_in(codes, distinct).to_numpy()
        members = csr_array(
            (np.ones(len(columns), np.float32), columns, lengths.cumsum(dtype=np.int32)),
            (synsets, len(distinct)),
        )
        bag, neighbour = (part.astype(np.int32) for part in np.divmod(distinct.to_numpy(), synsets))
        return cls(members, bag, neighbour, relations * 2 * 2)  # directions x levels

    @cached_property
    def sees(self) -> csr_array:
        """The synsets in any bag of each synset."""
        size, members = self.members.shape[0], self.members
        return csr_array(
            (members.data, self.neighbour[members.indices], members.indptr), (size, size)
        )

    def polarities(self, rows: np.ndarray, classes: np.ndarray) -> csr_array:
        """How many neighbours of each class are in each bag."""
        members = self.members[rows]
        bag, found = self.bag[members.indices], classes[self.neighbour[members.indices]]
        known = found != UNKNOWN
        counts = csr_array(
            (known.astype(np.float64), bag * len(CLASSES) + found * known, members.indptr),
            (len(rows), self.count * len(CLASSES)),
        )
        counts.sum_duplicates()
        counts.eliminate_zeros()
        return counts


class BagVectorizer:
    """TF-IDF with a vocabulary and a unit length for each bag, learned from the seeds."""

    def __init__(self, bags: Bags, seeds: np.ndarray) -> None:
        self._bags = bags
        rows = np.flatnonzero(seeds != UNKNOWN)
        vocabulary = np.unique(bags.members[rows].indices)
        self._bag_of = np.concatenate(
            [
                bags.bag[vocabulary],
                bags.count + np.arange(bags.count).repeat(len(CLASSES)),
            ]
        )
        self._members = bags.members[:, vocabulary]
        self._tfidf = TfidfTransformer(norm=None).fit(self._counts(rows, seeds))

    def transform(self, rows: np.ndarray, classes: np.ndarray) -> csr_array:
        features = csr_array(self._tfidf.transform(self._counts(rows, classes)))
        row = np.arange(len(rows)).repeat(np.diff(features.indptr))
        bag = row * 2 * self._bags.count + self._bag_of[features.indices]
        features.data /= np.sqrt(np.bincount(bag, features.data**2))[bag]
        return features

    def _counts(self, rows: np.ndarray, classes: np.ndarray) -> csr_array:
        return hstack([self._members[rows], self._bags.polarities(rows, classes)], format="csr")
