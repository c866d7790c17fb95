"""`lang="auto"`: each text goes to the scorer of its own language."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from lisa_spark.errors import check_listed
from lisa_spark.graph.spelling import words_in
from lisa_spark.lexicon.columns import number_column, numbers_of
from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.text.languages.codes import LANGUAGES
from lisa_spark.text.languages.screen import PLAINLY
from lisa_spark.text.reading.batches import Texts, batches, checked
from lisa_spark.text.scorer import Scorer

LIKELY = 2.0  # the log odds against English that are enough for a short text with a foreign word
_SHORT = 40  # characters


class MixedScorer:
    """It has the methods of a `Scorer`. Pickling it prepares every language."""

    def __init__(self, scorer_of: Callable[[str], Scorer]) -> None:
        self.english = english = scorer_of(ENGLISH)
        self.languages = (ENGLISH, *LANGUAGES)
        assert english.screen
        self._scorer_of, self._identifier = scorer_of, english.screen.identifier
        self.columns, self._english_words = english.columns, english.terms.vocabulary.forms.words
        self.schema, self.aspects_schema = english.schema, english.aspects_schema

    def __getstate__(self) -> dict[str, Any]:
        scorers = {code: self._scorer_of(code) for code in self.languages}
        return vars(self) | {"_scorer_of": scorers.__getitem__}

    def score(self, texts: Texts, *options: Any, **named: Any) -> pa.Table:
        return self._merged(texts, lambda scorer, own: scorer.score(own, *options, **named))

    def score_one(self, text: str | None, terms: bool = False) -> dict[str, Any]:
        (code,) = self._groups(checked([text]))
        return self._scorer_of(code).score_one(text, terms)

    def score_aspects(self, texts: Texts, names: Iterable[str]) -> pa.Table:
        check_listed(names, "aspect")
        listed = list(names)
        return self._merged(texts, lambda scorer, own: scorer.score_aspects(own, listed))

    def _groups(self, texts: list[str]) -> dict[str, list[int]]:
        """The texts' positions by language. English's scorer turns away those that we lack."""
        groups = defaultdict(list)
        odds = np.array([PLAINLY if self._may_be_english(text) else LIKELY for text in texts])
        for at, code in enumerate(self._identifier.languages(texts, odds)):
            groups[code if code in LANGUAGES else ENGLISH].append(at)
        return groups

    def _may_be_english(self, text: str) -> bool:
        """Whether a short text's words are all English ones too: "Die!", but not "Excelente"."""
        return len(text) > _SHORT or all(word in self._english_words for word in words_in(text))

    def _merged(self, texts: Texts, score: Callable[[Scorer, list[str]], pa.Table]) -> pa.Table:
        """The scorers' rows, in the order of the texts. A column `row` counts among all texts."""
        tables, rows, done = [score(self.english, [])], [np.zeros(0, np.int64)], 0
        for batch in batches(texts):
            for code, own in self._groups(batch).items():
                table = score(self._scorer_of(code), [batch[at] for at in own])
                among = numbers_of(table["row"]) if "row" in table.column_names else slice(None)
                tables.append(table)
                rows.append(np.array(own, np.int64)[among] + done)
            done += len(batch)
        merged, row = pa.concat_tables(tables), np.concatenate(rows)
        if "row" in merged.column_names:
            merged = merged.set_column(merged.column_names.index("row"), "row", number_column(row))
        return merged.take(number_column(row.argsort(kind="stable"))).combine_chunks()
