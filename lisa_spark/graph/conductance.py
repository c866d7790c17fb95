"""Formula 3, generalised: how much of a sender's affect each edge carries."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.graph.store import Graph
from lisa_spark.settings import Settings

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

EDGE_COLUMNS = ["src_index", "dst_index", "relation", "fanout"]


def rules(settings: Settings) -> pa.Table:
    """A row for each relation that conducts."""
    flow = settings.propagation
    rows = [
        (name, weight * flow.hop, float(name in flow.divided), name in flow.flipping)
        for name, weight in settings.conductance.items()
        if weight * flow.hop > 0
    ]
    types = {"relation": "string", "base": "double", "exponent": "double", "flip": "bool"}
    return pa.Table.from_pylist(
        [dict(zip(types, row, strict=True)) for row in rows], pa.schema(types.items())
    )


def strongest(settings: Settings) -> float:
    """The most that any edge can weigh."""
    return max(rules(settings)["base"].to_pylist(), default=0.0)


def _weight(base: Any, fanout: Any, exponent: Any) -> Any:
    """Serves NumPy arrays and Spark columns alike."""
    return base / fanout**exponent


def read_conducting(graph: Graph, settings: Settings) -> pa.Table:
    """The columns that `weigh_table` needs, of only the edges that conduct."""
    conducts = pc.field("relation").isin(rules(settings)["relation"].combine_chunks())
    return graph.read("edges", EDGE_COLUMNS, conducts)


def weigh_table(edges: pa.Table, settings: Settings) -> pa.Table:
    """The conducting edges as `src`, `dst` (vertex indexes), `relation`, `weight` and `flip`."""
    table = rules(settings)
    edges = edges.filter(pc.is_in(edges["relation"], table["relation"]))
    rule = table.take(pc.index_in(edges["relation"], table["relation"]))
    parts = map(np.asarray, (rule["base"], edges["fanout"], rule["exponent"]))
    return pa.table(
        [edges["src_index"], edges["dst_index"], edges["relation"], _weight(*parts), rule["flip"]],
        ["src", "dst", "relation", "weight", "flip"],
    )


def weigh_frame(edges: "DataFrame", settings: Settings) -> "DataFrame":
    """`weigh_table` for a DataFrame, without `relation`."""
    from pyspark.sql import functions as F

    table = rules(settings).to_pylist()

    def lookup(column: str, kind: str) -> Any:
        pairs = [F.lit(value) for row in table for value in (row["relation"], row[column])]
        return F.create_map(*pairs).cast(f"map<string,{kind}>")[F.col("relation")]

    weight = _weight(lookup("base", "double"), F.col("fanout"), lookup("exponent", "double"))
    return edges.where(F.col("relation").isin([row["relation"] for row in table])).select(
        F.col("src_index").alias("src"),
        F.col("dst_index").alias("dst"),
        weight.alias("weight"),
        lookup("flip", "boolean").alias("flip"),
    )
