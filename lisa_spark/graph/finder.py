"""Finding the synset that a user names: by id, name or sense key, or by word and sense number."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.graph.keys import Sense, check_release, dotted_sense, offset_id
from lisa_spark.graph.spelling import hyphenations, normalise

_ADJECTIVE_MARKER = re.compile(r"\((a|p|ip)\)")


class _Lemma(NamedTuple):
    pos: str
    number: int
    row: int
    key: str | None


def mentioned(keys: Iterable[str | Sense]) -> tuple[list[str], list[str]]:
    """The ids and names, and the words, whose rows a finder needs for these keys."""
    names, words = set(), set()
    for key in (each.word if isinstance(each, Sense) else each for each in keys):
        names |= {key, _plain(key), offset_id(key) or key}
        dotted = dotted_sense(key)
        words |= {*hyphenations(normalise(key)), normalise(key.partition("%")[0])}
        words |= {normalise(dotted.word)} if dotted else set()
    return sorted(names), sorted(words)


class SynsetFinder:
    """It answers with rows of `synsets`, which has `id` and `name`. Ids need no `lemmas`."""

    def __init__(self, synsets: pa.Table, lemmas: Callable[[], pa.Table], version: str) -> None:
        self._synsets, self._read_lemmas, self._version = synsets, lemmas, version
        self._ids = {key: row for row, key in enumerate(synsets["id"].to_pylist())}

    def find(self, key: str | Sense) -> set[int]:
        """The synsets that a key or a word may mean."""
        if isinstance(key, str):
            return self.named(key) or self.find(Sense(key))
        return {
            lemma.row
            for lemma in self._senses.get(normalise(key.word), [])
            if key.pos in ("", lemma.pos) and key.number in (None, lemma.number)
        }

    def only(self, key: str) -> int | None:
        """The one synset that an id, a name or a sense key means, if any."""
        rows = self.named(key)
        if len(rows) > 1:
            ids = " or ".join(sorted(self._synsets["id"][row].as_py() for row in rows))
            raise InputError(
                f"{key!r} could be {ids}, since NLTK's releases number satellites differently. "
                "Give synsets by id."
            )
        return min(rows, default=None)

    def named(self, key: str) -> set[int]:
        """The synsets that an id, a name or a sense key may mean."""
        key = key.strip()
        if key in self._ids:
            return {self._ids[key]}
        if offset := offset_id(key):
            check_release(key, self._version)
            if offset in self._ids:
                return {self._ids[offset]}
        if rows := self._names.get(_plain(key)):
            return rows
        if dotted := dotted_sense(key):
            word, pos, number = dotted
            satellites = self._satellites(word, number) if pos == "s" else None
            return satellites or self.find(Sense(word, pos.replace("s", "a"), number))
        return self._sense_keys.get(_plain(key), set()) if "%" in key else set()

    def _satellites(self, word: str, number: int | None) -> set[int]:
        """NLTK once numbered `glad.s.02` among a word's adjective senses, and now among these."""
        senses = sorted(self._senses.get(normalise(word), []))
        lemmas = enumerate((lemma for lemma in senses if "%5" in (lemma.key or "")), 1)
        rows = {lemma.row for among, lemma in lemmas if number in (among, lemma.number)}
        names = self._synsets["name"]
        headed = {row for row in rows if (names[row].as_py() or "").startswith(f"{word}.")}
        return headed or rows

    @cached_property
    def _names(self) -> dict[str, set[int]]:
        return _rows_by_name(enumerate(self._synsets["name"].to_pylist()))

    @cached_property
    def _sense_keys(self) -> dict[str, set[int]]:
        lemmas = (lemma for senses in self._senses.values() for lemma in senses)
        return _rows_by_name((lemma.row, lemma.key) for lemma in lemmas)

    @cached_property
    def _senses(self) -> dict[str, list[_Lemma]]:
        senses = defaultdict(list)
        lemmas = self._read_lemmas().select(["word", "pos", "rank", "synset", "key"])
        for word, pos, number, synset, key in zip(*lemmas.to_pydict().values(), strict=True):
            senses[word].append(_Lemma(pos, number, self._ids[synset], key))
        return senses


def _rows_by_name(named: Iterable[tuple[int, str | None]]) -> dict[str, set[int]]:
    rows = defaultdict(set)
    for row, name in named:
        if name:
            rows[_plain(name)].add(row)
    return rows


def _plain(name: str) -> str:
    """Some copies of WordNet leave a head adjective's `(a)` in its satellites' sense keys."""
    name = name.lower().replace(" ", "_")
    return _ADJECTIVE_MARKER.sub("", name) if "(" in name else name
