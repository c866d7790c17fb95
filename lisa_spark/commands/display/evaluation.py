"""A report in the terminal."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from lisa_spark.evaluation.diagnostics import SCORED_NEUTRAL
from lisa_spark.evaluation.metrics import Agreement
from lisa_spark.evaluation.report import Report, emotion_mean

_HEADINGS = {
    "pcc": "PCC",
    "interval": "95% interval",
    "pcc_partial": "Partial",
    "spearman": "Spearman",
    "mse": "MSE",
    "closeness": "Closeness",
    "auc": "AUC",
    "coverage": "Coverage",
}
_ITEM_CHARS = 100


def render(report: Report) -> Iterator[RenderableType]:
    yield Text(
        _inert(f"{report.system} against {report.ratings}: {report.n:,} {report.kind}"), "bold"
    )
    yield from (Text(_inert(note), "dim") for note in report.notes)
    yield Text(f"\nAll {report.kind}; one with no score counts as neutral", "bold")
    yield _agreements(report.dimensions)
    if any(each.pcc_partial is not None for each in report.dimensions.values()):
        yield Text("Partial is the PCC with the lexicon's valence partialled out.", "dim")
    if report.unseeded:
        count = max(each.n for each in report.unseeded.values())
        which = (
            "that are not seeds" if report.kind == "synsets" else "with no seed among their senses"
        )
        yield Text(f"\nThe {count:,} {report.kind} {which}", "bold")
        if count:
            yield _agreements(report.unseeded)
    if report.neutral and report.neutral.n:
        yield Text(
            f"\nOf the {report.neutral.n:,} {report.kind} rated neutral, "
            f"{report.neutral.share:.0%} score within {SCORED_NEUTRAL} of zero."
        )
    if (top := report.top_emotion) and top.n:
        each = [f"{name} {of.share:.0%} of {of.n:,}" for name, of in top.by_emotion.items() if of.n]
        yield Text(
            f"\nOf the {top.n:,} {report.kind} with one clear emotion, {top.share:.0%} score "
            f"highest on it: {', '.join(each)}."
        )
    if any(report.misses.values()):
        yield Text("\nWorst misses, on the lexicon's scale", "bold")
        yield _misses(report)


def figure(value: float | None, form: str = ".3f") -> str:
    return "-" if value is None else format(value, form)


def plain_table(*headings: str, text_columns: tuple[int, ...] = (0,)) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for at, heading in enumerate(headings):
        table.add_column(
            heading, justify="left" if at in text_columns else "right", overflow="fold"
        )
    return table


def _agreements(dimensions: dict[str, Agreement]) -> Table:
    rows = {name: _cells(asdict(each)) for name, each in dimensions.items()}
    if mean := emotion_mean(dimensions):
        rows["emotions, mean"] = _cells(mean)
    shown = [
        key for key in _HEADINGS if key == "pcc" or any(row[key] != "-" for row in rows.values())
    ]
    table = plain_table("", *(_HEADINGS[key] for key in shown))
    for name, row in rows.items():
        table.add_row(Text(name), *(row[key] for key in shown))
    return table


def _cells(figures: Mapping[str, Any]) -> dict[str, str]:
    interval = figures.get("intervals", {}).get("pcc")
    return {key: figure(figures.get(key)) for key in _HEADINGS} | {
        "interval": "{:.2f} to {:.2f}".format(*interval) if interval else "-",
        "coverage": figure(figures["coverage"], ".0%"),
    }


def _misses(report: Report) -> Table:
    table = plain_table("", "Rated", "Scored", report.kind[:-1].title(), text_columns=(0, 3))
    for name, misses in report.misses.items():
        for at, miss in enumerate(misses):
            item = Text(_inert(miss.item))
            item.truncate(_ITEM_CHARS, overflow="ellipsis")
            scored = "none" if miss.scored is None else f"{miss.scored:.2f}"
            table.add_row(Text("" if at else name), f"{miss.rated:.2f}", scored, item)
    return table


def _inert(text: str) -> str:
    """Control characters in a user's file must not reach the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)
