from collections import Counter

import pytest
from chispa import assert_df_equality

from lisa_spark.errors import InputError
from lisa_spark.graph.model import Hierarchy
from lisa_spark.papers.polarity.neighbourhoods import check_size, links_of, second_level
from lisa_spark.papers.polarity.network import Network

EDGES = "src_index int, dst_index int, relation string"


def test_level_two_leaves_out_the_synset_and_level_one(spark):
    triangle = [(0, 1, "a"), (1, 2, "a"), (2, 0, "a")]
    edges = spark.createDataFrame([*triangle, (2, 3, "b"), (3, 3, "b"), (3, 4, "rare")], EDGES)
    expected = spark.createDataFrame(
        [(0, 3, 2), (1, 3, 2), (3, 0, 0), (3, 1, 1)], "synset int, neighbour int, channel long"
    )
    found = second_level(links_of(edges, ["a", "b"]))
    assert_df_equality(found, expected, ignore_row_order=True, ignore_nullable=True)


def test_a_hub_hands_on_few_neighbours(spark):
    edges = spark.createDataFrame([(leaf, 0, "a") for leaf in range(1, 201)], EDGES)
    rows = second_level(links_of(edges, ["a"]), hub_limit=5).collect()
    # The five that are handed on do not see themselves.
    assert Counter(Counter(row.synset for row in rows).values()) == {5: 195, 4: 5}


def test_bags_match_a_walk_in_plain_python(world):
    relations = world.network.common_relations()
    links = {synset: set() for synset in range(300)}
    for source, target, relation in zip(*world.network.edges.to_pydict().values(), strict=True):
        links[source].add((4 * relations.index(relation), target))
        links[target].add((4 * relations.index(relation) + 2, source))
    for synset, first in links.items():
        near = {neighbour for _, neighbour in first}
        onward = (link for via in near for link in links[via])
        second = {(bag + 1, far) for bag, far in onward if far != synset and far not in near}
        columns = world.bags.members[[synset]].indices
        found = set(zip(world.bags.bag[columns], world.bags.neighbour[columns], strict=True))
        assert found == first | second


def test_common_relations_pass_over_what_the_export_added(make_graph):
    counts = {"hypernym": 70, "pertainym": 25, "antonym": 5}
    triples = [(at, at + 1, name) for name, count in counts.items() for at in range(count)]
    affect = Hierarchy({"root": None, "joy": "root"}, [("joy", f"{at:08d}-n") for at in range(80)])
    network = Network.of(make_graph(80, triples, hierarchy=affect))
    assert (network.size, len(network.edges)) == (80, 100)
    assert network.common_relations() == ["hypernym", "pertainym"]


def test_a_graph_too_large_or_with_no_relations_is_refused(make_graph):
    path = Network.of(make_graph(3, [(0, 1, "a"), (1, 2, "a")]))
    check_size(path, limit=10)  # 4 links, and 1 + 2 x 2 + 1 walks of two steps
    with pytest.raises(InputError, match="up to 10 neighbours"):
        check_size(path, limit=9)
    with pytest.raises(InputError, match="no relations"):
        Network.of(make_graph(3, []))
