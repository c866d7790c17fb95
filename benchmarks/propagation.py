"""Our Pregel beside textbook and frontier-only Pregel and SciPy: one graph, one result, one run.

python benchmarks/propagation.py [--conf-file paper] [--no-textbook]
"""

import operator
import tempfile
import time
from functools import reduce

import click
import pandas as pd
from graphframes import GraphFrame
from graphframes.lib import Pregel
from pyspark.sql import functions as F

from lisa_spark.build.plan import make_plan
from lisa_spark.build.propagation import pregel
from lisa_spark.build.workspace import Workspace
from lisa_spark.commands import options
from lisa_spark.graph import dijkstra
from lisa_spark.graph.conductance import EDGE_COLUMNS, strongest, weigh_table
from lisa_spark.graph.problem import REACH, crossing, threshold
from lisa_spark.runtime.session import jvm, spark_session
from lisa_spark.runtime.sql import sql_settings
from lisa_spark.settings import load_settings
from lisa_spark.storage.folders import Folder


def plain_pregel(vertices, edges, seeds, floor, supersteps, frontier):
    """The program as one would first write it. Without `frontier` it cannot tell when to stop."""
    channels = seeds.columns[1:]
    start = seeds.select("id", *(F.col(name).alias(f"{name}_0") for name in channels))
    program = GraphFrame(vertices.join(start, "id", "left"), edges).pregel.setMaxIter(supersteps)
    offers, improved = [], []
    for name in channels:
        arrived = Pregel.msg()[name]
        program.withVertexColumn(
            name, F.coalesce(F.col(f"{name}_0"), F.lit(0.0)), F.greatest(F.col(name), arrived)
        )
        flipped = Pregel.src(crossing(name)) if crossing(name) else F.lit(0.0)
        sent = F.when(Pregel.edge("flip"), flipped).otherwise(Pregel.src(name))
        sent *= Pregel.edge("weight")
        offers.append(F.when(sent >= threshold(floor), sent).alias(name))
        improved.append(arrived > F.col(name))
    program.sendMsgToDst(F.struct(*offers))
    program.aggMsgs(F.struct(*(F.max(Pregel.msg()[name]).alias(name) for name in channels)))
    if hasattr(program, "required_edge_columns"):
        program.required_edge_columns("weight", "flip")
    if frontier:
        program.setInitialActiveVertexExpression(F.col(f"{REACH}_0").isNotNull())
        program.setUpdateActiveVertexExpression(reduce(operator.or_, improved).eqNullSafe(True))
        program.setSkipMessagesFromNonActiveVertices(True).setStopIfAllNonActiveVertices(True)
    return program.run().where(F.col(REACH) > 0).select("id", *channels)


@click.command(help=__doc__)
@options.conf_file
@click.option("--textbook/--no-textbook", default=True, help="It takes minutes.")
@click.option("--repeats", default=5, show_default=True, help="The best time counts.")
def main(conf_file, textbook, repeats):
    settings = load_settings(conf_file, refinement={"method": "none"})
    plan, floor = make_plan(settings), settings.propagation.floor
    size = plan.graph.info["counts"]["vertices"]
    seed_table = plan.seeds.drop_columns(["synset", "origin"])
    edge_table = weigh_table(plan.graph.read("edges", EDGE_COLUMNS), settings)
    edge_table = dijkstra.without_edges_into(edge_table, seed_table["id"]).drop_columns("relation")

    start = time.perf_counter()
    expected = dijkstra.propagate(size, edge_table, seed_table, floor).to_pandas()
    seconds = {"SciPy's Dijkstra": time.perf_counter() - start}

    with (
        spark_session("benchmark", graphframes=True) as spark,
        tempfile.TemporaryDirectory() as tmp,
    ):
        workspace = Workspace(spark, Folder.at(tmp))
        spark.sparkContext.setCheckpointDir(f"{tmp}/checkpoints")
        vertices = spark.range(size).select(F.col("id").cast("int"))
        graph = vertices, workspace.share(edge_table, "edges"), workspace.share(seed_table, "seeds")
        tuned = {"spark.sql.shuffle.partitions": spark.sparkContext.defaultParallelism}

        def measure(name, run, sql):
            with sql_settings(spark, sql):
                start = time.perf_counter()
                result = run()
                result.count()
                seconds[name] = min(seconds.get(name, float("inf")), time.perf_counter() - start)
                found = result.toPandas().sort_values("id", ignore_index=True)
            pd.testing.assert_frame_equal(found, expected, rtol=0, atol=1e-9)
            spark.catalog.clearCache()
            del result
            jvm(spark).System.gc()  # so that no run pays for clearing up after another
            time.sleep(1)

        ours = (*graph, floor, 200, strongest(settings))
        with sql_settings(spark, tuned):  # this also warms the JVM, for all alike
            supersteps = pregel.propagate(*ours)[1]
        spark.catalog.clearCache()
        hops = supersteps + 1  # our first hop is no superstep; textbook Pregel gets just enough
        for _ in range(repeats):
            measure("Frontier-only Pregel", lambda: plain_pregel(*graph, floor, 200, True), tuned)
        for _ in range(repeats):
            measure("Our Pregel", lambda: pregel.propagate(*ours)[0], tuned)
        if textbook:
            measure("Textbook Pregel", lambda: plain_pregel(*graph, floor, hops, False), {})

    print(f"{len(edge_table):,} edges, {len(seed_table):,} seeds, {hops} hops")
    for name, taken in sorted(seconds.items(), key=lambda item: -item[1]):
        print(f"{name:22} {taken:7.2f} s {taken / seconds['Our Pregel']:7.2f}x ours")


if __name__ == "__main__":
    main()
