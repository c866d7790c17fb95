"""Labels merged into synsets (section 4.1), and an account of those that were not used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.graph.finder import SynsetFinder, mentioned
from lisa_spark.graph.store import Graph
from lisa_spark.papers.polarity.classes import CLASSES, NEUTRAL, count, elect
from lisa_spark.papers.polarity.labels import Label
from lisa_spark.papers.polarity.spreading import Run

_SHOWN = 5


@dataclass(frozen=True)
class Seeds:
    run: Run
    rows: int
    unmatched: list[dict[str, Any]]

    def summary(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "synsets": len(self.run.rows),
            "classes": count(self.run.classes),
            "unmatched": len(self.unmatched),
            "unmatched_rows": self.unmatched,
        }

    def problems(self) -> list[str]:
        """The first few unused rows, in words."""
        lines = [
            f"line {each['line']}: {each['key'][:60]!r} {each['reason']}"
            for each in self.unmatched[:_SHOWN]
        ]
        more = len(self.unmatched) - _SHOWN
        return [*lines, f"and {more:,} more"] if more > 0 else lines


def merge(labels: Sequence[Label], graph: Graph) -> Seeds:
    """A strong label weighs 2 and any other 1; a synset takes its heaviest class."""
    finder, indexes = _finder(graph, labels)
    weights = np.zeros((len(indexes), len(CLASSES)), np.int32)
    unmatched = []
    for line, key, degree in labels:
        rows = finder.find(key)
        if degree is None:
            reason = "has no label"
        elif not rows:
            reason = "is not in the graph"
        elif len(rows) > 1:
            reason = (
                f"could be any of {len(rows)} synsets; give its part of speech and sense number"
            )
        else:
            weights[min(rows), NEUTRAL + np.sign(degree)] += max(1, abs(degree))
            continue
        unmatched.append({"line": line, "key": str(key), "reason": reason})
    labelled = weights.any(axis=1)
    return Seeds(Run(indexes[labelled], elect(weights[labelled])), len(labels), unmatched)


def _finder(graph: Graph, labels: Sequence[Label]) -> tuple[SynsetFinder, np.ndarray]:
    """A finder of as much of the graph as the labels may mean, and the index of each row."""
    names, words = (pa.array(each, pa.string()) for each in mentioned(row.key for row in labels))
    lemmas = graph.read("lemmas", where=pc.field("word").isin(words) | pc.field("key").isin(names))
    ids = pa.concat_arrays([names, *lemmas["synset"].chunks])
    name = pc.replace_substring(pc.utf8_lower(pc.field("name")), " ", "_")
    wanted = (pc.field("id").isin(ids) | name.isin(names)) & (pc.field("kind") == "synset")
    synsets = graph.read("vertices", ["id", "name", "index"], wanted).sort_by("index")
    return SynsetFinder(synsets, lambda: lemmas, graph.version), synsets["index"].to_numpy()


def check_usable(seeds: Seeds, file: str, folds: int | None, learned: bool) -> None:
    """Refuse labels from which the result could only be meaningless."""
    present = {name: number for name, number in count(seeds.run.classes).items() if number}
    if not seeds.rows:
        raise InputError(f"{file} has no labels below its header. Add some.")
    if len(seeds.unmatched) > seeds.rows * 0.9:
        raise InputError(
            f"Only {seeds.rows - len(seeds.unmatched):,} of the {seeds.rows:,} rows in {file} "
            "label a synset of this graph. Check that they were made for the same wordnet and "
            "version. If the graph is only a part of it, remove the other rows.\n"
            + "\n".join(seeds.problems())
        )
    if learned and len(present) < 2:
        raise InputError(
            f"Every synset in {file} is {min(present)}, and a classifier needs at least two "
            "classes. Add labels of another class, or use --method base."
        )
    if folds and max(present.values()) < folds:
        raise InputError(
            f"{folds} folds need at least {folds} synsets of one class, and {file} has at most "
            f"{max(present.values())}. Add labels, or lower --folds."
        )
