"""Choosing each word's sense from its neighbours, in place of the average over its senses."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import matrix_of
from lisa_spark.lexicon.lesk import content_words, signature, simplified_lesk
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.text.reading.vocabulary import Vocabulary

WINDOW = 8  # terms on each side, within the sentence
_MEMO_SIZE = 30_000


class Lesk:
    """Simplified Lesk over a batch of terms."""

    def __init__(self, store: LexiconStore, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        described = ["synset", "gloss", "examples", "lemmas"]
        senses = store.table("senses", [*described, "pos", *vocabulary.columns])
        senses = senses.filter(senses["valence"].is_valid())
        self._senses = senses.select(described).combine_chunks()
        self._scores = matrix_of(senses.select(vocabulary.columns)).astype(np.float32)
        self.is_noun = pc.equal(senses["pos"], "n").to_numpy()

        words = store.table("words", ["word", "share", "synsets", "sense_shares"])
        owners = pc.list_parent_indices(words["synsets"])
        shares = pc.multiply(words["share"].take(owners), pc.list_flatten(words["sense_shares"]))
        rows = pc.index_in(pc.list_flatten(words["synsets"]), senses["synset"])
        uses = pa.table({"word": words["word"].take(owners), "row": rows, "share": shares})
        uses = uses.drop_null().sort_by([("share", "descending")])
        by_word = uses.group_by("word", use_threads=False).aggregate([("row", "list")])
        # By entry: the rows of its word's senses, commonest first
        found = pc.index_in(vocabulary.entries.words, by_word["word"])
        self._rows = by_word["row_list"].combine_chunks().take(found)
        self._memo: dict[int, tuple[list[int], list[frozenset[str]]]] = {}

    def choose(self, forms: np.ndarray, sentences: np.ndarray) -> np.ndarray:
        """The row of each term's sense, or -1. `sentences` numbers each term's, in order."""
        words = [content_words([word]) for word in self._vocabulary.words(forms).to_pylist()]
        at = np.arange(len(forms))
        lefts = np.maximum(at - WINDOW, sentences.searchsorted(sentences)).tolist()
        rights = np.minimum(at + WINDOW + 1, sentences.searchsorted(sentences, "right")).tolist()
        entries = self._vocabulary.entry[forms].tolist()
        chosen = []
        for entry, own, left, right in zip(entries, words, lefts, rights, strict=True):
            senses, signatures = self._candidates(entry)
            context = frozenset().union(*words[left:right]) - own
            chosen.append(senses[simplified_lesk(signatures, context)] if senses else -1)
        return np.array(chosen, np.intp)

    def scores(self, rows: np.ndarray) -> np.ndarray:
        return self._scores[rows]

    def synsets(self, rows: np.ndarray) -> pa.Array:
        return self._senses["synset"].chunk(0).take(pa.array(rows, mask=rows < 0)).cast(pa.string())

    def _candidates(self, entry: int) -> tuple[list[int], list[frozenset[str]]]:
        found = self._memo.get(entry)
        if found is None:
            rows = (self._rows[entry].as_py() or []) if entry >= 0 else []
            senses = self._senses.take(rows).to_pylist() if len(rows) > 1 else []
            signatures = [
                signature(each["gloss"] or "", each["examples"] or (), each["lemmas"], self._bases)
                for each in senses
            ]
            if len(self._memo) >= _MEMO_SIZE:
                self._memo.clear()
            found = self._memo[entry] = rows, signatures or [frozenset()]
        return found

    def _bases(self, word: str) -> list[str]:
        vocabulary = self._vocabulary
        entry = vocabulary.entry[vocabulary.forms.words.get(word, 0)]
        return [vocabulary.entries.words[entry].as_py()] if entry >= 0 else []
