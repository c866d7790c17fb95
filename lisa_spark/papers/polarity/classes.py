"""The three polarity classes, and the paper's rule for choosing among them."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

CLASSES = ("negative", "neutral", "positive")
NEGATIVE, NEUTRAL, POSITIVE, UNKNOWN = range(4)


@dataclass(frozen=True)
class Labelling:
    """A class for each synset, or UNKNOWN, and how sure of it the method is."""

    classes: np.ndarray
    confidence: np.ndarray

    @classmethod
    def of_seeds(cls, seeds: np.ndarray) -> "Labelling":
        return cls(seeds.copy(), (seeds != UNKNOWN).astype(np.float64))

    def assign(self, rows: np.ndarray, probabilities: np.ndarray) -> None:
        self.classes[rows] = probabilities.argmax(axis=1)
        self.confidence[rows] = probabilities.max(axis=1)

    def covers(self, wanted: np.ndarray | None) -> bool:
        return wanted is not None and bool((self.classes[wanted] != UNKNOWN).all())

    def with_default(self) -> np.ndarray:
        """The classes, with neutral for a synset that the method did not reach."""
        return np.where(self.classes == UNKNOWN, NEUTRAL, self.classes)


class Method(Protocol):
    """Built from the graph alone. Labels enter only here, which keeps held-out ones out."""

    def label(self, seeds: np.ndarray, wanted: np.ndarray | None = None) -> Labelling:
        """Spread `seeds`. With `wanted`, synsets that cannot affect those rows may be skipped."""


def count(classes: np.ndarray) -> dict[str, int]:
    return {name: int((classes == code).sum()) for code, name in enumerate(CLASSES)}


def elect(weights: np.ndarray) -> np.ndarray:
    """Each row's heaviest class, by section 4.1, or UNKNOWN for a row with no weight.

    A polarity wins a tie with neutral, and a tie between the two polarities is neutral.
    """
    heaviest = weights == weights.max(axis=1, keepdims=True)
    lean = heaviest[:, POSITIVE].astype(np.int8) - heaviest[:, NEGATIVE]
    return np.where(weights.any(axis=1), NEUTRAL + lean, UNKNOWN).astype(np.int8)


def one_hot(classes: np.ndarray) -> np.ndarray:
    """A column for each class; an UNKNOWN row is all zeros."""
    return np.eye(UNKNOWN + 1, len(CLASSES))[classes]
