"""LISA 1.0, as a system to evaluate."""

from collections.abc import Sequence

import numpy as np

from lisa_spark.evaluation.systems import Scores, System
from lisa_spark.papers.navigation.navigator import Navigator


class Navigated(System):
    def __init__(self, navigator: Navigator, name: str = "LISA 1.0") -> None:
        self.name, self._navigator = name, navigator

    def score(self, kind: str, items: Sequence[str]) -> Scores:
        if kind == "texts":
            raise self._cannot(kind)
        # The words of a list are not each other's context.
        choices = self._navigator.vocabulary.choose(items, use_lesk=False)
        results = self._navigator.navigate(choices)
        return {
            name: np.array([result.scores[name] for result in results], float)
            for name in ("valence", *self._navigator.targets)
        }
