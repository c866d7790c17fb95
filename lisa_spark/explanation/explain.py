"""A word's senses, and for each of their scores the chain and the refinement behind it."""

from collections.abc import Sequence
from typing import Any

import pyarrow.compute as pc

from lisa_spark.api import Lexicon
from lisa_spark.errors import InputError, suggest
from lisa_spark.explanation.chains import Chains
from lisa_spark.graph.conductance import EDGE_COLUMNS, weigh_table
from lisa_spark.lexicon.own_words import OwnWords
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.scores import SCORES, channels_of, column_of, leading_emotions
from lisa_spark.settings import load_settings
from lisa_spark.storage.locations import Location

_TABLES = ("vertices", "edges", "seeds", "stages", "category_seeds")
STAGES = ("propagated", "gloss", "embedding", "blended", "smoothed")


class Explainer:
    """Says why words got their scores in one lexicon."""

    def __init__(self, location: Location | None = None, own: OwnWords | None = None) -> None:
        self._store = store = LexiconStore.open(location, also=_TABLES)
        self.lexicon = Lexicon(store, own)
        # Only the settings that weigh edges, so that other sections may change between releases.
        stored = store.manifest.settings
        settings = load_settings(propagation=stored["propagation"])
        self._settings = settings.model_copy(update={"conductance": stored["conductance"]})
        self._vertices = store.table("vertices", ["index", "id", "name"]).sort_by("index")
        self._edges = weigh_table(store.table("edges", EDGE_COLUMNS), self._settings)
        self._stages = store.table("stages")
        self._graded = store.table("seeds").column_names
        self._chains: dict[str, Chains] = {}

    def explain(
        self, word: str, lang: str = ENGLISH, targets: Sequence[str] = ()
    ) -> dict[str, Any]:
        """The word's scores and `senses`; a synset's id or name is explained alone.

        Each sense has `stages`, its scores after each stage, and `chains`, which holds for each
        channel a `seed` and `steps` whose product is the `propagated` score. A signed score has
        two channels, such as `high_arousal` and `low_arousal`.
        """
        columns = self._columns(targets)
        result = self.lexicon.describe(word, lang)
        senses = [sense | self._reasons(sense, columns) for sense in result["senses"]]
        return result | {"senses": senses}

    def _columns(self, targets: Sequence[str]) -> list[str] | None:
        known = [name for name in self.lexicon.columns if name != "valence"]
        if "all" in targets:
            return known
        columns = [column_of(name.lower()) for name in targets]
        for name in columns:
            if name not in known:
                raise InputError(
                    f"This lexicon has no category {name!r}. {suggest(name, known)}"
                    f"It has: {', '.join(known)}."
                )
        return columns or None

    def _reasons(self, sense: dict[str, Any], columns: list[str] | None) -> dict[str, Any]:
        vertex = pc.index(self._vertices["id"], sense["synset"]).as_py()
        stages = self._stages.slice(pc.index(self._stages["id"], vertex).as_py(), 1).to_pylist()[0]
        if columns is None:
            usual = [name for name in self.lexicon.columns if name in SCORES[1:]]
            leading = leading_emotions(sense, self.lexicon.columns)
            columns = list(dict.fromkeys([*usual, *leading]))
        chains = {name: self._chains_of(name).behind(vertex, name) for name in channels_of(columns)}
        return {
            "seed": self._chains_of("positive").origin(vertex),
            "stages": {name: stages[name] for name in STAGES if stages.get(name)},
            "chains": {name: chain for name, chain in chains.items() if chain},
        }

    def _chains_of(self, channel: str) -> Chains:
        table = "seeds" if channel in self._graded else "category_seeds"
        if table not in self._chains:
            floor = self._settings.propagation.floor
            seeds = self._store.table(table)
            self._chains[table] = Chains(self._vertices, self._edges, seeds, floor)
        return self._chains[table]
