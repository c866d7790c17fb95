"""`Lexicon`: what Python programs use."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, overload

import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.lexicon.own_words import OwnWords
from lisa_spark.lexicon.senses import SenseIndex
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import ENGLISH, Strings, WordIndex
from lisa_spark.storage.locations import Location
from lisa_spark.text.languages.codes import AUTO, LANGUAGES

if TYPE_CHECKING:
    from lisa_spark.dataframes import Frame
    from lisa_spark.fitting.regression import FitReport
    from lisa_spark.text.languages.mixed import MixedScorer
    from lisa_spark.text.reading.batches import Texts
    from lisa_spark.text.scorer import Scorer


class Lexicon:
    """A built lexicon, held in memory. It can be pickled, and shared between threads."""

    def __init__(
        self, store: LexiconStore, own: OwnWords | None = None, fit_report: FitReport | None = None
    ) -> None:
        self.store, self.fit_report = store, fit_report
        self.own = OwnWords(store.manifest.own_words) if own is None else own
        self._words: dict[str, WordIndex] = {}
        self._scorers: dict[tuple[str, str], Scorer] = {}
        self._preparing = threading.RLock()  # or each thread would prepare its own copy

    @classmethod
    def open(cls, location: Location | None = None) -> Lexicon:
        """The lexicon in a folder, or at a URI such as s3a://bucket/lexicon.

        By default it is the one that LISA_LEXICON names, or else the bundled one.
        """
        return cls(LexiconStore.open(location))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.store, self.own, self.fit_report)

    def __repr__(self) -> str:
        return f"Lexicon.open({self.store.location!r})" + ".with_words(...)" * bool(self.own)

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the scores."""
        return self.store.columns

    @property
    def manifest(self) -> dict[str, Any]:
        """How the lexicon was built: inputs, settings and counts."""
        return self.store.manifest.as_dict()

    def score_words(self, words: Strings, lang: str = ENGLISH, pos: str | None = None) -> pa.Table:
        """`word`, its scores and their `basis`, a row per input, in order.

        Unknown words score null. `pos` keeps to one part of speech: n, v, a or r (adverb).
        """
        found = self._word_index(lang).score(words, pos)
        if not self.own:
            return found
        from lisa_spark.text.own_lookups import with_own_scores

        terms = self._scorer("average", lang if lang in LANGUAGES else ENGLISH).terms
        return with_own_scores(found, self.own, terms)

    def score_synsets(self, synsets: Strings) -> pa.Table:
        """Likewise for synsets, by id (`01148283-a`), name (`happy.a.01`) or sense key."""
        return self._sense_index.score(synsets)

    def score_texts(
        self,
        texts: Texts,
        terms: bool = False,
        senses: str = "average",
        by: str | None = None,
        lang: str = ENGLISH,
    ) -> pa.Table:
        """The scores of texts and `matched`, the number of terms found; a row per input.

        A text with no known term scores null. `terms` adds a column that lists the matches.
        `senses="lesk"` picks each word's sense from its neighbours instead of averaging.
        `by="sentence"` or `"paragraph"` gives a row for each, with its `row`, `start` and `end`.
        `lang` is the texts' language, or "auto" for each text's own. By default a text that is
        plainly not English scores null, and the column `language` says what it is.
        """
        return self.scorer(senses, lang).score(texts, terms, by)

    def score_text(
        self, text: str | None, terms: bool = False, senses: str = "average", lang: str = ENGLISH
    ) -> dict[str, Any]:
        """One text's row of `score_texts`."""
        return self.scorer(senses, lang).score_one(text, terms)

    def score_aspects(self, texts: Texts, aspects: Iterable[str], lang: str = ENGLISH) -> pa.Table:
        """How each of `aspects`, which are words or phrases, is spoken of; a row per mention.

        `row` is the text's position, and `start` and `end` are the mention's place in it.
        """
        return self.scorer(lang=lang).score_aspects(texts, aspects)

    def score_frame(
        self, frame: Frame, text: str = "text", *, prefix: str | None = None, **options: Any
    ) -> Frame:
        """A pandas, Polars or Arrow table with the scores of its column `text` added.

        Rows keep their order and index. `options` are those of `score_texts`. If the table has a
        column named like one of ours, all of ours start with `lisa_`, or with `prefix`.
        """
        from lisa_spark.dataframes import with_scores

        return with_scores(frame, text, lambda texts: self.score_texts(texts, **options), prefix)

    def with_words(self, words: Any) -> Lexicon:
        """A new Lexicon with your own words and phrases: a dict, a DataFrame or a table's path.

        A dict's values are a valence, a dict of scores, or None to ignore the word. A score that
        is not given is kept.
        """
        changed = Lexicon(self.store, self.own | OwnWords.read(words, self.columns))
        changed.scorer()  # which refuses an entry that no text could match
        return changed

    def fit(
        self,
        texts: Texts,
        ratings: Iterable[Any],
        scale: tuple[float, float] | None = None,
        lang: str = ENGLISH,
    ) -> Lexicon:
        """A new Lexicon whose valence is adapted to rated texts. Its `fit_report` says how well.

        `ratings` run from -1 to 1 or over `scale`, or are "positive", "neutral" and "negative".
        """
        from lisa_spark.fitting.regression import fit
        from lisa_spark.fitting.targets import rated_texts

        if lang == AUTO:
            raise InputError('A fit is for one language. Name it, as in lang="spa".')
        unfitted = Lexicon(self.store, OwnWords(self.own.scores)) if self.own.shifts else self
        shifts, report = fit(
            unfitted._scorer("average", lang).terms, *rated_texts(texts, ratings, scale)
        )
        return Lexicon(self.store, OwnWords(self.own.scores, shifts), report)

    def save_words(self, location: Location) -> None:
        """Write what `with_words` and `fit` added, as a table that `with_words` reads back."""
        from lisa_spark.storage.tabular.formats import Target
        from lisa_spark.storage.tabular.writer import Writer

        Writer(Target(str(location))).write([self.own.as_table()])

    @overload
    def scorer(self, senses: str = ...) -> Scorer: ...

    @overload
    def scorer(self, senses: str = ..., lang: str = ...) -> Scorer | MixedScorer: ...

    def scorer(self, senses: str = "average", lang: str = ENGLISH) -> Scorer | MixedScorer:
        """The text scorer. Each language's is prepared on first use."""
        if lang == AUTO:
            from lisa_spark.text.languages.mixed import MixedScorer

            return MixedScorer(partial(self._scorer, senses))
        return self._scorer(senses, lang)

    def senses(self, word: str, lang: str = ENGLISH) -> list[dict[str, Any]]:
        """A word's senses, each with its gloss, its scores and its `share` of the word's."""
        return self._sense_index.of_word(word, self._word_index(lang))

    def describe(self, word: str, lang: str = ENGLISH) -> dict[str, Any]:
        """A word's scores and its `senses`. A synset's id, name or key gives that sense alone."""
        scores = self.score_words([word], lang).to_pylist()[0]
        senses = self.senses(word, lang)
        if not senses and (sense := self._sense_index.describe(word)):
            senses = [sense | {"share": 1.0}]
            scores |= {name: sense[name] for name in self.columns}
        elif scores["basis"] is None:
            scores["similar"] = self._word_index(lang).similar(word)
        return scores | {"senses": senses}

    def _scorer(self, senses: str, lang: str) -> Scorer:
        if (senses, lang) not in self._scorers:
            from lisa_spark.text.languages.scorers import prepare  # lookups start sooner without

            with self._preparing:
                if (senses, lang) not in self._scorers:
                    self._scorers[senses, lang] = prepare(self.store, senses, lang, self.own)
        return self._scorers[senses, lang]

    def _word_index(self, lang: str) -> WordIndex:
        with self._preparing:
            if lang not in self._words:
                self._words[lang] = self._new_word_index(lang)
        return self._words[lang]

    def _new_word_index(self, lang: str) -> WordIndex:
        if lang in LANGUAGES:
            from lisa_spark.text.languages.words import ForeignWords

            return ForeignWords(self.store, lang)
        known = dict.fromkeys([ENGLISH, *LANGUAGES, *self.store.manifest.languages])
        if lang not in known:
            raise InputError(
                f"This lexicon has no words in {lang!r}; its languages are {', '.join(known)}. "
                "Add one with `lisa build --translations FILE.tab`."
            )
        return WordIndex(self.store, lang)

    @cached_property
    def _sense_index(self) -> SenseIndex:
        return SenseIndex(self.store)
