import random

import numpy as np
import pyarrow as pa
import pytest

from lisa_spark.build.workspace import Workspace
from lisa_spark.graph.export import write_graph
from lisa_spark.graph.model import EXCEPTIONS, LEMMAS, RELATIONS, SYNSETS, Hierarchy, Wordnet
from lisa_spark.papers.polarity.job import make_methods
from lisa_spark.papers.polarity.network import Network, Outline
from lisa_spark.papers.polarity.spreading import Run
from lisa_spark.storage.folders import Folder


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


@pytest.fixture(scope="session")
def network_of(spark):
    return lambda graph, block_size=None: Network(
        Workspace(spark, Folder.at(graph.location)), Outline.of(graph), block_size
    )


class World:
    """300 synsets in which `likes` keeps polarity, `opposes` flips it and `near` is noise.

    No rule knows these relations, so a method has to learn them. The last six synsets have no
    relations; only their glosses tell their polarity.
    """

    def __init__(self, make_graph, network_of):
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
        self.network = network_of(self.graph, 160)  # two blocks, of unlike size
        self.methods = make_methods(["cpp-naive", "cpp-plus"], self.network, None)

    def seeds(self, rows):
        return Run(np.array(rows), self.truth[rows].astype(np.int8))


@pytest.fixture(scope="session")
def world(make_graph, network_of):
    return World(make_graph, network_of)
