"""Choosing each word's sense from its neighbours, in place of the average over its senses."""

from __future__ import annotations

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.lesk import content_words, signature, simplified_lesk
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.text.entries import toned
from lisa_spark.text.means import ScoreTable
from lisa_spark.text.tables import Role
from lisa_spark.text.vocabulary import Vocabulary

WINDOW = 8  # tokens on each side, stop words aside, within the sentence
_MEMO_SIZE = 30_000


class Lesk:
    """Simplified Lesk over a batch of tokens. Words that the tables label keep their scores."""

    def __init__(self, store: LexiconStore, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        described = ["synset", "gloss", "examples", "lemmas"]
        senses = store.table("senses", [*described, "pos", *vocabulary.columns])
        senses = senses.filter(senses["valence"].is_valid())
        self._senses = senses.select(described).combine_chunks()
        # The vocabulary's terms, and then one for each sense
        self._first = len(vocabulary.synsets)
        self.synsets = pa.concat_arrays(
            [vocabulary.synsets, *senses["synset"].cast("string").chunks]
        )
        scores = vocabulary.table.scores(np.arange(0, 2 * self._first, 2))
        self.table = ScoreTable(np.concatenate([scores, toned(senses, vocabulary.columns)]))

        words = store.table("words", ["word", "share", "synsets", "sense_shares"])
        owners = pc.list_parent_indices(words["synsets"])
        uses = pa.table(
            {
                "word": words["word"].take(owners),
                "row": pc.index_in(pc.list_flatten(words["synsets"]), senses["synset"]),
                "share": pc.multiply(
                    words["share"].take(owners), pc.list_flatten(words["sense_shares"])
                ),
            }
        )
        uses = uses.drop_null().sort_by([("share", "descending")])
        by_word = uses.group_by("word", use_threads=False).aggregate([("row", "list")])
        # By term: the rows of its word's senses, commonest first
        found = pc.index_in(vocabulary.words, by_word["word"])
        found = pc.if_else(vocabulary.synsets.is_valid(), found, None)
        self._rows = by_word["row_list"].combine_chunks().take(found)
        self._memo: dict[int, tuple[list[int], list[frozenset[str]]]] = {}

    def choose(self, rows: np.ndarray, at: np.ndarray, roles: np.ndarray) -> np.ndarray:
        """The row in `table` of each term's sense. `at` are the terms' places among `roles`."""
        terms = rows >> 1
        words = [content_words([word]) for word in self._vocabulary.words.take(terms).to_pylist()]
        ends = np.flatnonzero(roles >= Role.END)
        after = ends.searchsorted(at)
        lefts = at.searchsorted(np.maximum(at - WINDOW, ends[after - 1])).tolist()
        rights = at.searchsorted(np.minimum(at + WINDOW + 1, ends[after])).tolist()
        chosen = []
        for term, own, left, right in zip(terms.tolist(), words, lefts, rights, strict=True):
            senses, signatures = self._candidates(term)
            if senses:
                context = frozenset().union(*words[left:right]) - own
                term = self._first + senses[simplified_lesk(signatures, context)]
            chosen.append(term)
        return 2 * np.array(chosen, np.intp)

    def _candidates(self, term: int) -> tuple[list[int], list[frozenset[str]]]:
        found = self._memo.get(term)
        if found is None:
            rows = self._rows[term].as_py() or []
            senses = self._senses.take(rows).to_pylist() if len(rows) > 1 else []
            signatures = [
                signature(
                    sense["gloss"] or "", sense["examples"] or (), sense["lemmas"], self._bases
                )
                for sense in senses
            ]
            if len(self._memo) >= _MEMO_SIZE:
                self._memo.clear()
            found = self._memo[term] = rows, signatures or [frozenset()]
        return found

    def _bases(self, form: str) -> list[str]:
        vocabulary = self._vocabulary
        term = vocabulary.rows[vocabulary.tokenizer.code_of(form)] >> 1
        return [vocabulary.words[term].as_py()] if term else []
