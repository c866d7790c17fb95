"""Labels spread over the blocks, a frontier in each Spark job, for several runs side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np

from lisa_spark.papers.polarity.blocks import Blocks, stack
from lisa_spark.papers.polarity.classes import UNKNOWN

_LONGEST_LINEAGE = 30  # rounds, after which Spark forgets how to work the labels out again


class Run(NamedTuple):
    """The labels that a method is told. With `wanted`, it may stop once those synsets have one."""

    rows: np.ndarray  # synset indexes, ascending
    classes: np.ndarray
    wanted: np.ndarray | None = None


@dataclass(frozen=True)
class View:
    """One run, as one block sees it."""

    run: int
    classes: np.ndarray  # of each synset that the block sees, or UNKNOWN
    own: np.ndarray  # the part of `classes` that is its own synsets'
    confidence: np.ndarray  # of its own

    def assign(self, rows: np.ndarray, probabilities: np.ndarray) -> None:
        self.own[rows] = probabilities.argmax(axis=1)
        self.confidence[rows] = probabilities.max(axis=1)


class Part(Protocol):
    """What a method keeps for a block. It is made from the graph alone, or from a run's labels."""

    @property
    def own(self) -> np.ndarray: ...

    @property
    def seen(self) -> np.ndarray: ...  # the indexes whose labels it reads, its own among them


class Labels(NamedTuple):
    """A row for each of a block's synsets, and a column for each run."""

    own: np.ndarray
    classes: np.ndarray
    confidence: np.ndarray
    added: int  # in the last round
    findings: dict[int, Any]  # what its rules returned, by run


# It labels some of a block's synsets. What it returns, if anything, can be summed over blocks.
Rule = Callable[[Any, View], Any]


class Spreading:
    def __init__(self, parts: Blocks, routes: Blocks, runs: Sequence[Run]) -> None:
        """`routes` bring each part the synsets that it has `seen`."""
        self._parts, self._routes, self._runs, self._rounds = parts, routes, runs, 0
        self.labels = parts.map(lambda part: _seeded(part.own, runs)).kept()
        # For each run, the classes of its `wanted` synsets; and what its last rule found.
        self.answers = [np.full(0 if r.wanted is None else len(r.wanted), UNKNOWN) for r in runs]
        self.findings: dict[int, Any] = {}

    def of_seeds(self, evidence: Callable[[Any, View, np.ndarray], list[Any]]) -> list[list[Any]]:
        """For each run, the matrices that `evidence` gives for its seeds, in their order."""

        def rows(part: Part, labels: Labels, seen: np.ndarray) -> list[Any]:
            views = _views(part, labels, seen)
            found = [evidence(part, view, np.flatnonzero(view.own != UNKNOWN)) for view in views]
            return [(part.own[0], found)]

        blocks = sorted(self._map(rows).total(list.__add__), key=lambda block: block[0])
        return [
            [stack(list(pieces)) for pieces in zip(*run, strict=True)]
            for run in zip(*(found for _first, found in blocks), strict=True)
        ]

    def advance(self, rule_of: Callable[[int], Rule]) -> bool:
        """Apply each unfinished run's rule in every block. False if that labelled nothing."""
        runs = self._runs
        rules = {
            number: rule_of(number)
            for number, run in enumerate(runs)
            if run.wanted is None or UNKNOWN in self.answers[number]
        }
        if not rules:
            return False

        def applied(part: Part, labels: Labels, seen: np.ndarray) -> Labels:
            views = _views(part, labels, seen)
            found = {number: rule(part, views[number]) for number, rule in rules.items()}
            classes = np.column_stack([view.own for view in views])
            added = int((classes != labels.classes).sum())
            findings = {number: each for number, each in found.items() if each is not None}
            return Labels(labels.own, classes, labels.confidence, added, findings)

        self.labels, self._rounds = self._map(applied).kept(), self._rounds + 1
        if not self._rounds % _LONGEST_LINEAGE:
            self.labels.rdd.localCheckpoint()
        reports = self.labels.map(lambda labels: _report(labels, runs))
        added, self.answers, self.findings = reports.total(_merged)
        return bool(added)

    def _map(self, function: Callable[[Any, Labels, np.ndarray], Any]) -> Blocks:
        seen = self.labels.map(lambda labels: labels.classes).fetched(self._routes)
        return self._parts.map(function, self.labels, seen)


class Method(Protocol):
    """Built from the graph alone. Labels enter only here, which keeps held-out ones out."""

    def label(self, runs: Sequence[Run]) -> Spreading: ...


def among(own: np.ndarray, indexes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which of `indexes` lie in a block, and their places there."""
    inside = (own[0] <= indexes) & (indexes <= own[-1])
    return inside, indexes[inside] - own[0]


def _seeded(own: np.ndarray, runs: Sequence[Run]) -> Labels:
    classes = np.full((len(own), len(runs)), UNKNOWN, np.int8)
    for number, run in enumerate(runs):
        inside, places = among(own, run.rows)
        classes[places, number] = run.classes[inside]
    return Labels(own, classes, (classes != UNKNOWN).astype(np.float64), 0, {})


def _views(part: Part, labels: Labels, seen: np.ndarray) -> list[View]:
    first = np.searchsorted(part.seen, part.own[0])
    return [
        View(run, classes, classes[first : first + len(part.own)], labels.confidence[:, run])
        for run, classes in enumerate(seen.T.copy())
    ]


def _report(labels: Labels, runs: Sequence[Run]) -> tuple[int, list[np.ndarray], dict[int, Any]]:
    answers = []
    for number, run in enumerate(runs):
        inside, places = among(labels.own, run.rows[:0] if run.wanted is None else run.wanted)
        answers.append(np.full(len(inside), UNKNOWN))
        answers[-1][inside] = labels.classes[places, number]
    return labels.added, answers, labels.findings


def _merged(one: Any, other: Any) -> tuple[int, list[np.ndarray], dict[int, Any]]:
    """UNKNOWN is the greatest class, so the lesser of two answers is the one that was given."""
    findings = {run: one[2][run] + other[2][run] for run in one[2]}
    return one[0] + other[0], list(map(np.minimum, one[1], other[1])), findings
