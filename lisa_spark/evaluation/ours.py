"""One of our lexicons, as a system to evaluate."""

from collections.abc import Sequence

import numpy as np

from lisa_spark.api import Lexicon
from lisa_spark.evaluation.systems import Scores, System, columns_of
from lisa_spark.lexicon.senses import SenseIndex
from lisa_spark.lexicon.words import WordIndex


class Ours(System):
    def __init__(self, lexicon: Lexicon, name: str = "lisa", lang: str = "eng") -> None:
        self.name, self._lexicon, self._lang = name, lexicon, lang

    def score(self, kind: str, items: Sequence[str]) -> Scores:
        if kind == "words":
            table = self._lexicon.score_words(list(items), lang=self._lang)
        elif kind == "synsets":
            table = self._lexicon.score_synsets(list(items))
        else:
            table = self._lexicon.score_texts(list(items), lang=self._lang)
        return columns_of(table, self._lexicon.columns)

    def seeded(self, kind: str, items: Sequence[str]) -> np.ndarray | None:
        if kind == "texts" or self._lang != "eng":
            return None
        store = self._lexicon.store
        if kind == "synsets":
            return SenseIndex(store).are_seeds(items)
        senses = store.table("senses", ["synset", "seed"])
        seeds = set(senses["synset"].filter(senses["seed"]).to_pylist())
        index, synsets = WordIndex(store), store.table("words", ["synsets"])["synsets"]
        return np.array(
            [
                any(not seeds.isdisjoint(synsets[row].as_py()) for row, _ in index.entries(word))
                for word in items
            ]
        )
