"""A summary as HTML. The template escapes all that it is given, and the page runs no script."""

from typing import Any

import jinja2
import numpy as np

from lisa_spark.explanation.highlights import pieces
from lisa_spark.report.summary import SENTIMENTS, SIDES, Summary


def render(summary: Summary, title: str, axis: str, suggested: bool) -> str:
    """`axis` says what the course runs along, and `suggested` that we chose the aspects."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("lisa_spark.report", "data"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": "{:,.0f}".format,
        "percent": "{:.0%}".format,
        "signed": "{:+z.2f}".format,
    }
    totals = summary.totals
    return environment.get_template("report.html").render(
        title=title,
        axis=axis,
        totals=totals,
        foreign=summary.foreign,
        scored=sum(totals[name] for name in SENTIMENTS),
        sentiments=SENTIMENTS,
        emotions=sorted(filter(totals.get, summary.emotions), key=lambda name: -totals[name]),
        course=_course(summary),
        drivers={side: summary.drivers(side) for side in SIDES},
        quotes=summary.quotes,
        pieces=pieces,
        aspects=_aspects(summary),
        suggested=suggested,
    )


def _course(summary: Summary) -> dict[str, Any] | None:
    """For each period, its mean valence, and each label's share of its scored texts."""
    if (periods := summary.course.periods()) is None:
        return None
    sums = dict(zip(summary.measures, periods.sums.T, strict=True))
    scored: Any = sum(sums[name] for name in SENTIMENTS)
    means = {name: values / np.maximum(scored, 1) for name, values in sums.items()}
    return {
        "unit": periods.unit,
        "labels": periods.labels,
        "scored": scored.tolist(),
        "means": {name: values.round(3).tolist() for name, values in means.items()},
        "top_valence": max(np.ceil(abs(means["valence"]).max() * 10) / 10, 0.1),
    }


def _aspects(summary: Summary) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = [
        {"name": name} | {each: summary.aspects[name, each] for each in SENTIMENTS}
        for name in dict.fromkeys(name for name, _ in summary.aspects)
    ]
    rows = [row | {"mentions": sum(row[each] for each in SENTIMENTS)} for row in rows]
    return sorted(rows, key=lambda row: -row["mentions"])
