"""`cpp-plus`: CPP with more features, retrained on its surest answers as the frontier moves."""

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from lisa_spark.papers.polarity.bags import Bags, BagVectorizer
from lisa_spark.papers.polarity.classes import CLASSES, UNKNOWN, Labelling
from lisa_spark.papers.polarity.classifier import Classifier
from lisa_spark.papers.polarity.descriptions import Words, describe
from lisa_spark.papers.polarity.diffusion import Diffusion
from lisa_spark.papers.polarity.frontiers import frontiers
from lisa_spark.papers.polarity.network import Network
from lisa_spark.papers.polarity.rules import voters

STRENGTH = 0.5  # the regression's C
BAGS, DIFFUSION = 0.25, 0.2  # how much these features count; see also descriptions.py
ADOPTED_WEIGHT = 0.3  # of a predicted label in training, where a seed weighs 1
_ADOPTED_PER_CLASS = 3_000
_LEAST_GROWTH = 0.05  # of the training set, for a new fit to be worth its time


class RetrainedPropagation:
    def __init__(self, network: Network, bags: Bags, scores: np.ndarray | None) -> None:
        keeping, flipping = voters(network)
        words = Words.of(network.synsets)
        self._bags = bags
        self._adjacency = network.adjacency(network.common_relations())
        self._descriptions = describe(network.synsets, words, keeping, scores)
        self._diffusion = Diffusion(keeping, flipping, words)

    def label(self, seeds: np.ndarray, wanted: np.ndarray | None = None) -> Labelling:
        known = seeds != UNKNOWN
        result = Labelling.of_seeds(seeds)
        vectorizer = BagVectorizer(self._bags, seeds)
        nearby = csr_array(DIFFUSION * self._diffusion.features(seeds))

        def features(rows: np.ndarray) -> csr_array:
            bags = BAGS * vectorizer.transform(rows, result.classes)
            return hstack([self._descriptions[rows], nearby[rows], bags], format="csr")

        training = _TrainingSet(features(np.flatnonzero(known)), seeds[known])
        for rows, _relations in frontiers(self._adjacency, known):
            found = features(rows)
            result.assign(rows, training.classifier().probabilities(found))
            if result.covers(wanted):
                return result
            training.adopt_surest(found, result.classes[rows], result.confidence[rows])
        # A synset with no path to a seed still has its gloss and its scores.
        if len(rest := np.flatnonzero(result.classes == UNKNOWN)):
            result.assign(rest, training.classifier().probabilities(features(rest)))
        return result


class _TrainingSet:
    def __init__(self, features: csr_array, classes: np.ndarray) -> None:
        self._features, self._classes = [features], classes
        self._seeds = np.bincount(classes, minlength=len(CLASSES))
        self._fitted: tuple[int, Classifier] | None = None

    def adopt_surest(self, features: csr_array, classes: np.ndarray, sureness: np.ndarray) -> None:
        """Of each class, the surer half, and no more than it has seeds."""
        order = np.argsort(-sureness, kind="stable")
        for code, limit in enumerate(np.minimum(self._seeds, _ADOPTED_PER_CLASS)):
            rows = order[classes[order] == code]
            rows = rows[: min(len(rows) // 2, limit)]
            self._features.append(features[rows])
            self._classes = np.concatenate([self._classes, classes[rows]])

    def classifier(self) -> Classifier:
        size, seeds = len(self._classes), self._seeds.sum()
        if not self._fitted or size >= self._fitted[0] * (1 + _LEAST_GROWTH):
            # Each class weighs the same, as it does in macro F.
            weights = seeds / len(CLASSES) / self._seeds[self._classes]
            weights[seeds:] *= ADOPTED_WEIGHT
            features = vstack(self._features, format="csr")
            self._fitted = size, Classifier(features, self._classes, STRENGTH, weights)
        return self._fitted[1]
