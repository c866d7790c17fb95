"""A user's own words in lookups. They reach the same forms as they do in a text."""

import numpy as np
import pyarrow as pa

from lisa_spark.graph.spelling import normalise
from lisa_spark.lexicon.own_words import YOURS, OwnWords, completed
from lisa_spark.text.reading.tokens import Tokenizer
from lisa_spark.text.terms import Terms


def with_own_scores(found: pa.Table, own: OwnWords, terms: Terms) -> pa.Table:
    """`found` is what the lexicon alone says of some words, and `terms` has the user's words."""
    assert terms.owner is not None
    words, columns = found["word"].to_pylist(), terms.vocabulary.columns
    spelled = [normalise(word or "") for word in words]
    tokens = Tokenizer(terms.vocabulary).read(spelled)
    first = tokens.first[: len(words) + 1]
    is_one_form = (np.diff(first) == 2) & (tokens.derivation[first[:-1]] == 0)
    forms = tokens.form[first[:-1]] * is_one_form
    scores = np.column_stack([found[name].to_numpy() for name in columns])
    before, entries = scores.copy(), list(own.scores.values())
    theirs = terms.owner[forms] >= 0
    for row in np.flatnonzero(theirs):
        given = entries[terms.owner[forms[row]]]
        kept = dict(zip(columns, np.nan_to_num(before[row]), strict=True))
        scores[row] = np.nan if given is None else list({**kept, **completed(given)}.values())
    if terms.shifts:
        moves = terms.shifts.of_words(forms)
        moved = (moves != 0) & ~(theirs & np.isnan(scores[:, 0]))
        scores[moved] = np.nan_to_num(scores[moved])
        scores[moved, 0] = (scores[moved, 0] + moves[moved]).clip(-1, 1)
        theirs |= moved
    changed = {
        name: pa.array(each, from_pandas=True) for name, each in zip(columns, scores.T, strict=True)
    }
    if "basis" in found.column_names:
        changed["basis"] = pa.array(
            np.where(theirs, YOURS, found["basis"].to_pylist()), pa.string()
        )
    return pa.table({name: changed.get(name, found[name]) for name in found.column_names})
