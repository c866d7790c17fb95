"""Everything that a report shows, gathered a batch at a time."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.report.course import Course
from lisa_spark.scores import POLARITIES, SIGNED

SENTIMENTS = ("positive", "neutral", "negative")
SIDES = {"positive": 1, "negative": -1}
QUOTED, LISTED = 6, 12
_LONGEST_QUOTE = 600
_CLEAR = 0.2  # a term's valence, to drive a side


class Quote(NamedTuple):
    valence: float
    emotion: str | None
    text: str
    terms: list[dict[str, Any]]


class Driver(NamedTuple):
    word: str
    negated: bool
    force: float  # as in a text's mean: its valence squared, times its weight, over all its uses
    uses: int


class Summary:
    def __init__(self, columns: Sequence[str], aspects: Sequence[str]) -> None:
        self.emotions = tuple(name for name in columns if name not in (*SIGNED, *POLARITIES))
        # What `totals` and the course count. Valence is a sum.
        self.measures = ("texts", "valence", *SENTIMENTS, *self.emotions)
        self.totals = dict.fromkeys(self.measures, 0.0)
        self.course = Course()
        self.foreign = 0
        self.quotes: dict[str, list[Quote]] = {side: [] for side in SIDES}
        self.aspects: Counter[tuple[str, str]] = Counter({(name, "neutral"): 0 for name in aspects})
        self._drivers: dict[tuple[str, bool, bool], np.ndarray] = {}

    def add(self, texts: pa.Array, scores: pa.Table, places: np.ndarray) -> None:
        """`scores` are the texts', with their terms."""
        values = np.column_stack(
            [
                np.ones(len(texts)),
                scores["valence"].fill_null(0).to_numpy(),
                *(_is(scores["sentiment"], name) for name in SENTIMENTS),
                *(_is(scores["top_emotion"], name) for name in self.emotions),
            ]
        )
        self.course.add(places, values)
        for name, total in zip(self.measures, values.sum(axis=0), strict=True):
            self.totals[name] += total
        self._add_drivers(pc.list_flatten(scores["terms"]).combine_chunks())
        for side in SIDES:
            self._add_quotes(side, texts, scores)

    def add_aspects(self, mentions: pa.Table) -> None:
        counts = mentions.group_by(["aspect", "sentiment"]).aggregate([([], "count_all")])
        for row in counts.to_pylist():
            self.aspects[row["aspect"], row["sentiment"] or "neutral"] += row["count_all"]

    def drivers(self, side: str) -> list[Driver]:
        found = [
            Driver(word, negated, force, int(uses))
            for (word, negated, positive), (force, uses) in self._drivers.items()
            if positive == (side == "positive")
        ]
        return sorted(found, key=lambda driver: (-driver.force, driver.word))[:LISTED]

    def _add_drivers(self, terms: pa.StructArray) -> None:
        terms = terms.filter(pc.greater_equal(pc.abs(terms.field("valence")), _CLEAR))
        keys = {name: terms.field(name) for name in ("word", "negated")}
        keys["positive"] = pc.greater(terms.field("valence"), 0)
        force = pc.multiply(pc.power(terms.field("valence"), 2), terms.field("weight"))
        groups = pa.table(keys | {"force": force}).group_by(list(keys))
        sums = groups.aggregate([("force", "sum"), ("force", "count")])
        named = zip(*(sums[name].to_pylist() for name in keys), strict=True)
        added = np.column_stack([sums["force_sum"], sums["force_count"]])
        for key, row in zip(named, added, strict=True):
            self._drivers[key] = self._drivers.get(key, 0) + row

    def _add_quotes(self, side: str, texts: pa.Array, scores: pa.Table) -> None:
        strength = SIDES[side] * scores["valence"].fill_null(0).to_numpy()
        kept = self.quotes[side]
        least = abs(kept[-1].valence) if len(kept) == QUOTED else 0
        rows = np.flatnonzero(_is(scores["sentiment"], side) & (strength > least))
        rows = rows[np.argsort(-strength[rows], kind="stable")]
        ranked = texts.take(rows)
        for text in ranked.unique()[:QUOTED]:  # a text that is posted often is quoted once
            row = rows[pc.index(ranked, text).as_py()]
            shown = text.as_py()[:_LONGEST_QUOTE] + "…" * (len(text.as_py()) > _LONGEST_QUOTE)
            if all(shown != quote.text for quote in kept):
                terms = scores["terms"][row].values[:_LONGEST_QUOTE].to_pylist()
                terms = [term for term in terms if term["end"] <= _LONGEST_QUOTE]
                valence, emotion = (
                    scores[name][row].as_py() for name in ("valence", "top_emotion")
                )
                kept.append(Quote(valence, emotion, shown, terms))
        self.quotes[side] = sorted(kept, key=lambda quote: -abs(quote.valence))[:QUOTED]


def _is(labels: pa.ChunkedArray, name: str) -> np.ndarray:
    return pc.equal(labels, name).fill_null(False).to_numpy()
