"""`cpp-naive` and `cpp-sorted`: train once on the seeds, then classify frontier by frontier."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lisa_spark.papers.polarity.bags import Bags, BagVectorizer
from lisa_spark.papers.polarity.classes import UNKNOWN, Labelling
from lisa_spark.papers.polarity.classifier import Classifier
from lisa_spark.papers.polarity.frontiers import batches, needed


@dataclass(frozen=True)
class ClassifierPropagation:
    adjacency: csr_array
    bags: Bags
    best_first: bool

    def label(self, seeds: np.ndarray, wanted: np.ndarray | None = None) -> Labelling:
        known = seeds != UNKNOWN
        vectorizer = BagVectorizer(self.bags, seeds)
        classifier = Classifier(vectorizer.transform(np.flatnonzero(known), seeds), seeds[known])
        parts = batches(self.adjacency, known, self.best_first)
        if wanted is not None:
            parts = needed(parts, self.bags.sees, wanted)
        result = Labelling.of_seeds(seeds)
        for rows in parts:
            features = vectorizer.transform(rows, result.classes)
            result.assign(rows, classifier.probabilities(features))
        return result
