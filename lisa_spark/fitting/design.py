"""Texts as the matrix that `text.shifts` multiplies by a table of shifts."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lisa_spark.lexicon.forms import MOST_FORMS, UNKNOWN
from lisa_spark.text.reading.batches import batches
from lisa_spark.text.reading.tokens import Tokenizer
from lisa_spark.text.scorer import Scorer
from lisa_spark.text.shifts import features
from lisa_spark.text.terms import Terms

LEAST_TEXTS = 2  # that a word or pair must be in
_WORD = re.compile(r"(?<![\w'@/])[^\W\d_]{2,30}(?![\w'])")
_SAMPLED_CHARACTERS = 20_000_000  # in which to look for the field's own words


class Design(NamedTuple):
    terms: Terms
    scores: np.ndarray  # the lexicon's, a row for each text
    matrix: sparse.csr_array  # a column for each word and pair
    firsts: np.ndarray  # each column's forms. A single word has UNKNOWN first.
    lasts: np.ndarray
    texts: np.ndarray  # how many have it

    def entry(self, column: int) -> str:
        forms = filter(None, (int(self.firsts[column]), int(self.lasts[column])))
        return " ".join(map(self.terms.vocabulary.forms.spelling, forms))


def design(terms: Terms, texts: list[str]) -> Design:
    terms = terms.with_forms(_unknown_words(terms, texts))
    scorer, base = Scorer(terms), terms.vocabulary.base
    scores, keys, rows, factors, done = [], [], [], [], 0
    for batch in batches(texts):
        judged = scorer.judge(batch)
        first = judged.tokens.first
        found = features(judged.tokens.form, first, judged.passage.negated, base)
        row = np.arange(done, done + len(batch), dtype=np.int32).repeat(np.diff(first))
        for key, factor in ((found.words, found.word_factors), (found.pairs, found.pair_factors)):
            keys.append(key[factor != 0])
            rows.append(row[factor != 0])
            factors.append(factor[factor != 0].astype(np.float32))
        scores.append(scorer.means(judged)[0])
        done += len(batch)
    distinct, columns = np.unique(np.concatenate(keys), return_inverse=True)
    cells = np.concatenate(factors), (np.concatenate(rows), columns)
    matrix = sparse.csr_array(cells, (len(texts), len(distinct)))
    counts = np.bincount(matrix.indices, minlength=len(distinct))
    firsts, lasts = np.divmod(distinct, MOST_FORMS)
    # An entry is read back as its own base form.
    readable = (base[firsts] == firsts) & (base[lasts] == lasts)
    kept = np.flatnonzero((counts >= LEAST_TEXTS) & readable)
    return Design(
        terms, np.concatenate(scores), matrix[:, kept], firsts[kept], lasts[kept], counts[kept]
    )


def _unknown_words(terms: Terms, texts: list[str]) -> list[str]:
    step = 1 + sum(map(len, texts)) // _SAMPLED_CHARACTERS
    counts = Counter(word for text in texts[::step] for word in set(_WORD.findall(text.lower())))
    words = sorted(word for word, count in counts.items() if count >= LEAST_TEXTS)
    tokens = Tokenizer(terms.vocabulary).read(words)
    unknown = tokens.form[tokens.first[:-1]] == UNKNOWN
    return [word for word, new in zip(words, unknown.tolist(), strict=False) if new]
