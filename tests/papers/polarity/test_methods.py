import math

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.papers.polarity.bags import Bags, BagVectorizer
from lisa_spark.papers.polarity.classes import NEGATIVE, NEUTRAL, POSITIVE, UNKNOWN
from lisa_spark.papers.polarity.descriptions import Words
from lisa_spark.papers.polarity.diffusion import Diffusion
from lisa_spark.papers.polarity.exchange import read_bags
from lisa_spark.papers.polarity.frontiers import batches
from lisa_spark.papers.polarity.job import make_method
from lisa_spark.papers.polarity.network import Network
from lisa_spark.papers.polarity.plus import _TrainingSet

LEARNED = ["cpp-naive", "cpp-sorted", "cpp-plus"]


def seeds_of(size, given):
    return np.array([given.get(row, UNKNOWN) for row in range(size)], np.int8)


def test_base_keeps_flips_and_votes(make_graph):
    triples = [
        (0, 3, "similar_to"),
        (3, 4, "antonym"),
        (5, 4, "hypernym"),
        *((voter, 6, "hyponym") for voter in (0, 1, 2)),
        *((voter, 7, "derivation") for voter in (0, 2)),
        (0, 8, "part_meronym"),
    ]
    base = make_method("base", Network.of(make_graph(9, triples)), None, None)
    result = base.label(seeds_of(9, {0: POSITIVE, 1: POSITIVE, 2: NEGATIVE}))
    assert result.classes[3:].tolist() == [POSITIVE, NEGATIVE, NEGATIVE, POSITIVE, NEUTRAL, UNKNOWN]
    assert result.confidence[3:] == pytest.approx([1, 1, 1, 2 / 3, 0, 0])


def test_sorted_takes_the_best_connected_first(make_graph):
    triples = [(0, 2, "a"), (0, 3, "a"), (1, 3, "a"), (2, 4, "a")]
    adjacency = Network.of(make_graph(6, triples)).adjacency(["a"])
    known = np.arange(6) < 2
    assert np.concatenate(batches(adjacency, known, best_first=False)).tolist() == [2, 3, 4]
    assert np.concatenate(batches(adjacency, known, best_first=True)).tolist() == [3, 2, 4]


def test_each_bag_is_a_tf_idf_vector_of_its_own():
    # In the first bag, synset 0 has 1 and 2, synset 1 has 2, and synset 3 has 0 and 1.
    rows = pa.table({"synset": [3, 0, 1], "members": [[0, 1], [1, 2], [2]]})
    seeds = seeds_of(4, {0: POSITIVE, 1: NEGATIVE, 2: POSITIVE})
    features = BagVectorizer(Bags.of(rows, 4, 1), seeds).transform(np.array([0, 3]), seeds)
    idf = np.array([1 + math.log(4 / 2), 1 + math.log(4 / 3)])  # in one seed of three, and in two
    rare, common = idf / math.hypot(*idf)
    # Columns: synset 1, synset 2, then negative, neutral, positive. No seed has synset 0.
    expected = [[rare, common, rare, 0, common], [1, 0, rare, 0, common]]
    assert features.toarray()[:, :5] == pytest.approx(np.array(expected))
    assert features.nnz == 7


@pytest.mark.parametrize("name", LEARNED)
def test_a_classifier_learns_which_relations_carry_polarity(world, name):
    seeds = world.seeds(120)
    result = make_method(name, world.network, world.bags, None).label(seeds)
    assert (result.classes[:294] == world.truth[:294])[120:].mean() > 0.95
    assert (result.classes[:120] == seeds[:120]).all()
    assert ((result.confidence[120:294] >= 1 / 3) & (result.confidence[120:294] < 1)).all()


def test_only_plus_labels_synsets_with_no_relations(world):
    naive, plus = (
        make_method(name, world.network, world.bags, None).label(world.seeds(120)).classes[294:]
        for name in ("cpp-naive", "cpp-plus")
    )
    assert naive.tolist() == [UNKNOWN] * 6
    assert plus.tolist() == [NEGATIVE, NEUTRAL, POSITIVE] * 2


def test_plus_follows_the_lexicon_where_nothing_else_tells(world):
    truth = np.random.default_rng(0).integers(3, size=300).astype(np.int8)
    seeds = np.where(np.arange(300) < 150, truth, UNKNOWN)
    plus = make_method("cpp-plus", world.network, world.bags, 0.6 * (truth[:, None] - 1.0))
    assert (plus.label(seeds).classes == truth)[150:].mean() > 0.95


def test_plus_retrains_on_its_surest_answers(world):
    features = world.bags.members[:30]
    training = _TrainingSet(features[:6], world.truth[:6])
    before = training.classifier().probabilities(features)
    training.adopt_surest(features[6:], np.full(24, POSITIVE), np.arange(24) / 24)
    gain = (training.classifier().probabilities(features) - before)[:, POSITIVE]
    assert set(np.argsort(gain)[-2:]) == {28, 29}  # as many as the class has seeds


def test_a_seed_does_not_hear_its_own_label(world):
    relations = (world.network.adjacency([name]) for name in ("likes", "opposes"))
    diffusion = Diffusion(*relations, Words.of(world.network.synsets))
    seeds, flipped = world.seeds(120), world.seeds(120)
    flipped[0] = POSITIVE
    one, other = diffusion.features(seeds), diffusion.features(flipped)
    # Row 10 lies in seed 0's part, so the two can differ only by the columns' common scale.
    assert one[0] / one[10] == pytest.approx(other[0] / other[10], rel=1e-4)
    assert one[0] / one[1] != pytest.approx(other[0] / other[1], rel=1e-4)


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.sampled_from(LEARNED), st.integers(1, 60), st.sets(st.integers(60, 299), min_size=1))
def test_skipping_what_is_not_wanted_changes_nothing(world, name, first, wanted):
    method, rows = make_method(name, world.network, world.bags, None), np.array(sorted(wanted))
    whole, part = method.label(world.seeds(first)), method.label(world.seeds(first), rows)
    assert part.classes[rows].tolist() == whole.classes[rows].tolist()
    assert part.confidence[rows] == pytest.approx(whole.confidence[rows])


@pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")
def test_plus_follows_a_long_chain_from_few_seeds(make_graph, spark):
    graph = make_graph(200, [(at, at + 1, "similar_to") for at in range(199)])
    network = Network.of(graph)
    plus = make_method("cpp-plus", network, read_bags(spark, graph.location, network), None)
    result = plus.label(seeds_of(200, {0: POSITIVE, 1: POSITIVE, 198: NEGATIVE, 199: NEGATIVE}))
    assert result.classes[:90].tolist() == [POSITIVE] * 90
    assert result.classes[110:].tolist() == [NEGATIVE] * 90
