"""From what a thing makes people feel, which the lexicon says, to what a writer means by it."""

from collections.abc import Mapping, Sequence

import numpy as np

from lisa_spark.scores import EMOTIONS

# Bread is mildly good and mud mildly bad, but a writer who mentions them seldom means it. So
# scores within a dead zone count for nothing. Nouns mostly name the topic, pleasant ones above all.
DEAD_ZONE, PLEASANT_NOUN_DEAD_ZONE = 0.11, 0.3
WIDER_DEAD_ZONES = {"arousal": 0.15, "dominance": 0.2, "trust": 0.35, "anticipation": 0.35}
NOUN_GAIN, PLEASANT_NOUN_GAIN = 0.65, 0.75
GAIN, UNPLEASANT_GAIN = 0.8, 0.7
# A word with no greater score than these is plain. Most words have a little of the last four.
FAINT, FAINT_ALONE = 0.06, {"arousal": 0.25, "dominance": 0.35, "trust": 0.6, "anticipation": 0.6}

NOT_GOOD, NOT_BAD = 0.8, 0.33  # "not good" says more than "not bad"
DENIED = 0.5  # the party is no joy in "the party was not fun"

# What negation multiplies a score by, where it is below 0 and where above. The rest are DENIED.
_NEGATED = {
    "valence": (-NOT_BAD, -NOT_GOOD),
    "positive": (0, 0),
    "negative": (0, 0),
    "arousal": (0, -0.1),  # who is not thrilled is hardly asleep
}
# And what a score gains from another that is negated: "not happy" is some sadness.
_GAINED = {
    "negative": ("positive", NOT_GOOD),
    "positive": ("negative", NOT_BAD),
    "sadness": ("joy", 0.4),
    "anger": ("love", 0.15),
}
_STATED = ("valence", "positive", "negative", *EMOTIONS)
# For a label on something that the lexicon lacks, such as an emoji: what its other scores imply
_IMPLIED = {
    "arousal": {"anger": 0.6, "fear": 0.6, "surprise": 0.5, "joy": 0.5, "disgust": 0.2},
    "dominance": {"valence": 0.4, "anger": 0.25, "fear": -0.3, "sadness": -0.2},
    "trust": {"love": 0.4},
}


def toned(scores: np.ndarray, noun_share: np.ndarray, columns: Sequence[str]) -> np.ndarray:
    """`scores` has a row for each word or sense, with valence first."""
    noun = noun_share.astype(np.float32)
    pleasant_noun = noun * (scores[:, 0] > 0)
    dead = DEAD_ZONE + (PLEASANT_NOUN_DEAD_ZONE - DEAD_ZONE) * pleasant_noun
    gain = 1 + (NOUN_GAIN - 1) * noun + (PLEASANT_NOUN_GAIN - NOUN_GAIN) * pleasant_noun
    gain *= np.where(scores[:, 0] < 0, UNPLEASANT_GAIN + (1 - UNPLEASANT_GAIN) * noun, GAIN)
    scores, is_felt = np.array(scores, order="F"), np.zeros(len(scores), bool)
    for name, column in zip(columns, scores.T, strict=True):
        zone = np.maximum(dead, WIDER_DEAD_ZONES.get(name, 0))
        column -= np.minimum(np.maximum(column, -zone), zone)
        column *= gain / (1 - zone)
        is_felt |= abs(column) >= np.float32(FAINT_ALONE.get(name, FAINT))
    scores *= is_felt[:, None]
    return scores


class Negation:
    """Polarity turns round and weakens. A denied emotion counts against that emotion."""

    def __init__(self, columns: Sequence[str]) -> None:
        slopes = [_NEGATED.get(name, (-DENIED, -DENIED)) for name in columns]
        self._below, self._above = np.array(slopes, np.float32).T
        self._sources, self._shares = np.arange(len(columns)), np.zeros(len(columns), np.float32)
        for name, (source, share) in _GAINED.items():
            if name in columns and source in columns:
                at = columns.index(name)
                self._sources[at], self._shares[at] = columns.index(source), share

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        gained = scores.take(self._sources, axis=1) * self._shares
        return scores * np.where(scores > 0, self._above, self._below) + gained


def label_scores(labels: Sequence[Mapping[str, float]], columns: Sequence[str]) -> np.ndarray:
    """A row for each label. An emotion that it does not name is 0."""

    def score(label: Mapping[str, float], name: str) -> float:
        implied = sum(label.get(key, 0) * share for key, share in _IMPLIED.get(name, {}).items())
        return label.get(name, implied)

    rows = [[score(label, name) for name in columns] for label in labels]
    return np.array(rows, np.float32).reshape(-1, len(columns))


def unstated(columns: Sequence[str]) -> np.ndarray:
    """The columns of which labels say nothing, so that a word keeps the lexicon's scores there."""
    return np.array([name not in _STATED for name in columns])
