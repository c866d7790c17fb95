"""Finding the synsets that a user's seeds mean."""

from collections import defaultdict
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.build.seeds.grades import GRADES, UserSeed
from lisa_spark.errors import InputError, all_problems
from lisa_spark.graph.finder import SynsetFinder, mentioned
from lisa_spark.graph.keys import Sense, dotted_sense, offset_id
from lisa_spark.graph.morphology import base_candidates, exception_map
from lisa_spark.graph.resolver import Lemma, Resolver, spellings
from lisa_spark.graph.spelling import normalise
from lisa_spark.graph.store import Graph

# Of two rows that reach a synset, the narrower wins.
_INFLECTED, _WORD, _WORD_AND_POS, _SENSE = range(4)


class Linked(NamedTuple):
    grades: dict[str, tuple[float | None, ...]]  # by synset id
    senses: list[tuple[str, str]]  # (word, synset id): the senses that a seeded word now has
    names: dict[str, list[str]]  # by row, the synsets that it seeded
    # What no synset can hold: new words, ignored ones, and an inflection's own scores
    own_words: dict[str, dict[str, float] | None]


class _Meaning(NamedTuple):
    narrowness: int
    synsets: list[str]
    word: str = ""  # unless the row names one sense


def link_user_seeds(seeds: list[UserSeed], graph: Graph, source: str) -> Linked:
    """Rows that are equally narrow and share a synset are averaged there."""
    known = _Known(graph, [seed.key for seed in seeds if not seed.problem])
    problems, senses, names = [], [], {}
    own_words: dict[str, dict[str, float] | None] = {}
    first: dict[object, UserSeed] = {}
    offers: dict[str, list[tuple[int, tuple[float | None, ...]]]] = defaultdict(list)
    for seed in seeds:
        try:
            if seed.problem:
                raise InputError(seed.problem)
            narrowness, synsets, word = known.meaning(seed.key)
            if seed.grades is None and narrowness == _SENSE:
                raise InputError("a word can be ignored, but not one sense.")
        except InputError as error:
            problems.append(f"line {seed.line}: {error}")
            continue
        form = normalise(seed.key.word if isinstance(seed.key, Sense) else seed.key)
        is_own = narrowness == _INFLECTED or not synsets or seed.grades is None
        earlier = first.setdefault(form if is_own else (narrowness, word, *synsets), seed)
        if earlier.grades != seed.grades:
            problems.append(f"line {seed.line}: {str(seed.key)!r} contradicts line {earlier.line}")
        elif seed.grades is None:
            own_words[form] = None
        elif earlier is seed:
            if is_own:
                given = zip(GRADES, seed.grades, strict=True)
                own_words[form] = {name: each for name, each in given if each is not None}
            names[str(seed.key)] = [known.names[synset] for synset in synsets]
            senses += [(word, synset) for synset in synsets if word]
            for synset in synsets:
                offers[synset].append((narrowness, seed.grades))
    if problems:
        raise all_problems(source, problems)
    grades = {synset: _mean(each) for synset, each in offers.items()}
    return Linked(grades, list(dict.fromkeys(senses)), names, own_words)


def _mean(offers: list[tuple[int, tuple[float | None, ...]]]) -> tuple[float | None, ...]:
    rows = [grades for narrowness, grades in offers if narrowness == max(offers)[0]]
    columns: Any = zip(*rows, strict=True)
    return tuple(None if None in column else sum(column) / len(rows) for column in columns)


class _Known:
    """As much of a graph as some keys need."""

    def __init__(self, graph: Graph, keys: list[str | Sense]) -> None:
        self._resolver = Resolver.of_tables(*_resolving(graph, keys))
        bases = [Sense(word) for key in keys for word, _, _ in self._lemmas(key)]
        names, words = (pa.array(each, pa.string()) for each in mentioned([*keys, *bases]))
        wanted = pc.field("word").isin(words) | pc.field("key").isin(names)
        ids = graph.read("lemmas", ["synset"], wanted)["synset"].combine_chunks()
        lemmas = graph.read("lemmas", where=pc.field("synset").isin(ids))
        wanted = pc.field("id").isin(pa.concat_arrays([names, ids])) | pc.field("name").isin(names)
        is_synset = pc.field("kind") == "synset"
        synsets = graph.read("vertices", ["id", "name", "lemmas"], wanted & is_synset)
        self._finder = SynsetFinder(synsets, lambda: lemmas, graph.version)
        rows = synsets.to_pylist()
        self.names = {row["id"]: row["name"] for row in rows}
        self._ids = list(self.names)
        self._heads = {row["id"]: normalise(row["lemmas"][0]) for row in rows if row["lemmas"]}
        self._by_word = defaultdict(list)
        self._most: dict[str, int] = defaultdict(int)  # the greatest count of any of its words
        for lemma in lemmas.to_pylist():
            self._by_word[lemma["word"]].append(lemma)
            self._most[lemma["synset"]] = max(self._most[lemma["synset"]], lemma["count"])

    def _lemmas(self, key: str | Sense) -> list[Lemma]:
        """A word in any inflection. Of several bases, the wordnet's own exceptions come first."""
        written, pos, _ = key if isinstance(key, Sense) else Sense(key)
        return self._resolver.lemmas(written, pos or None)

    def meaning(self, key: str | Sense) -> _Meaning:
        """A word means the synsets named after it that are mostly its own, or else its first."""
        written, pos, number = key if isinstance(key, Sense) else Sense(key)
        word = next((word for word, _, _ in self._lemmas(key)), "")
        own = [
            lemma
            for lemma in self._by_word[word]
            if pos in ("", lemma["pos"]) and number in (None, lemma["rank"])
        ]
        if not own or isinstance(key, str):
            if (row := self._finder.only(written)) is not None:
                return _Meaning(_SENSE, [self._ids[row]])
            if not own:
                names_a_sense = number or dotted_sense(written) or offset_id(written)
                if names_a_sense or "%" in written[:-1] or self._resolver.lemmas(written):
                    raise InputError(f"{str(key)!r} is not in the wordnet; see `lisa lookup`.")
                return _Meaning(_WORD, [])  # a new word
        if number is not None:
            if len(own) > 1:
                raise InputError(f"{str(key)!r} needs a part of speech")
            return _Meaning(_SENSE, [own[0]["synset"]])
        # The policeman's synset is named bull.n.05, but it is `cop` that people use for it.
        mine = [
            lemma["synset"]
            for lemma in own
            if self._heads.get(lemma["synset"]) == word
            and lemma["count"] == self._most[lemma["synset"]]
        ]
        commonest = min(own, key=lambda lemma: (-lemma["count"], lemma["rank"]))
        inflected = any(inflection for _, _, inflection in self._lemmas(key))
        narrowness = _INFLECTED if inflected else _WORD_AND_POS if pos else _WORD
        return _Meaning(narrowness, mine or [commonest["synset"]], word)


def _resolving(graph: Graph, keys: list[str | Sense]) -> tuple[pa.Table, pa.Table]:
    """The lemmas that the keys could be forms of, since a graph may be huge; and the exceptions."""
    exceptions = graph.read("exceptions")
    listed = exception_map(exceptions)
    written = (key.word if isinstance(key, Sense) else key for key in keys)
    forms = {spelling for form in written for spelling in spellings(form)}
    forms |= {base for form in forms for base, _ in base_candidates(form, listed)}
    wanted = pc.field("word").isin(pa.array(forms, pa.string()))
    return graph.read("lemmas", ["word", "pos"], wanted), exceptions
