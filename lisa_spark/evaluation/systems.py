"""What can be evaluated, and the simplest case: a plain table of scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean

import numpy as np
import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.evaluation.ratings import Ratings
from lisa_spark.evaluation.scales import Floats
from lisa_spark.graph.spelling import normalise, words_in

Scores = dict[str, Floats]  # by dimension, a value for each item; NaN for no score
Entry = Mapping[str, float]  # one item's scores; empty for none


class System:
    name: str

    def score(self, kind: str, items: Sequence[str]) -> Scores:
        raise NotImplementedError

    def seeded(self, kind: str, items: Sequence[str]) -> np.ndarray | None:
        """Which items have a seed among their senses. None where that has no meaning."""
        return None

    def notes(self, kind: str) -> list[str]:
        return []

    def _cannot(self, kind: str) -> InputError:
        return InputError(f"{self.name} does not score {kind}. Choose other ratings or a lexicon.")


class ByItem(System):
    """A system that scores one item at a time. A text gets the mean over its known words."""

    dimensions: Sequence[str] = ("valence",)

    def word(self, word: str) -> Entry:
        raise self._cannot("words")

    def synset(self, synset: str) -> Entry:
        raise self._cannot("synsets")

    def text(self, text: str) -> Entry:
        return mean_entry(map(self.word, words_in(text)))

    def score(self, kind: str, items: Sequence[str]) -> Scores:
        scorers: dict[str, Callable[[str], Entry]] = {
            "words": lambda word: self.word(normalise(word)),
            "synsets": self.synset,
            "texts": self.text,
        }
        entries = list(map(scorers[kind], items))
        return {
            name: np.array([entry.get(name, np.nan) for entry in entries], float)
            for name in self.dimensions
        }


class ScoreTable(ByItem):
    """Any table that could be ratings. An item that is listed twice gets its mean."""

    def __init__(self, table: Ratings) -> None:
        if not table.scaled:
            raise InputError(
                f"The scores in {table.name} fit several scales, so what neutral is cannot be "
                "told. Name their scale with --lexicon-scale LOW HIGH."
            )
        self.name, self.dimensions, self._table = table.name, list(table.values), table
        self._rows: dict[str, list[int]] = defaultdict(list)
        for row, item in enumerate(table.queries):
            self._rows[normalise(item)].append(row)

    def word(self, word: str) -> Entry:
        return self._entry(word) if self._table.kind == "words" else super().word(word)

    def synset(self, synset: str) -> Entry:
        return self._entry(synset) if self._table.kind == "synsets" else super().synset(synset)

    def text(self, text: str) -> Entry:
        return self._entry(text) if self._table.kind == "texts" else super().text(text)

    def notes(self, kind: str) -> list[str]:
        return [f"Lexicon: {note}" for note in self._table.notes]

    def _entry(self, item: str) -> Entry:
        values = self._table.values.items()
        return mean_entry(
            {name: column[row] for name, column in values if not np.isnan(column[row])}
            for row in self._rows.get(normalise(item), [])
        )


def columns_of(table: pa.Table, names: Iterable[str]) -> Scores:
    """Score columns as arrays, with NaN for null."""
    return {name: table[name].cast(pa.float64()).to_numpy() for name in names}


def mean_entry(entries: Iterable[Entry]) -> Entry:
    values = defaultdict(list)
    for entry in entries:
        for name, value in entry.items():
            values[name].append(value)
    return {name: fmean(each) for name, each in values.items()}
