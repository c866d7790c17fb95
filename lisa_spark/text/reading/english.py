"""A lexicon's English vocabulary."""

from collections.abc import Iterable
from functools import partial

from lisa_spark.lexicon.form_table import english_forms
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import ENGLISH
from lisa_spark.text.reading.respellings import respellings
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.reading.words import CLITIC_WORDS


def english_vocabulary(
    store: LexiconStore,
    listed: Iterable[str] = (),
    literal: Iterable[str] = (),
    small: Iterable[str] = (),
    plain: Iterable[str] = (),
) -> Vocabulary:
    """The lexicon's forms and the `listed` ones. `Vocabulary.without_phrases` has the others."""
    words = partial(store.table, "words")
    vocabulary = Vocabulary.from_tables(ENGLISH, store.columns, words, english_forms(store))
    small, seeded = list(small), store.manifest.user_words
    vocabulary = vocabulary.without_phrases(literal, small, plain)
    others = {form: words for form, words in respellings().items() if form not in seeded}
    return vocabulary.with_forms(
        [*listed, *seeded, *CLITIC_WORDS], others, [w for w in small if w.isalpha()]
    )
