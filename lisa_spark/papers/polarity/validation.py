"""Cross-validation, and the paper's Table 2 (section 5)."""

import warnings
from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
from scipy.stats import ttest_rel
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold

from lisa_spark.papers.polarity.classes import NEGATIVE, NEUTRAL, POSITIVE, with_default
from lisa_spark.papers.polarity.spreading import Method, Run
from lisa_spark.runtime.progress import Progress

ALPHA = 0.05
_RUNS_AT_ONCE = 5  # They share Spark's jobs, and each takes memory on the executors.
MEASURES = (*(f"{kind}_{name}" for kind in "prf" for name in ("neg", "neu", "pos")), "macro_f")


def held_out(seeds: Run, folds: int) -> list[tuple[Run, np.ndarray]]:
    """For each fold, a run that is told the others' labels, and the classes that it should find.

    The folds have like shares of each class, and are the same every time.
    """
    splitter = StratifiedKFold(folds, shuffle=True, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # of a class that some folds must lack
        return [
            (Run(seeds.rows[rest], seeds.classes[rest], seeds.rows[part]), seeds.classes[part])
            for rest, part in splitter.split(seeds.rows, seeds.classes)
        ]


def measure(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """The MEASURES of one fold. Macro F is over the classes that the fold holds."""
    *scores, support = precision_recall_fscore_support(
        truth, predicted, labels=[NEGATIVE, NEUTRAL, POSITIVE], zero_division=0
    )
    scores = np.where(support > 0, scores, np.nan)
    return np.append(scores, np.nanmean(scores[-1]))


def cross_validate(
    methods: Mapping[str, Method], seeds: Run, folds: int, progress: Progress
) -> dict[str, np.ndarray]:
    """For each method, a row of MEASURES for each fold."""
    runs, truths = zip(*held_out(seeds, folds), strict=True)
    figures = {}
    for name, method in methods.items():
        progress.step(name)
        groups = (runs[at : at + _RUNS_AT_ONCE] for at in range(0, folds, _RUNS_AT_ONCE))
        answers = [with_default(each) for group in groups for each in method.label(group).answers]
        figures[name] = np.array(list(map(measure, truths, answers)))
    return figures


def summarise(figures: Mapping[str, np.ndarray]) -> dict[str, Any]:
    """Means over the folds, and a paired t-test of each measure for each pair of methods."""
    with warnings.catch_warnings(action="ignore"):  # what cannot be worked out is null
        methods = {
            name: _named(np.nanmean(rows, axis=0)) | {"macro_f_by_fold": rows[:, -1].tolist()}
            for name, rows in figures.items()
        }
        tests = [
            {
                "method": second,
                "against": first,
                "difference": _named(np.nanmean(figures[second] - figures[first], axis=0)),
                "p": _named(ttest_rel(figures[second], figures[first], nan_policy="omit").pvalue),
            }
            for first, second in combinations(figures, 2)
        ]
    return {"methods": methods, "t_tests": tests}


def _named(values: np.ndarray) -> dict[str, Any]:
    pairs = zip(MEASURES, values.tolist(), strict=True)
    return {name: None if np.isnan(value) else value for name, value in pairs}
