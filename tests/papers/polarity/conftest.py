import random

import numpy as np
import pyarrow as pa
import pytest

from lisa_spark.graph.export import write_graph
from lisa_spark.graph.model import EXCEPTIONS, LEMMAS, RELATIONS, SYNSETS, Hierarchy, Wordnet
from lisa_spark.papers.polarity.classes import UNKNOWN
from lisa_spark.papers.polarity.exchange import read_bags
from lisa_spark.papers.polarity.network import Network


@pytest.fixture(scope="session")
def make_graph(tmp_path_factory):
    """A graph of nouns 0, 1, 2... from (source, target, relation) triples."""

    def make(size, triples, glosses=None, hierarchy=None):
        ids = [f"{at:08d}-n" for at in range(size)]
        synsets = [
            {"id": key, "pos": "n", "name": f"w{at}.n.01", "gloss": glosses and glosses[at]}
            for at, key in enumerate(ids)
        ]
        lemmas = [
            {"word": f"w{at}", "pos": "n", "synset": key, "rank": 1} for at, key in enumerate(ids)
        ]
        edges = [{"src": ids[a], "dst": ids[b], "relation": name} for a, b, name in triples]
        wordnet = Wordnet(
            "test",
            pa.Table.from_pylist(synsets, SYNSETS),
            pa.Table.from_pylist(edges, RELATIONS),
            pa.Table.from_pylist(lemmas, LEMMAS),
            EXCEPTIONS.empty_table(),
            both_ways=True,
        )
        folder = tmp_path_factory.mktemp("polarity") / "graph [1]"
        return write_graph(wordnet, hierarchy or Hierarchy({}, []), folder, {})

    return make


class World:
    """300 synsets in which `likes` keeps polarity, `opposes` flips it and `near` is noise.

    No rule knows these relations, so a method has to learn them. The last six synsets have no
    relations; only their glosses tell their polarity.
    """

    def __init__(self, make_graph, spark):
        chance = random.Random(0)
        self.truth = np.arange(300) % 3
        triples = set()
        for at in range(294):
            for relation, kind in [("likes", at % 3), ("opposes", 2 - at % 3)] * 2:
                triples.add((at, chance.randrange(kind, 294, 3), relation))
            triples.add((at, chance.randrange(294), "near"))
        words = ["dreadful", "wooden", "lovely"]
        glosses = [words[at % 3] if at >= 294 or at % 2 else "thing" for at in range(300)]
        self.graph = make_graph(300, sorted(triples), glosses)
        self.network = Network.of(self.graph)
        self.bags = read_bags(spark, self.graph.location, self.network)

    def seeds(self, first):
        return np.where(np.arange(300) < first, self.truth, UNKNOWN).astype(np.int8)


@pytest.fixture(scope="session")
def world(make_graph, spark):
    return World(make_graph, spark)
