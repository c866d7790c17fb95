from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

from lisa_spark.errors import InputError
from lisa_spark.graph.model import Hierarchy
from lisa_spark.papers.polarity.bags import Bags, bags_of, handed_on
from lisa_spark.papers.polarity.network import Links, Outline


def test_bags_match_a_walk_in_plain_python(world):
    relations = world.network.outline.common_relations()
    links = {synset: set() for synset in range(300)}
    edges = world.graph.read("edges", ["src_index", "dst_index", "relation"]).to_pydict()
    for source, target, relation in zip(*edges.values(), strict=True):
        if source != target:
            links[source].add((4 * relations.index(relation), target))
            links[target].add((4 * relations.index(relation) + 2, source))
    blocks = bags_of(world.network)[0].rdd.collect()
    for synset, first in links.items():
        near = {neighbour for _, neighbour in first}
        onward = (link for via in near for link in links[via])
        second = {(bag + 1, far) for bag, far in onward if far != synset and far not in near}
        bags = blocks[synset // 160]
        members = bags.members[[synset % 160]]
        found = zip(members.indices // 300, bags.seen[members.data], strict=True)
        assert sorted(found) == sorted(first | second)


def test_a_hub_hands_on_few_neighbours():
    leaves, hub = np.arange(1, 201), np.zeros(200, int)
    ends = {"synset": [*leaves, *hub], "neighbour": [*hub, *leaves], "channel": [*hub, *hub + 1]}
    links = Links.of(pa.table(ends), np.arange(201), ["a"])
    members = Bags.of(links, handed_on(links, 1, 201, limit=5), 1, 201).members
    # Each leaf has the hub. The five that are handed on do not see themselves.
    assert Counter(np.diff(members.indptr)[1:]) == {6: 195, 5: 5}


def test_common_relations_pass_over_what_the_export_added(make_graph):
    counts = {"hypernym": 70, "pertainym": 25, "antonym": 5}
    triples = [(at, at + 1, name) for name, count in counts.items() for at in range(count)]
    affect = Hierarchy({"root": None, "joy": "root"}, [("joy", f"{at:08d}-n") for at in range(80)])
    outline = Outline.of(make_graph(80, triples, hierarchy=affect))
    assert (outline.size, outline.edges) == (80, 100)
    assert outline.common_relations() == ["hypernym", "pertainym"]


def test_a_graph_with_no_relations_is_refused(make_graph):
    with pytest.raises(InputError, match="no relations"):
        Outline.of(make_graph(3, []))
