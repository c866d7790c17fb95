"""Both engines against the paper's values and against a plain relaxation written here."""

import random

import numpy as np
import pyarrow as pa
import pytest
from chispa import assert_approx_df_equality

from lisa_spark.build.propagation import pregel
from lisa_spark.errors import ConvergenceError
from lisa_spark.graph import dijkstra
from lisa_spark.graph.closure import closure
from lisa_spark.graph.conductance import weigh_frame, weigh_table
from lisa_spark.settings import load_settings
from tests.build.propagation.paper_example import PARENTS

CHANNELS = ["reach", "positive", "negative", "weight"]  # `weight` is one of WNAH's categories


def table(rows, names):
    return pa.table(list(zip(*rows, strict=True)), names=names)


def frame(spark, arrow):
    return spark.createDataFrame(arrow.to_pandas())


def edge_table(rows):
    return table(rows, ["src", "dst", "weight", "flip"])


def run_pregel(spark, size, edges, seeds, floor, limit=100, **options):
    vertices = spark.range(size)
    return pregel.propagate(
        vertices, frame(spark, edges), frame(spark, seeds), floor, limit, **options
    )


def relax(edges, seeds, floor):
    """Repeat until nothing improves."""
    best = {vertex: list(values) for vertex, *values in seeds}
    fixed = set(best)
    changed = True
    while changed:
        changed = False
        for src, dst, weight, flip in edges:
            if src in best and dst not in fixed:
                reach, positive, negative, _emotion = sent = best[src]
                for i, value in enumerate([reach, negative, positive, 0] if flip else sent):
                    if (
                        value * weight >= max(floor, 1e-300)
                        and value * weight > best.get(dst, [0] * 4)[i]
                    ):
                        best.setdefault(dst, [0.0] * 4)[i] = value * weight
                        changed = True
    return table([(vertex, *best[vertex]) for vertex in sorted(best)], ["id", *CHANNELS])


def random_graph(seed, first=0, size=40):
    """Cycles, weight-1 cycles, parallel edges, loops, flips and islands."""
    rng = random.Random(seed)
    linked = range(first, first + size - 5)
    edges = [
        (*rng.choices(linked, k=2), rng.choice([1.0, 0.5, rng.random()]), rng.random() < 0.2)
        for _ in range(2 * size)
    ]
    ring = rng.sample(linked, 4)
    edges += [(a, b, 1.0, False) for a, b in zip(ring, [*ring[1:], ring[0]], strict=True)]
    edges += [(first + size - 1, first + size - 2, 1.0, False)]
    seeds = [
        (vertex, 1.0, *(rng.choice([0.0, 1.0, rng.random()]) for _ in range(3)))
        for vertex in rng.sample(linked, 4)
    ]
    return edges, seeds


@pytest.mark.parametrize("floor", [0.0, 0.125])
@pytest.mark.parametrize("seed", range(25))
def test_dijkstra_on_random_graphs(seed, floor):
    edges, seeds = random_graph(seed)
    found = dijkstra.propagate(40, edge_table(edges), table(seeds, ["id", *CHANNELS]), floor)
    for name, column in relax(edges, seeds, floor).to_pydict().items():
        assert found[name].to_pylist() == pytest.approx(column, abs=1e-12)


@pytest.mark.parametrize(("floor", "more_channels"), [(0.0, 0), (0.125, 0), (0.125, 40)])
def test_pregel_equals_dijkstra_on_random_graphs(spark, floor, more_channels):
    graphs = [random_graph(seed, first=40 * seed) for seed in range(25)]  # side by side, one run
    edges = edge_table([edge for each, _ in graphs for edge in each])
    seeds = table([seed for _, each in graphs for seed in each], ["id", *CHANNELS])
    for number, values in enumerate(np.random.default_rng(0).random((more_channels, len(seeds)))):
        seeds = seeds.append_column(f"category_{number}", [values])
    found, _ = run_pregel(spark, 1000, edges, seeds, floor)
    expected = frame(spark, dijkstra.propagate(1000, edges, seeds, floor))
    assert_approx_df_equality(
        found.withColumn("id", found.id.cast("int")).orderBy("id"),
        expected.withColumn("id", expected.id.cast("int")).orderBy("id"),
        1e-12,
        ignore_nullable=True,
    )


def chain(hops):
    edges = edge_table([(i, i + 1, 0.99, False) for i in range(hops)])
    return hops + 1, edges, table([(0, 1.0, 0.5)], ["id", "reach", "joy"])


def test_a_chain_of_60_hops_with_progress(spark):
    seen = []
    found, supersteps = run_pregel(spark, *chain(60), 0.0, on_burst=seen.append)
    assert dict(found.select("id", "joy").collect()) == pytest.approx(
        {i: 0.5 * 0.99**i for i in range(61)}
    )
    assert supersteps == 60
    assert seen == [1, 13, 25, 37, 49]


def test_running_out_of_supersteps_is_an_error(spark):
    with pytest.raises(ConvergenceError, match=r"after 2 supersteps.*max_supersteps"):
        run_pregel(spark, *chain(20), 0.0, limit=2)


@pytest.mark.parametrize("engine", ["pregel", "dijkstra"])
def test_the_papers_back_propagation(spark, engine):
    sympathy, compassion, commiseration, commiserate, compassionate, care, other = range(7)
    relations = table(
        [
            (sympathy, compassion, "hyponym", 2),
            (sympathy, commiseration, "hyponym", 2),
            (compassion, sympathy, "hypernym", 1),
            (commiseration, commiserate, "derivation", 1),
            (compassion, compassionate, "derivation", 1),
            (compassionate, care, "hyponym", 2),
            (care, other, "antonym", 1),
        ],
        ["src_index", "dst_index", "relation", "fanout"],
    )
    literal = load_settings("paper", propagation={"hop": 1})
    vector = closure(PARENTS)["sympathy"]
    names = ["id", "reach", "sympathy", "approval"]
    seeds = table([(sympathy, 1.0, vector["sympathy"], vector["approval"])], names)
    if engine == "pregel":
        edges = weigh_frame(frame(spark, relations), literal)
        rows = pregel.propagate(spark.range(7), edges, frame(spark, seeds), 0, 10)[0].collect()
    else:
        rows = dijkstra.propagate(7, weigh_table(relations, literal), seeds, 0).to_pylist()
    found = {row["id"]: row for row in rows}
    assert found[compassion]["sympathy"] == pytest.approx(1 / 2)
    assert found[commiserate]["sympathy"] == pytest.approx(1 / 2)
    assert found[care]["sympathy"] == pytest.approx(1 / 4)
    assert found[care]["approval"] == pytest.approx(1 / 12)
    assert other not in found
