"""`cpp-naive` and `cpp-sorted`: train once on the seeds, then classify frontier by frontier."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from lisa_spark.papers.polarity.bags import Bags, BagVectorizer
from lisa_spark.papers.polarity.blocks import Blocks
from lisa_spark.papers.polarity.classifier import Classifier
from lisa_spark.papers.polarity.frontiers import batches
from lisa_spark.papers.polarity.spreading import Rule, Run, Spreading, View


@dataclass(frozen=True)
class ClassifierPropagation:
    bags: Blocks
    routes: Blocks
    best_first: bool

    def label(self, runs: Sequence[Run]) -> Spreading:
        spreading = Spreading(self.bags, self.routes, runs)
        rules = [
            _trained(evidence, run.classes, self.best_first)
            for evidence, run in zip(spreading.of_seeds(Bags.evidence), runs, strict=True)
        ]
        while spreading.advance(rules.__getitem__):
            pass
        return spreading


def _trained(evidence: list[csr_array], classes: np.ndarray, best_first: bool) -> Rule:
    vectorizer = BagVectorizer(*evidence)
    classifier = Classifier(vectorizer.transform(*evidence), classes)

    def classify(bags: Bags, view: View) -> None:
        for rows in batches(bags.adjacency, view, best_first):
            features = vectorizer.transform(*bags.evidence(view, rows))
            view.assign(rows, classifier.probabilities(features))

    return classify
