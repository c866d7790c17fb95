"""What each form of a vocabulary is in running text: its class, and its scores."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np
import pyarrow as pa

from lisa_spark.graph.morphology import Inflection, Inflector
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.text.classes import WordClass as C
from lisa_spark.text.classes import members
from lisa_spark.text.passage import GIVEN_ROWS, PLAIN
from lisa_spark.text.reading.english import english_vocabulary
from lisa_spark.text.reading.vocabulary import EDGE, HASH, LINK, MENTION, NUMBER, Pos, Vocabulary
from lisa_spark.text.shifts import Shifts
from lisa_spark.text.tables import Tables, read_tables
from lisa_spark.text.toning import label_scores, toned, unstated

POLAR = 0.12  # the least valence of a word that the rules call good or bad

# A part of speech's class when the word is plain, good and bad
_BY_VALENCE: dict[int, tuple[int, int, int]] = {
    C.UNKNOWN: (C.UNKNOWN, C.GOOD_ADJECTIVE, C.BAD_ADJECTIVE),  # slang and idioms
    C.NOUN: (C.NOUN, C.GOOD_NOUN, C.BAD_NOUN),
    C.VERB: (C.VERB, C.GOOD_VERB, C.BAD_VERB),
    C.ADJECTIVE: (C.ADJECTIVE, C.GOOD_ADJECTIVE, C.BAD_ADJECTIVE),
    C.ADVERB: (C.ADVERB, C.GOOD_ADJECTIVE, C.BAD_ADJECTIVE),
    C.COMPARATIVE: (C.COMPARATIVE, C.GOOD_COMPARATIVE, C.BAD_COMPARATIVE),
}
_CLASSES = np.array([_BY_VALENCE.get(kind, (kind,) * 3) for kind in range(len(C) + 1)], np.uint8)
_OF_POS = np.array([C.UNKNOWN if pos == Pos.NONE else C[pos.name] for pos in Pos], np.uint8)
_SUBSTANTIAL = members("CONTENT ADVERB FAIRLY")  # other grammar words have no scores


@dataclass(frozen=True)
class Terms:
    """A term is a form that has scores, be they all 0."""

    vocabulary: Vocabulary
    table: np.ndarray  # of scores, as they count in a text
    # By form id
    rows: np.ndarray  # of `table`; PLAIN for a form with no feeling
    kinds: np.ndarray  # its class in the grammar table, or else its part of speech
    classes: np.ndarray  # the same, with good and bad told apart
    known: np.ndarray  # it is a term
    labelled: np.ndarray  # its scores are not the lexicon's
    owner: np.ndarray | None = None  # which of the user's own words it is a form of, or -1
    shifts: Shifts | None = None
    skipped_rules: frozenset[str] = frozenset()  # those that do not hold in its language

    @classmethod
    def of_lexicon(cls, vocabulary: Vocabulary, tone: Callable[..., np.ndarray] = toned) -> Self:
        noun_share = np.zeros(len(vocabulary.table), np.float32)
        noun_share[vocabulary.row] = vocabulary.noun_share
        scores = tone(vocabulary.table, noun_share, vocabulary.columns)
        felt = scores.any(axis=1)
        table = np.concatenate([label_scores(GIVEN_ROWS, vocabulary.columns), scores[felt]])
        rows = np.where(felt, felt.cumsum() + (len(GIVEN_ROWS) - 1), PLAIN).take(vocabulary.row)
        kinds = _OF_POS.take(vocabulary.pos)
        kinds[vocabulary.inflection == Inflection.COMPARATIVE] = C.COMPARATIVE
        kinds[[NUMBER, MENTION, LINK, HASH, EDGE]] = C.NUMBER, C.ADDRESS, C.ADDRESS, C.HASH, C.EDGE
        classes = classes_of(kinds, table[:, 0].take(rows))
        return cls(
            vocabulary, table, rows, kinds, classes, vocabulary.scored, np.zeros(len(rows), bool)
        )

    def with_forms(self, forms: Iterable[str]) -> Self:
        """With further words and phrases, which have no scores yet."""
        vocabulary = self.vocabulary.with_forms(forms)
        added = (0, len(vocabulary) - len(self.rows))
        empty = {"rows": PLAIN, "kinds": C.UNKNOWN, "classes": C.UNKNOWN, "owner": -1}
        padded: dict[str, Any] = {
            name: np.pad(values, added, constant_values=empty.get(name, False))
            for name, values in vars(self).items()
            if isinstance(values, np.ndarray) and values.shape == self.rows.shape
        }
        return replace(self, vocabulary=vocabulary, **padded)

    def by_part_of_speech(self, ids: np.ndarray) -> Self:
        """Some forms leave their class in the grammar table."""
        return self.with_kinds(ids, _OF_POS[self.vocabulary.pos[ids]])

    def with_scores(self, ids: np.ndarray, scores: np.ndarray) -> Self:
        """With a row of `scores` for each of some forms. They count as they are, with no toning."""
        rows, known, labelled = self.rows.copy(), self.known.copy(), self.labelled.copy()
        rows[ids] = np.where(scores.any(axis=1), len(self.table) + np.arange(len(ids)), PLAIN)
        known[ids] = labelled[ids] = True
        table = np.concatenate([self.table, scores], dtype=np.float32)
        changed = replace(self, table=table, rows=rows, known=known, labelled=labelled)
        return changed.with_kinds(ids, self.kinds[ids])

    def without(self, ids: np.ndarray) -> Self:
        """Some forms are no longer terms."""
        rows, known = self.rows.copy(), self.known.copy()
        rows[ids], known[ids] = PLAIN, False
        return replace(self, rows=rows, known=known).with_kinds(ids, self.kinds[ids])

    def with_kinds(self, ids: np.ndarray, given: np.ndarray | int) -> Self:
        kinds, classes = self.kinds.copy(), self.classes.copy()
        kinds[ids] = given
        classes[ids] = classes_of(kinds[ids], self.table[self.rows[ids], 0])
        return replace(self, kinds=kinds, classes=classes)

    def with_tables(self, tables: Tables, protected: np.ndarray) -> Self:
        """With a language's tables applied. The `protected` forms keep the lexicon's scores."""
        ids_of, free = self.vocabulary.ids, np.ones(len(self.rows), bool)
        free[protected] = False
        grammar, kinds = ids_of(tables.grammar), np.array(list(tables.grammar.values()), np.uint8)
        small = grammar[~np.isin(kinds, list(_SUBSTANTIAL), kind="table")]
        ids, scores = self._labelled(tables)
        meant = free[ids] & ~np.isin(ids, small, kind="table")
        verbs = ids_of(tables.verbs)
        return (
            self.without(small[free[small]])
            .with_scores(ids[meant], scores[meant])
            .with_kinds(verbs[self.kinds[verbs] == C.UNKNOWN], C.VERB)
            .with_kinds(ids_of(tables.asides), C.ASIDE)
            .with_kinds(grammar, kinds)
        )

    def _labelled(self, tables: Tables) -> tuple[np.ndarray, np.ndarray]:
        """The labelled forms and their inflections, and the scores of each."""
        vocabulary = self.vocabulary
        label = np.full(len(vocabulary), -1, np.int32)
        label[vocabulary.ids(tables.labels)] = list(tables.labels.values())
        label = np.where(label >= 0, label, label.take(vocabulary.base))
        ids = np.flatnonzero(label >= 0)
        scores = label_scores(tables.scores, vocabulary.columns)[label[ids]]
        kept = (scores.any(axis=1) & vocabulary.scored[ids])[:, None] & unstated(vocabulary.columns)
        return ids, np.where(kept, self.table[self.rows[ids]], scores)


def english_terms(store: LexiconStore) -> Terms:
    inflector = Inflector(store.table("exceptions"))
    inflected = cache(lambda verb: [form for form, _ in inflector.forms(verb, "v")])

    def verb_forms(phrase: str) -> list[str]:
        verb, space, rest = phrase.partition(" ")
        return [form + space + rest for form in inflected(verb)]

    tables = read_tables(ENGLISH, verb_forms)
    small = [form for form, kind in tables.grammar.items() if kind not in _SUBSTANTIAL]
    is_plain = [not any(scores.values()) for scores in tables.scores]
    plain = [form for form, at in tables.labels.items() if is_plain[at]]
    listed = [*tables.grammar, *tables.labels]
    vocabulary = english_vocabulary(store, listed, tables.literal, small, plain)
    verbs = vocabulary.ids(tables.verbs)
    unplaced = vocabulary.pos[verbs] == Pos.NONE
    vocabulary.base[verbs[unplaced]] = vocabulary.ids(tables.verbs.values())[unplaced]
    seeded, _ = vocabulary.forms_of(_seeded_words(store))
    return Terms.of_lexicon(vocabulary).with_tables(tables, seeded)


def _seeded_words(store: LexiconStore) -> list[str]:
    """The words that have a sense among the user's seeds."""
    synsets = set(store.manifest.user_seeds)
    if not synsets:
        return []
    words: pa.Table = store.table("words", ["word", "synsets"])
    senses = zip(words["word"].to_pylist(), words["synsets"].to_pylist(), strict=True)
    return [word for word, own in senses if len(word) > 2 and not synsets.isdisjoint(own)]


def classes_of(kinds: np.ndarray, valence: np.ndarray) -> np.ndarray:
    side = (valence >= POLAR) + (valence <= -POLAR) * np.uint8(2)
    return _CLASSES.ravel().take(kinds.astype(np.uint16) * 3 + side)
