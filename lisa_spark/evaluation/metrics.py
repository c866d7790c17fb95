"""Agreement between ratings and scores (Formulas 9 to 11), with bootstrap intervals."""

from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np
from scipy import stats

from lisa_spark.evaluation.scales import Floats, scale_of

ALPHA = 0.5  # Formula 11's weight, as in the paper's Table 1
_FIGURES = ("pcc", "spearman", "mse", "closeness")
_CONSTANT = 1e-15  # a variance that is only rounding
_Number = TypeVar("_Number", float, Floats)


@dataclass(frozen=True)
class Agreement:
    """A figure is None where it is undefined, as a correlation with a constant is."""

    n: int
    coverage: float | None = None
    pcc: float | None = None
    spearman: float | None = None
    mse: float | None = None
    closeness: float | None = None
    pcc_covered: float | None = None  # on the items that have a score
    pcc_partial: float | None = None  # with the system's own valence partialled out
    auc: float | None = None  # where the ratings are yes or no
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)  # 95%


def closeness(pcc: _Number, mse: _Number) -> _Number:
    """Formula 11."""
    return ALPHA * abs(pcc) + (1 - ALPHA) * (1 - mse)


def agreement(
    dimension: str,
    rated: Floats,
    scored: Floats,
    scaled: bool = True,
    resamples: int = 0,
    valence: Floats | None = None,
) -> Agreement:
    """Unrated items are left out, and an item with no score counts as neutral.

    `valence` is the system's for the same items, where it is to be partialled out.
    """
    is_rated = ~np.isnan(rated)
    scored, rated = scored[is_rated], rated[is_rated]
    covered = ~np.isnan(scored)
    if len(rated) < 2:
        return Agreement(len(rated), float(covered.mean()) if len(rated) else None)
    x, y = (scale_of(dimension).to_unit(np.nan_to_num(values)) for values in (rated, scored))
    moments = _moments(x, y, scaled)
    pcc, spearman, mse, close = map(_defined, _figures(moments.mean(axis=0)))
    return Agreement(
        n=len(x),
        coverage=float(covered.mean()),
        pcc=pcc,
        spearman=spearman,
        mse=mse,
        closeness=close,
        pcc_covered=_defined(_pearson(_products(x[covered], y[covered]).mean(axis=0)))
        if covered.any()
        else None,
        pcc_partial=None if valence is None else _partial(x, y, np.nan_to_num(valence[is_rated])),
        auc=_auc(x, y),
        intervals=_intervals(moments, resamples) if resamples else {},
    )


def _moments(x: Floats, y: Floats, scaled: bool) -> Floats:
    """A row for each item. Every figure follows from the columns' means, so a resample costs one
    matrix product. Items keep the ranks that they have in the whole sample."""
    ranks = (stats.rankdata(values) / len(values) for values in (x, y))
    errors = (x - y) ** 2 if scaled else np.full(len(x), np.nan)  # Formula 10
    return np.column_stack([_products(x, y), _products(*ranks), errors])


def _figures(means: Floats) -> Floats:
    pcc, mse = _pearson(means[:5]), means[10]
    return np.array([pcc, _pearson(means[5:10]), mse, closeness(pcc, mse)])


def _products(x: Floats, y: Floats) -> Floats:
    x, y = x - x.mean(), y - y.mean()
    return np.column_stack([x, y, x * x, y * y, x * y])


def _pearson(means: Floats) -> float:
    """Formula 9, from the means of `_products`."""
    x, y, xx, yy, xy = means
    variances = np.array([xx - x * x, yy - y * y])
    if variances.min() < _CONSTANT:
        return np.nan
    return np.clip((xy - x * y) / np.sqrt(variances.prod()), -1, 1)


def _partial(x: Floats, y: Floats, control: Floats) -> float | None:
    """Pearson's r of what a straight line in `control` leaves of each."""
    line, both = np.column_stack([np.ones(len(control)), control]), np.column_stack([x, y])
    residuals = both - line @ np.linalg.lstsq(line, both, rcond=None)[0]
    return _defined(_pearson(_products(*residuals.T).mean(axis=0)))


def _auc(rated: Floats, scored: Floats) -> float | None:
    if len(np.unique(rated)) != 2:
        return None
    yes, no = scored[rated == rated.max()], scored[rated == rated.min()]
    return float(stats.mannwhitneyu(yes, no, method="asymptotic").statistic / (len(yes) * len(no)))


def _intervals(moments: Floats, resamples: int) -> dict[str, tuple[float, float]]:
    size, random = len(moments), np.random.default_rng(0)
    counts = (
        np.bincount(random.integers(size, size=size), minlength=size) for _ in range(resamples)
    )
    draws = [_figures(each.astype(float) @ moments / size) for each in counts]
    low, high = np.percentile(draws, [2.5, 97.5], axis=0)
    ends = zip(_FIGURES, low.tolist(), high.tolist(), strict=True)
    return {name: (start, end) for name, start, end in ends if not np.isnan(start)}


def _defined(value: float | Floats) -> float | None:
    return None if np.isnan(value) else float(value)
