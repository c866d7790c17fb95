"""Ratings that are labels: `positive`, `joy`, or numbers that a second file names."""

import re
from pathlib import Path

import numpy as np

from lisa_spark.evaluation.scales import Floats
from lisa_spark.scores import ALL_EMOTIONS
from lisa_spark.storage.tabular.formats import Source
from lisa_spark.storage.tabular.numbers import is_number
from lisa_spark.storage.tabular.sheets import Row, Table, read_sheet

VALENCES = {"negative": -1, "neg": -1, "neutral": 0, "positive": 1, "pos": 1, "": np.nan}
_SYNONYMS = {"happiness": "joy", "happy": "joy", "angry": "anger", "sad": "sadness"}


def names_beside(path: Path) -> Path | None:
    """goemotions-labels.txt for goemotions-dev.tsv, if it is there."""
    beside = path.with_name(f"{path.stem.rsplit('-', 1)[0]}-labels.txt")
    return beside if beside.is_file() else None


def read_labels(
    table: Table, rows: list[Row], column: int, names_file: Source | None
) -> dict[str, Floats] | None:
    """Scores on the lexicon's scales, or None if the column holds no labels that we know.

    An emotion is 1 where a row has the label of that name, and 0 elsewhere.
    """
    cells = [row[column].casefold() for row in rows]
    if names_file:
        names = {str(at): row[0].casefold() for at, row in enumerate(read_sheet(names_file).rows)}
    elif any(is_number(cell) for cell in cells):
        return None
    else:
        names = {}
    labelled = []
    for row, cell in zip(rows, cells, strict=True):
        parts = re.split(r"\s*[,;|]\s*", cell)
        if names and cell and not names.keys() >= set(parts):
            raise table.error(
                row, f"{names_file} names labels 0 to {len(names) - 1}, not {cell!r}."
            )
        labels = (names.get(part, part) for part in parts)
        labelled.append([_SYNONYMS.get(label, label) for label in labels])
    seen = {label for labels in labelled for label in labels}
    if not seen.isdisjoint(ALL_EMOTIONS):
        return {
            emotion: np.array(
                [emotion in each if any(each) else np.nan for each in labelled], float
            )
            for emotion in ALL_EMOTIONS
            if emotion in seen
        }
    if seen.isdisjoint(VALENCES.keys() - {""}):
        return None
    for row, (label, *others) in zip(rows, labelled, strict=True):
        if others or label not in VALENCES:
            raise table.error(row, f"{row[column]!r} is not positive, neutral or negative.")
    return {"valence": np.array([VALENCES[labels[0]] for labels in labelled], float)}
