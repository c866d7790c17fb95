"""From a batch's tokens to what each of them counts for, once the rules have acted."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lisa_spark.graph.derivation import derived_scores
from lisa_spark.text.classes import WordClass, mask
from lisa_spark.text.passage import PLAIN, Passage
from lisa_spark.text.reading.senses import Lesk
from lisa_spark.text.reading.tokens import Tokens
from lisa_spark.text.rules import RULES
from lisa_spark.text.terms import Terms, classes_of
from lisa_spark.text.toning import Negation, toned

_IS_CONTENT = mask("CONTENT ADVERB ASIDE") & ~mask("ADDRESS")


class Judged(NamedTuple):
    tokens: Tokens
    passage: Passage
    felt: np.ndarray  # the positions of the tokens that have any feeling
    scores: np.ndarray  # a row for each of those, after negation and degree
    is_term: np.ndarray  # by token
    is_content: np.ndarray  # it is a word of substance, known or not
    chosen: tuple[np.ndarray, pa.Array] | None  # the tokens whose sense Lesk chose, and the senses
    shifts: np.ndarray | None  # by token: what a fitted lexicon adds to its text's valence
    foreign: Mapping[int, str] = {}  # the texts left unread, and the language of each


class Judge:
    def __init__(self, terms: Terms, lesk: Lesk | None = None) -> None:
        self.terms, self._lesk = terms, lesk
        self._rules = [each for each in RULES if each[1].__name__ not in terms.skipped_rules]
        self.negation = Negation(terms.vocabulary.columns)

    def judge(self, tokens: Tokens) -> Judged:
        terms, table = self.terms, self.terms.table
        classes, rows = terms.classes.take(tokens.form), terms.rows.take(tokens.form)
        own, chosen = None, None
        if self._lesk or np.count_nonzero(tokens.derivation):
            at, own, chosen = self._in_context(tokens, classes)
            rows[at] = np.where(own.any(axis=1), len(table) + np.arange(len(at)), PLAIN)
            kinds = np.where(
                tokens.derivation[at], WordClass.ADJECTIVE, terms.kinds[tokens.form[at]]
            )
            classes[at] = classes_of(kinds, own[:, 0])

        passage = Passage(classes.tobytes(), tokens.shape.tobytes(), rows).apply(self._rules)

        felt = rows.nonzero()[0]
        rows = rows[felt]
        scores = table.take(rows, axis=0, mode="clip")
        if own is not None:
            scores[rows >= len(table)] = own[rows[rows >= len(table)] - len(table)]
        if len(negated := passage.negated[felt].nonzero()[0]):
            scores[negated] = self.negation(scores[negated])
        is_term = terms.known.take(tokens.form)
        is_term[felt] = True
        is_content = _IS_CONTENT.take(classes)
        shifts = None
        if terms.shifts:
            shifts = terms.shifts.of_tokens(tokens.form, tokens.first, passage.negated)
            is_term |= shifts != 0
        scores = scores * passage.gain[felt, None]
        return Judged(tokens, passage, felt, scores, is_term, is_content, chosen, shifts)

    def _in_context(
        self, tokens: Tokens, classes: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, tuple[np.ndarray, pa.Array] | None]:
        """The tokens with scores of their own, and those scores: derived words, and senses."""
        terms, forms = self.terms, tokens.form
        at = tokens.derivation.nonzero()[0]
        scores = terms.table[terms.rows[forms[at]]]
        scores = derived_scores(scores, tokens.derivation[at], terms.vocabulary.columns)
        if not self._lesk:
            return at, scores, None
        words = terms.known[forms].nonzero()[0]
        sentences = mask("SENTENCE_END")[classes].cumsum()
        senses = self._lesk.choose(forms[words], sentences[words])
        free = (senses >= 0) & ~terms.labelled[forms[words]] & (tokens.derivation[words] == 0)
        words, senses = words[free], senses[free]
        of_senses = np.nan_to_num(self._lesk.scores(senses))
        of_senses = toned(of_senses, self._lesk.is_noun[senses], terms.vocabulary.columns)
        chosen = words, self._lesk.synsets(senses)
        return np.append(at, words), np.concatenate([scores, of_senses]), chosen
