"""Linguistic pre-processing (section 3.2.1): from words to one synset each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.graph.finder import SynsetFinder
from lisa_spark.graph.keys import looks_like_key
from lisa_spark.graph.resolver import Resolver
from lisa_spark.graph.spelling import words_in
from lisa_spark.graph.store import Graph
from lisa_spark.lexicon import lesk
from lisa_spark.lexicon.sense_choice import POS_ORDER, mentions_feeling

_SENSE_COLUMNS = ["id", "index", "name", "gloss", "examples", "lemmas"]

Sense = dict[str, Any]  # a row of `vertices`


@dataclass(frozen=True)
class Choice:
    word: str
    sense: Sense | None = None  # None for a word that the wordnet lacks
    rule: str | None = None  # named, only sense, feeling, lesk or first sense


class GraphWords:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._lemmas = graph.read("lemmas", ["word", "pos", "synset", "rank"])
        self._resolver = Resolver.of_tables(self._lemmas, graph.read("exceptions"))

    def split(self, arguments: Iterable[str]) -> tuple[list[str], list[str]]:
        """The words to navigate from, and the stop words left out. A phrase stays whole."""
        words = []
        for argument in arguments:
            if looks_like_key(argument) or self._resolver.lemmas(argument):
                words.append(argument)
            else:
                found = words_in(argument)
                words += [word.removesuffix("'s") for word in found] or [argument]
        stops = [word for word in words if word.lower() in lesk.STOP_WORDS]
        if len(stops) == len(words):
            return words, []
        return [word for word in words if word.lower() not in lesk.STOP_WORDS], stops

    def choose(self, words: Sequence[str], use_lesk: bool = True) -> list[Choice]:
        """WSD_Heuristic (Fig. 6). Each word's context is the others."""
        senses = self._senses(words)
        context = lesk.content_words(words, self._bases) if use_lesk else frozenset()
        return [self._choose(word, senses[word], context) for word in words]

    def _choose(self, word: str, senses: list[Sense], context: frozenset[str]) -> Choice:
        if not senses:
            return Choice(word)
        if len(senses) == 1:
            return Choice(word, senses[0], "named" if looks_like_key(word) else "only sense")
        for sense in senses:
            if mentions_feeling(sense["gloss"]):
                return Choice(word, sense, "feeling")
        if context := context - lesk.content_words([word], self._bases):
            signatures = [
                lesk.signature(each["gloss"] or "", each["examples"], each["lemmas"], self._bases)
                for each in senses
            ]
            best = lesk.simplified_lesk(signatures, context)
            if signatures[best] & context:
                return Choice(word, senses[best], "lesk")
        return Choice(word, senses[0], "first sense")

    def _senses(self, words: Sequence[str]) -> dict[str, list[Sense]]:
        """Each word's senses in WordNet's order: its own, or else those of its base forms."""
        entries = {word: self._entries(word) for word in words}
        wanted = pa.array({base for each in entries.values() for base, _ in each}, pa.string())
        synsets = defaultdict(list)
        for row in self._lemmas.filter(pc.field("word").isin(wanted)).sort_by("rank").to_pylist():
            synsets[row["word"], row["pos"]].append(row["synset"])
        keys = {
            word: [word]
            if looks_like_key(word)
            else [id for entry in each for id in synsets[entry]]
            for word, each in entries.items()
        }
        return {word: self._named(each) for word, each in keys.items()}

    def _named(self, keys: list[str]) -> list[Sense]:
        rows = (row for row in map(self._finder.only, keys) if row is not None)
        return [self._synsets.slice(row, 1).to_pylist()[0] for row in rows]

    @cached_property
    def _finder(self) -> SynsetFinder:
        return SynsetFinder(self._synsets, lambda: self._graph.read("lemmas"), self._graph.version)

    @cached_property
    def _synsets(self) -> pa.Table:
        return self._graph.read("vertices", _SENSE_COLUMNS, pc.field("kind") == "synset")

    def _entries(self, form: str) -> list[tuple[str, str]]:
        lemmas = sorted(self._resolver.lemmas(form), key=lambda each: POS_ORDER.index(each[1]))
        return [(word, pos) for word, pos, _ in lemmas]

    def _bases(self, form: str) -> list[str]:
        return [word for word, _, _ in self._resolver.bases(form)]
