"""From scored senses to scored words: a row for each lemma and part of speech."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.sense_choice import POS_ORDER, Floats, frequency, sense_weights
from lisa_spark.settings import Senses


def word_schema(columns: Sequence[str]) -> pa.Schema:
    return pa.schema(
        [
            ("word", pa.string()),
            ("pos", pa.string()),
            *((column, pa.float64()) for column in columns),
            ("share", pa.float64()),
            ("frequency", pa.float64()),
            ("synsets", pa.list_(pa.string())),
            ("sense_shares", pa.list_(pa.float64())),
        ]
    )


def word_table(senses: pa.Table, columns: Sequence[str], settings: Senses) -> pa.Table:
    """`senses` has a row per lemma and synset, and every row of each word in it.

    Its columns are word, pos, synset, rank, count, `is_feeling`, `emphasis` and the scores.
    Where any of a word's senses has an `emphasis`, those stand in for the word's own weights.
    """
    senses = senses.append_column("order", pc.index_in(senses["pos"], pa.array(POS_ORDER)))
    senses = senses.sort_by([(key, "ascending") for key in ("word", "order", "rank", "synset")])
    new_word = _changes(senses["word"])
    new_entry = new_word | _changes(senses["pos"])
    word, entry, starts = new_word.cumsum() - 1, new_entry.cumsum() - 1, np.flatnonzero(new_entry)

    counted = frequency(np.asarray(senses["count"]), np.asarray(senses["rank"]))
    valence = np.asarray(senses["valence"])
    scored = ~np.isnan(valence)
    salient = counted * (1 + settings.salience * np.abs(np.nan_to_num(valence)))
    feeling = np.asarray(senses["is_feeling"])
    weights = sense_weights(settings.choice, word, salient, feeling)
    entry_weights = sense_weights(settings.choice, entry, salient, feeling)
    emphasis = np.asarray(senses["emphasis"])
    weights = np.where(np.bincount(word, emphasis)[word] > 0, emphasis, weights)
    entry_weights = np.where(np.bincount(entry, emphasis)[entry] > 0, emphasis, entry_weights)

    sense_shares = _shares(entry_weights * scored, entry)
    empty = np.bincount(entry, sense_shares) == 0
    scores = [
        pa.array(np.bincount(entry, sense_shares * np.nan_to_num(np.asarray(senses[name]))))
        for name in columns
    ]
    offsets = pa.array(np.append(starts, len(senses)), pa.int32())
    return pa.table(
        [
            senses["word"].take(starts),
            senses["pos"].take(starts),
            # A sum of shares can exceed 1 by a rounding error.
            *(pa.array(np.clip(score, -1, 1), mask=empty) for score in scores),
            np.bincount(entry, _shares(weights * scored, word)),
            np.bincount(entry, counted),
            pa.ListArray.from_arrays(offsets, senses["synset"].combine_chunks()),
            pa.ListArray.from_arrays(offsets, pa.array(sense_shares)),
        ],
        schema=word_schema(columns),
    )


def _changes(column: pa.ChunkedArray) -> np.ndarray:
    """True where a row differs from the one before it."""
    return np.append(True, np.asarray(pc.not_equal(column[1:], column[:-1]), dtype=bool))


def _shares(weights: Floats, group: np.ndarray) -> Floats:
    totals = np.bincount(group, weights)[group]
    return np.divide(weights, totals, out=np.zeros(len(weights)), where=totals > 0)
