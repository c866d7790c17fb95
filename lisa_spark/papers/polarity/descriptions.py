"""What `cpp-plus` knows of a synset before any label: its words, and the lexicon's scores."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import OneHotEncoder, normalize

from lisa_spark.errors import InputError
from lisa_spark.lexicon.store import LexiconStore

# A word's first six letters stand for its stem, which needs no stemmer for each language.
_STEM = r"\b([^\W\d_]{2,6})[^\W\d_]*"
# How much each group of features counts beside the neighbours' words, which count 1.
OWN_WORDS, LEXICOGRAPHER_FILE, VALENCE, OTHER_SCORES = 0.7, 0.5, 4.0, 2.0


@dataclass(frozen=True)
class Words:
    """TF-IDF over one vocabulary, with a row for each synset."""

    gloss: csr_array
    lemmas: csr_array
    both: csr_array

    @classmethod
    def of(cls, synsets: pa.Table) -> "Words":
        size = len(synsets)
        glosses = synsets["gloss"].fill_null("").to_pylist()
        lemmas = pc.binary_join(synsets["lemmas"], " ").fill_null("").to_pylist()
        # The last text keeps the vocabulary from being empty in a graph with no words.
        vectorizer = CountVectorizer(token_pattern=_STEM, dtype=np.float32)
        counts = csr_array(vectorizer.fit_transform([*glosses, *lemmas, "synset"]))
        parts = (counts[:size], counts[size:-1], counts[:size] + counts[size:-1])
        tfidf = TfidfTransformer(sublinear_tf=True).fit(parts[-1])
        return cls(*(csr_array(tfidf.transform(part)) for part in parts))


def lexicon_scores(store: LexiconStore, synsets: pa.Table) -> np.ndarray:
    """A row for each synset: valence, then the other scores. No evidence is 0."""
    columns = ["valence", *(name for name in store.columns if name != "valence")]
    senses = store.table("senses", ["synset", *columns])
    rows = pc.index_in(synsets["id"], senses["synset"])
    if rows.null_count > len(rows) / 2:
        raise InputError(
            f"The lexicon at {store.location} has only {len(rows) - rows.null_count:,} of the "
            f"graph's {len(rows):,} synsets, so it is another wordnet's. Build a lexicon from "
            "this wordnet, or leave out --lexicon."
        )
    return np.column_stack([senses[name].take(rows).fill_null(0).to_numpy() for name in columns])


def describe(
    synsets: pa.Table, words: Words, alike: csr_array, scores: np.ndarray | None
) -> csr_array:
    """The features of every synset. `alike` joins those that tend to share a polarity."""
    mean_of_neighbours = normalize(alike, "l1")
    files = pc.coalesce(synsets["lexname"], synsets["pos"], "").to_numpy()
    groups = [
        OWN_WORDS * words.both,
        normalize(mean_of_neighbours @ words.both),
        LEXICOGRAPHER_FILE * OneHotEncoder().fit_transform(files[:, None]),
    ]
    if scores is not None:
        # Neutral lies between the other classes, so a linear model needs the distance from zero.
        valence = np.column_stack([scores[:, 0], abs(scores[:, 0])])
        dense = [VALENCE * valence, OTHER_SCORES * scores[:, 1:], mean_of_neighbours @ valence]
        groups.append(csr_array(np.hstack(dense)))
    return csr_array(hstack(groups, format="csr", dtype=np.float32))
