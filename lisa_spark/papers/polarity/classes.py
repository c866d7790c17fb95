"""The three polarity classes, and the paper's rule for choosing among them."""

import numpy as np

CLASSES = ("negative", "neutral", "positive")
NEGATIVE, NEUTRAL, POSITIVE, UNKNOWN = range(4)


def with_default(classes: np.ndarray) -> np.ndarray:
    """Neutral for a synset that the method did not reach."""
    return np.where(classes == UNKNOWN, NEUTRAL, classes)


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
