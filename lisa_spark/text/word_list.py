"""The flat list of words to join tokens on: inflected forms in, function words out."""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError, suggest
from lisa_spark.text.classes import mask

if TYPE_CHECKING:
    from lisa_spark.api import Lexicon

# Words of one or two letters are nearly all symbols and abbreviations: u, wa, IT.
_WORD = r"^(\pL[\pL' -]+\pL|go|ok)$"


def word_list(
    lexicon: "Lexicon", pos: str | None = None, phrases: bool = False, inflections: bool = True
) -> pa.Table:
    """A row for each form, in order: `word`, its base form `lemma`, and what a lookup gives it."""
    terms = lexicon.scorer().terms
    vocabulary = terms.vocabulary
    listed = terms.known & vocabulary.whole & mask("CONTENT ADVERB ASIDE")[terms.kinds]
    listed &= phrases | (vocabulary.forms.heads == 0)
    listed &= inflections | (vocabulary.base == np.arange(len(vocabulary)))
    ids = np.flatnonzero(listed)
    forms = pa.table(
        {"word": vocabulary.spellings(ids), "lemma": vocabulary.spellings(vocabulary.base[ids])}
    )
    forms = forms.filter(pc.match_substring_regex(forms["word"], _WORD)).sort_by("word")
    scores = lexicon.score_words(forms["word"], pos=pos).add_column(1, "lemma", forms["lemma"])
    return scores.filter(scores["valence"].is_valid())


def top_words(words: pa.Table, score: str, count: int) -> pa.Table:
    """The `count` rows that score highest, of those above 0."""
    scores = [field.name for field in words.schema if pa.types.is_floating(field.type)]
    if score not in scores:
        raise InputError(
            f"There is no score {score!r}. {suggest(score, scores)}There are: {', '.join(scores)}."
        )
    return words.filter(pc.field(score) > 0).sort_by([(score, "descending")])[:count]
