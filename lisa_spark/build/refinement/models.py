"""Training the refinement's models on a build's seeds."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from lisa_spark.build.plan import Plan
from lisa_spark.build.refinement.embeddings import VectorModel
from lisa_spark.build.refinement.gloss_model import GlossModel
from lisa_spark.scores import grades_among
from lisa_spark.settings import Refinement


def gloss_model(plan: Plan, settings: Refinement) -> GlossModel | None:
    if settings.method != "learned":
        return None
    # `seed_table` keeps the vertices' order, so these rows line up with the seeds.
    is_seed = pc.field("index").isin(plan.seeds["id"])
    texts = plan.graph.read("vertices", list(GlossModel.columns), is_seed)
    return GlossModel(texts, _grades(plan.seeds), settings.ridge)


def vector_model(plan: Plan, vectors: DataFrame, seeds: DataFrame) -> VectorModel:
    """`seeds` are the plan's, as Spark has them."""
    of_seeds = vectors.join(F.broadcast(seeds.select("synset")), "synset", "left_semi")
    known: Any = of_seeds.toPandas()
    in_order = known.set_index("synset")["vector"][plan.seeds["synset"].to_pylist()]
    return VectorModel(np.stack(in_order).astype(np.float32), _grades(plan.seeds))


def _grades(seeds: pa.Table) -> np.ndarray:
    """What the models learn to predict: a row per seed, of valence and the emotions."""
    seeds = seeds.append_column("valence", pc.subtract(seeds["positive"], seeds["negative"]))
    return np.column_stack([seeds[grade] for grade in grades_among(seeds.column_names)])
