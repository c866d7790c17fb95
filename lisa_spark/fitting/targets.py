"""Users' ratings of texts, as numbers from -1 to 1."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

import numpy as np
import pyarrow as pa

from lisa_spark.errors import InputError, check_listed
from lisa_spark.evaluation.labels import VALENCES
from lisa_spark.evaluation.scales import Scale
from lisa_spark.storage.tabular.numbers import decimal_marks, parse_number
from lisa_spark.text.reading.batches import Texts, batches


def rating_numbers(ratings: Iterable[Any]) -> np.ndarray:
    """Numbers as they are, labels as -1, 0 and 1, and NaN where there is none."""
    check_listed(ratings, "rating")
    cells = ratings.to_pylist() if isinstance(ratings, pa.Array | pa.ChunkedArray) else [*ratings]
    marks = decimal_marks({cell for cell in cells if isinstance(cell, str)})

    def number(row: int, cell: Any) -> float | None:
        if isinstance(cell, Real | np.bool_) and not np.isinf(float(cell)):
            return float(cell)
        try:
            text = "" if cell is None or str(cell) == "<NA>" else str(cell).strip().casefold()
            return VALENCES[text] if text in VALENCES else parse_number(text, marks)
        except ValueError:
            raise InputError(
                f"Rating {row:,} is {str(cell)[:40]!r}. Give numbers, or the labels positive, "
                "neutral and negative."
            ) from None

    return np.array([number(row, cell) for row, cell in enumerate(cells, 1)], float)


def rated_texts(
    texts: Texts, ratings: Iterable[Any], scale: tuple[float, float] | None
) -> tuple[list[str], np.ndarray]:
    """The rows that have both a text and a rating."""
    listed, numbers = [text for batch in batches(texts) for text in batch], rating_numbers(ratings)
    if len(listed) != len(numbers):
        raise InputError(f"There are {len(listed):,} texts and {len(numbers):,} ratings.")
    rows = [row for row in np.flatnonzero(~np.isnan(numbers)) if listed[row].strip()]
    return [listed[row] for row in rows], _on_valence_scale(numbers[rows], scale)


def _on_valence_scale(rated: np.ndarray, scale: tuple[float, float] | None) -> np.ndarray:
    """Without a `scale`, they must be on it already."""
    if len(set(rated)) < 2:
        raise InputError("The texts need at least two different ratings to learn from.")
    low, high = scale or (-1, 1)
    span = f"The ratings run from {rated.min():g} to {rated.max():g}"
    if rated.min() < low or rated.max() > high or (not scale and set(rated) == {0, 1}):
        raise InputError(
            f"{span}, and not from {low:g} to {high:g}. Name the worst and the best that can be "
            "given, such as scale=(1, 5) or --scale 1,5."
        )
    return Scale(low, high).convert(rated, Scale(-1, 1))
