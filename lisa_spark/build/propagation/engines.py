"""One problem, which graph/problem.py states, given to the engine that the plan names."""

import uuid

import pyarrow as pa
from pyspark.sql import DataFrame

from lisa_spark.build.plan import Plan
from lisa_spark.build.workspace import SCRATCH, Workspace
from lisa_spark.graph import dijkstra
from lisa_spark.graph.conductance import read_conducting, strongest, weigh_table
from lisa_spark.runtime.progress import Progress


def propagate(
    plan: Plan,
    seeds: pa.Table,
    synsets: DataFrame,
    edges: DataFrame,
    tables: Workspace,
    progress: Progress,
) -> tuple[DataFrame, int]:
    """The seeds' channels for every synset that they reach, and the supersteps that it took."""
    flow, graph = plan.settings.propagation, plan.graph
    seeds, scratch = seeds.drop_columns(["synset", "origin"]), f"{SCRATCH}/{uuid.uuid4().hex}"
    if plan.engine == "dijkstra":
        weighted = weigh_table(read_conducting(graph, plan.settings), plan.settings)
        result = dijkstra.propagate(graph.info["counts"]["vertices"], weighted, seeds, flow.floor)
        return tables.share(result, scratch), 0

    from lisa_spark.build.propagation import pregel

    return pregel.propagate(
        synsets,
        edges,
        tables.share(seeds, scratch),
        flow.floor,
        flow.max_supersteps,
        strongest(plan.settings),
        lambda number: progress.step(f"from superstep {number}"),
        lambda frame: tables.at_the_end.callback(frame.unpersist),
    )
