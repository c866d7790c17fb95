"""Training the refinement's models on a build's seeds."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from lisa_spark.build.refinement.embeddings import VectorModel
from lisa_spark.build.refinement.gloss_model import GlossModel
from lisa_spark.graph.store import Graph
from lisa_spark.scores import grades_among, signed_among


def gloss_model(graph: Graph, seeds: pa.Table, ridge: float) -> GlossModel:
    # `seed_table` keeps the vertices' order, so these rows line up with the seeds.
    texts = graph.read("vertices", list(GlossModel.columns), pc.field("index").isin(seeds["id"]))
    return GlossModel(texts, _grades(seeds), ridge)


def vector_model(seeds: pa.Table, vectors: DataFrame, shared: DataFrame) -> VectorModel:
    """`shared` holds the seeds as Spark has them."""
    of_seeds = vectors.join(F.broadcast(shared.select("synset")), "synset", "left_semi")
    known: Any = of_seeds.toPandas()
    in_order = known.set_index("synset")["vector"][seeds["synset"].to_pylist()]
    return VectorModel(np.stack(in_order).astype(np.float32), _grades(seeds))


def _grades(seeds: pa.Table) -> np.ndarray:
    """What the models learn to predict: a row per seed, and a column per grade."""
    for name, (high, low) in signed_among(seeds.column_names).items():
        seeds = seeds.append_column(name, pc.subtract(seeds[high], seeds[low]))
    return np.column_stack([seeds[grade] for grade in grades_among(seeds.column_names)])
