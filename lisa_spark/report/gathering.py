"""From batches of a user's texts to their summary."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from lisa_spark.lexicon.columns import string_column
from lisa_spark.report.summary import Summary
from lisa_spark.report.topics import commonest_things
from lisa_spark.text.languages.mixed import MixedScorer
from lisa_spark.text.parts import parts_of
from lisa_spark.text.reading.batches import batches
from lisa_spark.text.scorer import Scorer


@dataclass
class Gathering:
    scorer: Scorer | MixedScorer
    aspects: Sequence[str] | None = None  # until the first texts suggest some
    by: str | None = None

    def __post_init__(self) -> None:
        self.summary = Summary(self.scorer.columns, self.aspects or ())

    def add(self, column: Iterable[str | None], times: np.ndarray | None) -> None:
        """Without `times`, a text's place is its number. Empty texts are passed over."""
        texts = [text for batch in batches(column) for text in batch]
        if self.by:
            texts, places = parts_of(texts, self.by)
            rows = places[:, 0]
        else:
            rows = np.flatnonzero([bool(text.strip()) for text in texts])
            texts = [texts[row] for row in rows.tolist()]
        if not texts:
            return
        first = self.summary.totals["texts"] + 1
        places = first + np.arange(len(texts), dtype=float) if times is None else times[rows]
        scores = self.scorer.score(texts, terms=True)
        self.summary.add(string_column(texts), scores, places)
        unscored = scores["language"].filter(scores["valence"].is_null()).drop_null().to_pylist()
        self.summary.foreign += sum(code not in self.scorer.languages for code in unscored)
        if self.aspects is None:
            main = self.scorer.english if isinstance(self.scorer, MixedScorer) else self.scorer
            self.aspects = commonest_things(main, texts)
        if self.aspects:
            self.summary.add_aspects(self.scorer.score_aspects(texts, self.aspects))
