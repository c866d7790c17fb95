"""What lookups take from the text tables: the words that only those know, such as `lol`."""

from collections.abc import Sequence

import numpy as np

from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.text.reading.respellings import respellings
from lisa_spark.text.tables import plain_labels
from lisa_spark.text.toning import label_scores


class InformalWords:
    def __init__(self, columns: Sequence[str]) -> None:
        self._columns, self._respellings = columns, respellings()
        self._labels = plain_labels(ENGLISH)

    def respelt(self, form: str) -> str:
        """The word that `form` is another spelling of, or else `form`."""
        return " ".join(self._respellings.get(form, [form]))

    def scores(self, form: str) -> np.ndarray | None:
        label = self._labels.get(form) or self._labels.get(f"to {form}")
        return label_scores([label], self._columns)[0].astype(float).round(6) if label else None
