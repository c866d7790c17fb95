"""The terms of a language other than English."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from lisa_spark.lexicon.form_table import form_table
from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.text.languages.language import Language
from lisa_spark.text.languages.words import ForeignWords
from lisa_spark.text.reading.respellings import respellings
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.tables import Tables, read_tables
from lisa_spark.text.terms import Terms
from lisa_spark.text.toning import toned

Value = TypeVar("Value")


def foreign_terms(words: ForeignWords, columns: Sequence[str]) -> Terms:
    language = words.language
    vocabulary = Vocabulary.from_tables(
        language.code, columns, words.table, form_table(words.readings())
    )
    tables = read_tables(language.code, lambda verb: words.paradigms.forms(verb, "v"))
    tables = _with_emoji(_also_in_ascii(tables, language, vocabulary))
    short_codes = {code: emoji for code, emoji in respellings().items() if code.startswith(":")}
    small = [form for form in tables.grammar if form.isalpha()]
    vocabulary = vocabulary.with_forms([*tables.grammar, *tables.labels], short_codes, small)
    vocabulary = replace(vocabulary, inflect=words.paradigms.forms)
    terms = Terms.of_lexicon(vocabulary, _toned).with_tables(tables, np.zeros(0, int))
    return replace(terms, skipped_rules=frozenset(language.skipped_rules))


def _toned(scores: np.ndarray, noun_share: np.ndarray, columns: Sequence[str]) -> np.ndarray:
    """Bad words count in full. In English, the tables of labels see to that."""
    return np.where(scores[:, :1] < 0, scores, toned(scores, noun_share, columns))


def _also_in_ascii(tables: Tables, language: Language, vocabulary: Vocabulary) -> Tables:
    """Each entry also as it is typed without accents, unless that is a listed word."""
    taken = {*tables.grammar, *vocabulary.forms.words}

    def extended(entries: Mapping[str, Value]) -> dict[str, Value]:
        typed = {language.in_ascii(form): value for form, value in entries.items()}
        return {form: value for form, value in typed.items() if form not in taken} | {**entries}

    return tables._replace(grammar=extended(tables.grammar), labels=extended(tables.labels))


def _with_emoji(tables: Tables) -> Tables:
    """With English's emoji and emoticons, which are every language's."""
    english = read_tables(ENGLISH, lambda _: (), ["asides.tsv"])
    shared = {
        form: len(tables.scores) + row
        for form, row in english.labels.items()
        if not form.replace(" ", "").isalpha()
    }
    return tables._replace(
        scores=tables.scores + english.scores,
        labels=shared | tables.labels,
        asides=tables.asides | set(shared),
    )
