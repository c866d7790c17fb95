"""LISA 1.0 (section 3.2): words in, affect scores out, with no lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lisa_spark.build.refinement.normalisation import normalise
from lisa_spark.graph.closure import resolve_targets
from lisa_spark.graph.store import Graph
from lisa_spark.papers.navigation.disambiguation import Choice, GraphWords
from lisa_spark.papers.navigation.id_processing import IdProcessing
from lisa_spark.papers.navigation.max_affect import MaxAffect
from lisa_spark.settings import Settings


@dataclass(frozen=True)
class Result:
    word: str
    synset: str | None
    name: str | None
    gloss: str | None
    chosen_by: str | None
    raw: dict[str, float | None]  # path products; None for an unknown word
    scores: dict[str, float | None]  # normalised (section 4.2); None where nothing was reached
    paths: dict[str, list[str]] | None


class Navigator:
    def __init__(self, graph: Graph, settings: Settings, strategy: str = "exact") -> None:
        self.targets = resolve_targets(settings.targets, graph.hierarchy.parents)
        self.vocabulary = GraphWords(graph)
        self._exact = MaxAffect(graph, settings)
        self._strategy = self._exact if strategy == "exact" else IdProcessing(self._exact)

    def navigate(self, choices: Sequence[Choice], paths: bool = False) -> list[Result]:
        """A result for each choice. `paths` are those of the exact search."""
        sources = list({choice.sense["index"] for choice in choices if choice.sense})
        weights = self._strategy.weights(sources, list(self.targets.values()))
        rows = dict(zip(sources, weights, strict=True))
        return [
            self._result(choice, rows[choice.sense["index"]] if choice.sense else None, paths)
            for choice in choices
        ]

    def _result(self, choice: Choice, weights: np.ndarray | None, paths: bool) -> Result:
        sense = choice.sense or {}
        raw: dict[str, float | None] = dict.fromkeys(self.targets)
        scores: dict[str, float | None] = dict.fromkeys(["valence", *self.targets])
        if weights is not None:
            reached = dict(zip(self.targets, weights.tolist(), strict=True))
            raw.update(reached)
            if weights.any():
                scores |= {name: float(value) for name, value in normalise(reached).items()}
        found = None
        if paths and sense:
            best = self._exact.paths(sense["index"], list(self.targets.values()))
            found = dict(zip(self.targets, best, strict=True))
        synset, name, gloss = map(sense.get, ("id", "name", "gloss"))
        return Result(choice.word, synset, name, gloss, choice.rule, raw, scores, found)
