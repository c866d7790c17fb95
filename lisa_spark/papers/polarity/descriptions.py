"""What `cpp-plus` knows of a synset before any label: its words, and the lexicon's scores."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction import FeatureHasher
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from lisa_spark.papers.polarity.blocks import Blocks
from lisa_spark.papers.polarity.network import Links, Network
from lisa_spark.papers.polarity.rules import Voters

# A word's first six letters stand for its stem, which needs no stemmer for each language.
_STEM = r"\b([^\W\d_]{2,6})[^\W\d_]*"
_MOST_STEMS = 100_000  # WordNet has half as many.
_FILE_BUCKETS = 2**16
# How much each group of features counts beside the neighbours' words, which count 1.
OWN_WORDS, LEXICOGRAPHER_FILE, VALENCE, OTHER_SCORES = 0.7, 0.5, 4.0, 2.0


class Words(NamedTuple):
    """TF-IDF over the whole graph's vocabulary, with a row for each synset of a block."""

    gloss: csr_array
    lemmas: csr_array
    both: csr_array


class _Stems(NamedTuple):
    """Counts over one block's own vocabulary."""

    names: np.ndarray
    gloss: csr_array
    lemmas: csr_array

    @classmethod
    def of(cls, synsets: pa.Table) -> "_Stems":
        glosses = synsets["gloss"].fill_null("").to_pylist()
        lemmas = pc.binary_join(synsets["lemmas"], " ").fill_null("").to_pylist()
        # The last text keeps the vocabulary from being empty in a graph with no words.
        vectorizer = CountVectorizer(token_pattern=_STEM, dtype=np.float32)
        counts = csr_array(vectorizer.fit_transform([*glosses, *lemmas, "synset"]))
        names = vectorizer.get_feature_names_out().astype(str)
        return cls(names, counts[: len(synsets)], counts[len(synsets) : -1])

    def documents(self) -> Counter[str]:
        counts = np.bincount((self.gloss + self.lemmas).indices, minlength=len(self.names))
        return Counter(dict(zip(self.names.tolist(), counts.tolist(), strict=True)))

    def weighed(self, vocabulary: np.ndarray, idf: np.ndarray) -> Words:
        _, ours, theirs = np.intersect1d(self.names, vocabulary, return_indices=True)
        renumber = csr_array((idf[theirs], (ours, theirs)), (len(self.names), len(vocabulary)))
        parts = [self.gloss.copy(), self.lemmas.copy(), self.gloss + self.lemmas]
        for counts in parts:
            counts.data = 1 + np.log(counts.data)
        return Words(*(csr_array(normalize(counts @ renumber)) for counts in parts))


def describe(network: Network, scores: DataFrame | None) -> tuple[Blocks, Blocks]:
    """Each block's words, and its features. `scores` has `id` and an array with valence first."""
    frame = network.synsets().select("index", "id", "pos", "lexname", "gloss", "lemmas")
    if scores is not None:
        frame = frame.join(scores, "id", "left")
    synsets = network.by_block(frame).kept()
    width = 0 if scores is None else scores.select(F.size("scores")).head(1)[0][0]
    words = words_of(synsets, network.outline.size)
    own = synsets.map(lambda rows, its: hstack([its.both, _valence(rows, width)], "csr"), words)
    features = synsets.map(
        lambda rows, *others: _features(rows, width, *others),
        words,
        network.links,
        own.fetched(network.near),
    )
    return words, features.kept()


def words_of(synsets: Blocks, size: int) -> Blocks:
    stems = synsets.map(_Stems.of).kept()
    documents = stems.map(_Stems.documents).total(_commonest)
    vocabulary = np.array(sorted(documents))
    counts = np.array([documents[stem] for stem in vocabulary])
    idf = (1 + np.log((1 + size) / (1 + counts))).astype(np.float32)
    return stems.map(lambda each: each.weighed(vocabulary, idf)).kept()


def _commonest(one: Counter[str], other: Counter[str]) -> Counter[str]:
    one.update(other)
    return Counter(dict(sorted(one.items(), key=lambda item: (-item[1], item[0]))[:_MOST_STEMS]))


def _scores(synsets: pa.Table, width: int) -> np.ndarray:
    """No evidence is 0."""
    scores = np.zeros((len(synsets), width), np.float32)
    if width:
        given = pc.list_flatten(synsets["scores"]).fill_null(0).to_numpy()
        scores[synsets["scores"].is_valid().to_numpy()] = given.reshape(-1, width)
    return scores


def _valence(synsets: pa.Table, width: int) -> csr_array:
    """Neutral lies between the other classes, so a linear model needs the distance from zero."""
    valence = _scores(synsets, width)[:, :1]
    return csr_array(np.hstack([valence, abs(valence)]))


def _features(
    synsets: pa.Table, width: int, words: Words, links: Links, near: csr_array
) -> csr_array:
    """`near` has the words and then the valence of each near synset."""
    of_neighbours, stems = normalize(Voters.of(links).keeping, "l1") @ near, words.both.shape[1]
    files = pc.coalesce(synsets["lexname"], synsets["pos"], "").to_pylist()
    hasher = FeatureHasher(_FILE_BUCKETS, input_type="string", alternate_sign=False)
    groups = [
        OWN_WORDS * words.both,
        normalize(of_neighbours[:, :stems]),
        LEXICOGRAPHER_FILE * hasher.transform([name] for name in files),
        VALENCE * _valence(synsets, width),
        OTHER_SCORES * csr_array(_scores(synsets, width)[:, 1:]),
        of_neighbours[:, stems:],
    ]
    return csr_array(hstack(groups, format="csr", dtype=np.float32))
