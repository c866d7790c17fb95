"""The one text scorer, behind `Lexicon.score_texts`, `with_affect` and `lisa score`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from lisa_spark.lexicon.columns import number_column, string_column
from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.text import aspects, means, parts, verdicts
from lisa_spark.text.judging import Judge, Judged
from lisa_spark.text.languages.screen import Screen, unread
from lisa_spark.text.matches import matches, matches_type
from lisa_spark.text.reading.batches import Texts, batches, checked
from lisa_spark.text.reading.senses import Lesk
from lisa_spark.text.reading.tokens import Tokenizer
from lisa_spark.text.terms import Terms

_AFTER_MATCHED = ("arousal", "dominance", "trust", "anticipation")
_MENTION = [
    ("row", pa.int64()),
    ("aspect", pa.string()),
    ("start", pa.int64()),
    ("end", pa.int64()),
]


class Scorer:
    """Picklable and thread-safe. It needs only NumPy and Arrow once it is made."""

    def __init__(self, terms: Terms, lesk: Lesk | None = None) -> None:
        self.terms, self.columns = terms, terms.vocabulary.columns
        self._tokenizer, self._judge = Tokenizer(terms.vocabulary), Judge(terms, lesk)
        self.language = terms.vocabulary.language
        self.languages = (self.language,)  # those that it scores
        self.screen = Screen(terms) if self.language == ENGLISH else None
        self._scale = means.Squashing(self.columns)
        self._top_emotion = verdicts.TopEmotion(self.columns)
        self._schemas = _schema(self.columns, False), _schema(self.columns, True)
        self._nulls = dict.fromkeys(self.schema().names) | {"matched": 0}

    def schema(self, terms: bool = False, by: str | None = None) -> pa.Schema:
        schema = self._schemas[bool(terms)]
        return schema if by is None else pa.schema([*parts.PLACE, *schema])

    def score(self, texts: Texts, terms: bool = False, by: str | None = None) -> pa.Table:
        """A row for each text, or for each of their sentences or paragraphs, in order."""
        if by is not None:
            return self._score_parts(texts, terms, by)
        schema, scored = self.schema(terms), []
        for batch in batches(texts):
            judged = self.judge(batch, spans=terms)
            columns = self._columns(*self.means(judged))
            columns["language"] = self._languages(judged)
            if terms:
                columns["terms"] = matches(self.terms, judged)
            scored.append(pa.record_batch([columns[name] for name in schema.names], schema=schema))
        return pa.Table.from_batches(scored, schema).combine_chunks()

    def score_one(self, text: str | None, terms: bool = False) -> dict[str, Any]:
        """The row that `score` gives, without the time that it takes to make a table."""
        if terms:
            return self.score([text], terms).to_pylist()[0]
        judged = self.judge(checked([text]))
        scores, (matched,) = self.means(judged)
        row = self._nulls.copy()
        if len(judged.tokens.form) > 1:
            row["language"] = judged.foreign.get(0, self.language)
        if matched:
            row.update(zip(self.columns, scores[0].tolist(), strict=True), matched=int(matched))
            row["sentiment"] = verdicts.SENTIMENTS[verdicts.sentiments(row["valence"])]
            (emotion,) = self._top_emotion(scores)
            row["top_emotion"] = self.columns[emotion] if emotion else None
        return row

    def score_aspects(self, texts: Texts, names: Iterable[str]) -> pa.Table:
        """A row for each mention of one of `names`, in order."""
        sought = aspects.Aspects(names, self.terms.vocabulary)
        schema, scored, done = self.aspects_schema(), [], 0
        for batch in batches(texts):
            mentions = sought.find(batch)
            rows, among = np.unique(mentions.text, return_inverse=True)
            if len(rows):
                judged = self.judge([batch[row] for row in rows.tolist()], spans=True)
                placed = mentions._replace(text=among)
                scores = self._scale(aspects.mention_means(judged, placed, self._judge.negation))
                matched = _count(judged.is_term, judged.tokens.first)[among]
                columns = self._columns(scores, matched) | {
                    "language": self._languages(judged).take(number_column(among)),
                    "row": number_column(mentions.text + done),
                    "aspect": string_column(sought.names).take(number_column(mentions.aspect)),
                    "start": number_column(mentions.start),
                    "end": number_column(mentions.end),
                }
                scored.append(pa.record_batch([columns[n] for n in schema.names], schema=schema))
            done += len(batch)
        return pa.Table.from_batches(scored, schema).combine_chunks()

    def aspects_schema(self) -> pa.Schema:
        return pa.schema([*_MENTION, *(f for f in self.schema() if f.name != "matched")])

    def judge(self, texts: list[str], spans: bool = False) -> Judged:
        """The texts' tokens, and what each counts for. In another language, nothing counts."""
        tokens = self._tokenizer.read(texts, spans)
        if self.screen and (foreign := self.screen.foreign(texts, tokens)):
            return self._judge.judge(unread(tokens, list(foreign)))._replace(foreign=foreign)
        return self._judge.judge(tokens)

    def _languages(self, judged: Judged) -> pa.Array:
        """Null for a text with no tokens."""
        lengths = np.diff(judged.tokens.first)
        codes = np.zeros(len(lengths), np.intp)
        codes[list(judged.foreign)] = 1 + np.arange(len(judged.foreign))
        names = string_column([self.language, *judged.foreign.values()])
        return names.take(number_column(codes, lengths == 1))

    def _score_parts(self, texts: Texts, terms: bool, by: str) -> pa.Table:
        parts.check_by(by)
        scored, done = [], 0
        for batch in batches(texts):
            found, places = parts.parts_of(batch, by)
            places[:, 0] += done
            scored += parts.placed(self.score(found, terms), places).to_batches()
            done += len(batch)
        return pa.Table.from_batches(scored, self.schema(terms, by)).combine_chunks()

    def means(self, judged: Judged) -> tuple[np.ndarray, np.ndarray]:
        """Each text's scores, and how many terms it has."""
        first = judged.tokens.first
        scores = self._scale(means.text_means(judged, first))
        if self.terms.shifts and judged.shifts is not None:
            scores[:, 0] = self.terms.shifts.valence(scores, judged.shifts, first)
        return scores, _count(judged.is_term, first)

    def _columns(self, scores: np.ndarray, matched: np.ndarray) -> dict[str, pa.Array]:
        unmatched, emotions = matched == 0, self._top_emotion(scores)
        sentiments = number_column(verdicts.sentiments(scores[:, 0]), unmatched)
        return {
            **{n: number_column(c, unmatched) for n, c in zip(self.columns, scores.T, strict=True)},
            "matched": number_column(matched),
            "sentiment": string_column(verdicts.SENTIMENTS).take(sentiments),
            "top_emotion": string_column(self.columns).take(number_column(emotions, emotions == 0)),
        }


def _count(chosen: np.ndarray, first: np.ndarray) -> np.ndarray:
    return np.add.reduceat(chosen, first[:-1], dtype=np.int64)


def _schema(columns: tuple[str, ...], terms: bool) -> pa.Schema:
    return pa.schema(
        [
            *((name, pa.float64()) for name in columns if name not in _AFTER_MATCHED),
            ("matched", pa.int64()),
            *([("terms", matches_type(columns))] if terms else []),
            *((name, pa.float64()) for name in columns if name in _AFTER_MATCHED),
            ("sentiment", pa.string()),
            ("top_emotion", pa.string()),
            ("language", pa.string()),
        ]
    )
