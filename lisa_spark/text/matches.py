"""The `terms` column: what was matched in each text, and what it counted for."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.columns import number_column, string_column
from lisa_spark.text.judging import Judged
from lisa_spark.text.means import floors
from lisa_spark.text.terms import Terms


def matches_type(columns: Sequence[str]) -> pa.DataType:
    names = [(name, pa.string()) for name in ("term", "word", "synset")]
    scores = [(name, pa.float64()) for name in ("weight", *columns)]
    places = [("start", pa.int32()), ("end", pa.int32()), ("rules", pa.list_(pa.string()))]
    return pa.list_(pa.struct([*names, ("negated", pa.bool_()), *scores, *places]))


def matches(terms: Terms, judged: Judged) -> pa.Array:
    """A list for each text. The tokens must have been read with their spans."""
    tokens, passage, vocabulary = judged.tokens, judged.passage, terms.vocabulary
    assert tokens.start is not None and tokens.end is not None
    at = judged.is_term.nonzero()[0]
    forms = tokens.form[at]
    scores = np.zeros((len(at), len(vocabulary.columns)))
    scores[at.searchsorted(judged.felt)] = np.maximum(judged.scores, floors(vocabulary.columns))
    if judged.shifts is not None:
        scores[:, 0] += judged.shifts[at]
    fields = [
        vocabulary.spellings(forms),
        _words(terms, forms),
        _synsets(terms, judged, at),
        number_column(passage.negated[at].view(np.uint8)).cast(pa.bool_()),
        number_column(passage.weight[at].round(4)),
        *map(number_column, scores.T.round(4) + 0.0),  # adding zero turns -0.0 into 0.0
        number_column(tokens.start[at].astype(np.int32)),
        number_column(tokens.end[at].astype(np.int32)),
        _rules(terms, judged, at),
    ]
    kind = matches_type(vocabulary.columns)
    found = pa.StructArray.from_arrays(fields, fields=list(kind.value_type))
    return pa.ListArray.from_arrays(_offsets(at.searchsorted(tokens.first)), found, kind)


def _words(terms: Terms, forms: np.ndarray) -> pa.Array:
    """The base form: of the lexicon's entry that gave the scores, or else the likeliest."""
    vocabulary = terms.vocabulary
    own = number_column(np.arange(len(forms)), terms.labelled[forms])
    return pc.coalesce(
        vocabulary.words(forms).take(own), vocabulary.spellings(vocabulary.base[forms])
    )


def _synsets(terms: Terms, judged: Judged, at: np.ndarray) -> pa.Array:
    """Lesk's choice or the commonest sense; null where the scores are not the lexicon's."""
    forms = judged.tokens.form[at]
    own = number_column(np.arange(len(at)), terms.labelled[forms] | ~terms.known[forms])
    synsets = terms.vocabulary.synsets(forms).cast(pa.string()).take(own)
    if not judged.chosen:
        return synsets
    places, senses = judged.chosen
    sense = np.full(len(at), -1)
    sense[at.searchsorted(places)] = np.arange(len(places))
    return pc.coalesce(senses.take(number_column(sense, sense < 0)), synsets)


def _rules(terms: Terms, judged: Judged, at: np.ndarray) -> pa.Array:
    """The names of the rules that acted on each term, in turn. A plain word is left alone."""
    had_feeling = terms.rows[judged.tokens.form] > 0
    had_feeling[judged.felt] = True
    acts = [(name, tokens[had_feeling[tokens]]) for name, tokens in judged.passage.acts]
    if terms.owner is not None:
        acts.insert(0, ("your_word", at[terms.owner[judged.tokens.form[at]] >= 0]))
    if judged.shifts is not None:
        acts.append(("fitted", judged.shifts.nonzero()[0]))
    names = list(dict.fromkeys(name for name, _ in acts))
    pairs = [tokens * len(names) + names.index(name) for name, tokens in acts]
    tokens, rules = np.divmod(np.unique(np.concatenate([at[:0], *pairs])), max(len(names), 1))
    offsets = _offsets(np.append(tokens.searchsorted(at), len(tokens)))
    return pa.ListArray.from_arrays(offsets, string_column(names).take(number_column(rules)))


def _offsets(edges: np.ndarray) -> pa.Array:
    return number_column(edges.astype(np.int32))
