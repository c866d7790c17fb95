"""One system against one table of ratings."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from lisa_spark.errors import InputError
from lisa_spark.evaluation import diagnostics
from lisa_spark.evaluation.metrics import Agreement, agreement
from lisa_spark.evaluation.ratings import Ratings
from lisa_spark.evaluation.systems import Scores, System
from lisa_spark.scores import ALL_EMOTIONS, POLARITIES

_AVERAGED = ("coverage", "pcc", "spearman", "mse", "closeness", "pcc_covered", "pcc_partial", "auc")


@dataclass(frozen=True)
class Report:
    ratings: str
    system: str
    kind: str
    n: int
    notes: list[str]
    dimensions: dict[str, Agreement]
    emotion_mean: dict[str, float | None] | None
    unseeded: dict[str, Agreement] | None  # on the items none of whose senses is a seed
    neutral: diagnostics.Share | None
    top_emotion: diagnostics.EmotionHits | None
    misses: dict[str, list[diagnostics.Miss]]


def score(ratings: Ratings, system: System) -> Scores:
    """The system's scores for the rated items, on the dimensions that both have, and valence."""
    scores = system.score(ratings.kind, ratings.queries)
    if scores.keys().isdisjoint(ratings.values):
        raise InputError(
            f"{ratings.name} rates {', '.join(ratings.values)}, but {system.name} scores only "
            f"{', '.join(scores)}. Choose other ratings, or pair them with --column SCORE=COLUMN."
        )
    return {name: scores[name] for name in (*ratings.values, "valence") if name in scores}


def evaluate(
    ratings: Ratings,
    system: System,
    scores: Scores | None = None,
    resamples: int = 0,
    misses: int = 5,
) -> Report:
    """`scores` are those of `score(ratings, system)`, for a caller that has them already."""
    scores = scores or score(ratings, system)
    rated = ratings.values
    dimensions = agreement_on(np.full(len(ratings.items), True), ratings, scores, resamples)
    seeded = system.seeded(ratings.kind, ratings.queries)
    notes = [*ratings.notes, *system.notes(ratings.kind)]
    if lacking := [name for name in rated if name not in scores]:
        notes.append(f"{system.name} has no score for {', '.join(lacking)}.")
    if ratings.kind == "synsets" and all(np.isnan(each).mean() > 0.5 for each in scores.values()):
        notes.append("Most synsets have no score. Do they come from another version of WordNet?")
    has_middle = ratings.scaled and "valence" in dimensions
    return Report(
        ratings=ratings.name,
        system=system.name,
        kind=ratings.kind,
        n=len(ratings.items),
        notes=notes,
        dimensions=dimensions,
        emotion_mean=emotion_mean(dimensions),
        unseeded=None if seeded is None else agreement_on(~seeded, ratings, scores),
        neutral=diagnostics.neutral_share(rated["valence"], scores["valence"])
        if has_middle
        else None,
        top_emotion=diagnostics.top_emotion(rated, scores) if ratings.scaled else None,
        misses={
            name: diagnostics.worst_misses(ratings.items, rated[name], scores[name], misses)
            for name in dimensions
        },
    )


def agreement_on(
    chosen: np.ndarray, ratings: Ratings, scores: Scores, resamples: int = 0
) -> dict[str, Agreement]:
    """The figures for some of the items, on each dimension that is both rated and scored."""
    valence = scores["valence"][chosen] if "valence" in scores else None
    return {
        name: agreement(
            name,
            rated[chosen],
            scores[name][chosen],
            ratings.scaled,
            resamples,
            None if name in ("valence", *POLARITIES) else valence,
        )
        for name, rated in ratings.values.items()
        if name in scores
    }


def emotion_mean(dimensions: dict[str, Agreement]) -> dict[str, float | None] | None:
    """Table 2's averages. None for fewer than two emotions."""
    emotions = [dimensions[name] for name in ALL_EMOTIONS if name in dimensions]
    if len(emotions) < 2:
        return None
    means = {}
    for figure in _AVERAGED:
        values = [getattr(each, figure) for each in emotions]
        means[figure] = None if None in values else fmean(values)
    return means
