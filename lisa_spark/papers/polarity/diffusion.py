"""A `cpp-plus` feature: the seeds' polarity, spread over relations and shared words."""

import numpy as np
from scipy.sparse import csr_array, diags_array
from sklearn.preprocessing import normalize

from lisa_spark.papers.polarity.classes import NEUTRAL, UNKNOWN
from lisa_spark.papers.polarity.descriptions import Words

STEPS, DECAY, PARTS = 4, 0.6, 10
_LITTLE_EVIDENCE = 1e-3
_LEAST_SPREAD = 0.1  # or a column on which the seeds agree would be scaled up without bound


class Diffusion:
    """Reaches further than two levels, which is what sparse labels need."""

    def __init__(self, keeping: csr_array, flipping: csr_array, words: Words) -> None:
        scale = diags_array(np.maximum((keeping + flipping).sum(axis=1), 1) ** -0.5)
        self._signed = scale @ (keeping - flipping) @ scale
        self._unsigned = scale @ (keeping + flipping) @ scale
        # Each pair goes from synsets to words and back: to the synsets that use the same words,
        # and to those whose glosses use a synset's lemmas.
        self._through_words = [
            (_shares(words.both.T), _shares(words.both.power(2))),
            (_shares(words.lemmas.T.power(2)), _shares(words.gloss.power(2))),
        ]

    def features(self, seeds: np.ndarray) -> np.ndarray:
        """For each synset: the nearby seeds' mean sign, its size, and how polar they are.

        A seed must not hear its own label come back. So the seeds are dealt into PARTS, and each
        synset reads the spread that leaves one part out: for a seed, its own.
        """
        rows = np.flatnonzero(seeds != UNKNOWN)
        part = np.arange(len(seeds)) % PARTS
        part[rows] = np.arange(len(rows)) % PARTS
        present = np.zeros((len(seeds), PARTS), np.float32)
        present[rows] = part[rows, None] != np.arange(PARTS)
        sign = (seeds.astype(np.float32) - NEUTRAL)[:, None]
        polar = abs(sign) - abs(sign[rows]).mean()
        own = (np.arange(len(seeds)), part)
        evidence = self._spread(present, self._unsigned)[own] + _LITTLE_EVIDENCE
        lean = self._spread(present * sign, self._signed)[own] / evidence
        polarity = self._spread(present * polar, self._unsigned)[own] / evidence
        features = np.column_stack([lean, abs(lean), polarity])
        return features / np.maximum(features[rows].std(axis=0), _LEAST_SPREAD)

    def _spread(self, values: np.ndarray, relations: csr_array) -> np.ndarray:
        total = np.zeros_like(values)
        for _ in range(STEPS):
            by_words = sum(back @ (out @ values) for out, back in self._through_words) / 2
            values = DECAY * (relations @ values + by_words) / 2
            total += values
        return total


def _shares(weights: csr_array) -> csr_array:
    return normalize(weights.tocsr(), "l1")
