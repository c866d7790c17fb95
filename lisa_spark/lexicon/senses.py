"""Affect_Lookup for synsets, and the senses behind a word."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.graph.finder import SynsetFinder
from lisa_spark.lexicon.columns import number_column, string_column
from lisa_spark.lexicon.sense_choice import POS_ORDER
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import Strings, WordIndex, as_strings


class SenseIndex:
    def __init__(self, store: LexiconStore) -> None:
        self._store = store
        self._entries: dict[str, pa.Table] = {}

    @cached_property
    def _senses(self) -> pa.Table:
        described = ["synset", "name", "pos"]
        return self._store.table("senses", [*described, *self._store.columns])

    @cached_property
    def _described(self) -> pa.Table:
        """With glosses, which a compact lexicon has to fetch."""
        described = ["synset", "name", "pos", "lemmas", "gloss"]
        return self._store.table("senses", [*described, *self._store.columns])

    @cached_property
    def _finder(self) -> SynsetFinder:
        names = self._senses.select(["synset", "name"]).rename_columns(["id", "name"])
        version = self._store.manifest.wordnet_version
        return SynsetFinder(names, lambda: self._store.table("lemmas"), version)

    def score(self, synsets: Strings) -> pa.Table:
        """A row for each id, name or sense key, in order. An unknown one's scores are null."""
        listed = as_strings(synsets, "synset")
        scores = self._senses.select(self._store.columns).take(self._rows(listed))
        return scores.add_column(0, "synset", string_column(listed))

    def are_seeds(self, synsets: Iterable[str]) -> np.ndarray:
        seeds = self._store.table("senses", ["seed"])["seed"]
        return seeds.take(self._rows(synsets)).fill_null(False).to_numpy()

    def describe(self, synset: str) -> dict[str, Any] | None:
        rows = self._rows([synset]).drop_null()
        return self._described.take(rows).to_pylist()[0] if len(rows) else None

    def _rows(self, synsets: Iterable[str | None]) -> pa.Array:
        found = (self._finder.only(key) if key else None for key in synsets)
        rows = np.array([-1 if row is None else row for row in found], np.intp)
        return number_column(rows, rows < 0)

    def of_word(self, word: str, words: WordIndex) -> list[dict[str, Any]]:
        """A word's senses in WordNet's order, each with its `share` of the word's score."""
        if words.table_name not in self._entries:
            columns = ["word", "pos", "synsets", "sense_shares"]
            self._entries[words.table_name] = words.table(columns)
        table = self._entries[words.table_name]
        found, _, _ = words.reading(word)
        entries = [(table.slice(row, 1).to_pylist()[0], part) for row, part in found]
        parts: dict[str, float] = defaultdict(float)  # `does` is `do` first, and then `doe`
        for entry, part in entries:
            parts[entry["word"]] += part
        entries.sort(key=lambda pair: (-parts[pair[0]["word"]], POS_ORDER.find(pair[0]["pos"])))
        shares: dict[str, dict[str, Any]] = {}
        for entry, part in entries:
            for synset, share in zip(entry["synsets"], entry["sense_shares"], strict=True):
                sense = shares.setdefault(synset, {"lemma": entry["word"], "share": 0.0})
                sense["share"] += part * share
        wanted = pc.is_in(self._senses["synset"], string_column(list(shares)))
        senses = {sense["synset"]: sense for sense in self._described.filter(wanted).to_pylist()}
        return [senses[synset] | share for synset, share in shares.items()]
