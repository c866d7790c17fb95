"""Preparing a language's scorer."""

from lisa_spark.errors import InputError
from lisa_spark.graph.morphology import Inflector
from lisa_spark.lexicon.own_words import OwnWords
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.text.languages.codes import AUTO, LANGUAGES
from lisa_spark.text.own_terms import with_own_words
from lisa_spark.text.reading.senses import Lesk
from lisa_spark.text.scorer import Scorer
from lisa_spark.text.terms import english_terms

SENSE_CHOICES = ("average", "lesk")


def prepare(store: LexiconStore, senses: str, lang: str, own: OwnWords) -> Scorer:
    """`senses` matters only in English, whose glosses Lesk reads."""
    if senses not in SENSE_CHOICES:
        raise InputError(f"senses must be {' or '.join(SENSE_CHOICES)}, not {senses!r}.")
    if lang == ENGLISH:
        terms = english_terms(store)
        if own:
            terms = with_own_words(terms, own, Inflector(store.table("exceptions")))
        return Scorer(terms, Lesk(store, terms.vocabulary) if senses == "lesk" else None)
    if lang not in LANGUAGES:
        codes = ", ".join([ENGLISH, *LANGUAGES])
        raise InputError(f"Texts cannot be read in {lang!r}. Name one of {codes}, or {AUTO}.")
    # English starts sooner without these.
    from lisa_spark.text.languages.terms import foreign_terms
    from lisa_spark.text.languages.words import ForeignWords

    terms = foreign_terms(ForeignWords(store, lang), store.columns)
    return Scorer(with_own_words(terms, own, None) if own else terms)
