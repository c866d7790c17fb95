"""Keeping other languages from being scored as English.

The tokens that the scorer has anyway clear most English texts. The identifier reads the rest.
"""

from collections.abc import Sequence
from importlib import resources

import numpy as np

from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.text.classes import mask
from lisa_spark.text.languages.identifier import Identifier
from lisa_spark.text.reading.tokens import Shape, Tokens
from lisa_spark.text.reading.vocabulary import EDGE, UNKNOWN
from lisa_spark.text.tables import rows_of
from lisa_spark.text.terms import Terms

PLAINLY = 5.0  # the log odds against English from which a text is not scored as English
# No one word gives as much, so that "Die!" is English.

# How much a token speaks against English. A text is cleared unless the sum is above 0.
_UNKNOWN_WORD, _UNKNOWN_NAME, _ENGLISH_WORD, _GRAMMAR_WORD = 3, 1, -1, -3
_NO_WORD = mask("NUMBER ADDRESS HASH SENTENCE_END COMMA QUOTE ASIDE")
_IS_GRAMMAR = ~mask("CONTENT ADVERB")


class Screen:
    def __init__(self, terms: Terms) -> None:
        self.identifier = Identifier()
        against = np.where(_IS_GRAMMAR, _GRAMMAR_WORD, _ENGLISH_WORD).astype(np.int8)
        self._against = against.take(terms.kinds)
        shared = resources.files("lisa_spark.text").joinpath("data").joinpath("shared_words.tsv")
        for (odds,), words in rows_of(shared):
            self._against[terms.vocabulary.ids(words)] = max(int(odds), 0)
        self._against[_NO_WORD.take(terms.kinds)] = 0
        self._against[UNKNOWN] = _UNKNOWN_WORD

    def foreign(self, texts: Sequence[str], tokens: Tokens) -> dict[int, str]:
        """The language of each text that is plainly not English, by the text's position."""
        against = self._against.take(tokens.form)
        against[tokens.hashtag] = 0
        if len(texts) == 1 and sum(against.data) <= 0:  # names could only lower the sum
            return {}
        is_name = (tokens.form == UNKNOWN) & (tokens.shape == Shape.CAPITALISED) & ~tokens.hashtag
        against[is_name] = _UNKNOWN_NAME
        sums = np.add.reduceat(against, tokens.first[:-1], dtype=int)
        doubtful = (sums > 0).nonzero()[0].tolist()
        if not doubtful:
            return {}
        codes = self.identifier.languages([texts[at] for at in doubtful], PLAINLY)
        return {at: code for at, code in zip(doubtful, codes, strict=True) if code != ENGLISH}


def unread(tokens: Tokens, texts: Sequence[int]) -> Tokens:
    """With every word of some texts unknown, so that they match nothing."""
    lengths = np.diff(tokens.first)
    chosen = np.zeros(len(lengths), bool)
    chosen[texts] = True
    hidden = chosen.repeat(lengths) & (tokens.form != EDGE)
    return tokens._replace(
        form=np.where(hidden, UNKNOWN, tokens.form), derivation=tokens.derivation * ~hidden
    )
