"""Scatter plots in the manner of the paper's Figs. 19 to 22."""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from lisa_spark.errors import InputError, missing_extra
from lisa_spark.evaluation.ratings import Ratings
from lisa_spark.evaluation.report import Report
from lisa_spark.evaluation.scales import Floats, scale_of
from lisa_spark.evaluation.systems import Scores

FORMATS = (".png", ".svg", ".pdf")
_SCORED, _UNSCORED, _LINE = "#1f6fb2", "#e08a1e", "#222222"


def check_can_plot(path: Path) -> None:
    """Called before the work, so that a slip costs nothing."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"Cannot plot to {path}. End its name with one of {', '.join(FORMATS)}.")
    if find_spec("matplotlib") is None:
        raise missing_extra("--plot", "plot")


def plot(path: Path, report: Report, ratings: Ratings, scores: Scores) -> None:
    """A row for each dimension: scores in the order of the ratings, and scores against ratings."""
    check_can_plot(path)
    from matplotlib.figure import Figure

    names = list(report.dimensions)
    figure = Figure(figsize=(11, 0.6 + 3.6 * len(names)), layout="constrained")
    figure.suptitle(f"{report.system} against {Path(report.ratings).name}", parse_math=False)
    rows = figure.subplots(len(names), 2, squeeze=False, width_ratios=[3, 2], sharey="row")
    for (ranked, paired), name in zip(rows, names, strict=True):
        order = np.argsort(-ratings.values[name], kind="stable")[: report.dimensions[name].n]
        rated, scored = ratings.values[name][order], scores[name][order]
        ranks = np.arange(1, len(order) + 1)
        _scatter(ranked, ranks, scored)
        ranked.plot(ranks, rated, color=_LINE, label="people's rating")
        ranked.set(xlabel=f"{report.kind}, from the highest rating to the lowest", ylabel=name)

        ends = scale_of(name)
        _scatter(paired, rated, scored)
        paired.plot(ends, ends, color=_LINE, linewidth=0.8, linestyle="--")
        paired.set_xticks(np.linspace(*ends, 5))
        pcc = report.dimensions[name].pcc
        paired.set(xlabel="people's rating", title="" if pcc is None else f"PCC {pcc:.3f}")
    legend = figure.legend(
        *rows[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=3
    )
    for handle in filter(None, legend.legend_handles):
        handle.set_alpha(1)
    path.parent.mkdir(parents=True, exist_ok=True)
    with warnings.catch_warnings(action="ignore"):  # a file's name may need glyphs the font lacks
        figure.savefig(path, dpi=120)


def _scatter(axes: Any, x: np.ndarray, scored: Floats) -> None:
    missing = np.isnan(scored)
    style = {
        "s": 9,
        "linewidths": 0,
        "alpha": np.clip(20 / len(x) ** 0.5, 0.15, 1),
        "rasterized": True,
    }
    axes.scatter(x[~missing], scored[~missing], color=_SCORED, label="score", **style)
    axes.scatter(x[missing], np.zeros(missing.sum()), color=_UNSCORED, label="no score", **style)
    axes.spines[["top", "right"]].set_visible(False)
