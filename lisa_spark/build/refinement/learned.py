"""The default refinement: blend in what glosses say, smooth over neighbours, calibrate.

Every step works on the signed scores and the emotions, and leaves the seeds as they are.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from lisa_spark.scores import OPPOSED, POLES
from lisa_spark.settings import Refinement


class Model(Protocol):
    columns: tuple[str, ...]  # those that `predict` reads

    def predict(self, synsets: pa.RecordBatch) -> NDArray[np.float64]: ...


def predict(synsets: DataFrame, model: Model, grades: Sequence[str]) -> DataFrame:
    """`id` and the model's `grades`, worked out on the executors, where it has an opinion."""

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            predicted = model.predict(batch)
            known = ~np.isnan(predicted[:, 0])
            yield pa.record_batch([batch["id"].filter(known), *predicted[known].T], ["id", *grades])

    schema = ", ".join(["id int", *(f"{grade} double" for grade in grades)])
    return synsets.select("id", *model.columns).mapInArrow(run, schema)


def blend(shares: dict[str, float], grades: Sequence[str]) -> Column:
    """The weighted sum of some struct columns. Null only where all of them are."""

    def mixed(grade: str) -> Column:
        parts = (F.coalesce(F.col(name)[grade], F.lit(0.0)) * part for name, part in shares.items())
        return F.when(F.col("seed"), F.col("propagated")[grade]).otherwise(sum(parts))

    known = F.greatest(F.lit(False), *(F.col(name).isNotNull() for name in shares))
    return F.when(known, F.struct(*(mixed(grade).alias(grade) for grade in grades)))


def smooth(stages: DataFrame, edges: DataFrame, settings: Refinement) -> DataFrame:
    """Add `smoothed`: the mean of a synset's `blended` scores and its neighbours' smoothed ones.

    A neighbour weighs what its edge conducts. An antonym gives the opposed scores negated, and 0
    for the rest.
    """
    grades = stages.select("blended.*").columns
    weight = F.col("weight")

    def offered(grade: str) -> Column:
        across = -1.0 if grade in OPPOSED else 0.0
        return F.col("smoothed")[grade] * weight * F.when(F.col("flip"), across).otherwise(1.0)

    def mean(grade: str) -> Column:
        own = settings.anchor * F.col("blended")[grade]
        return (own + F.col("heard")[grade]) / (settings.anchor + F.col("total"))

    settled = F.col("seed") | F.col("total").isNull() | F.col("blended").isNull()
    means = F.struct(*(mean(grade).alias(grade) for grade in grades))
    result = stages.withColumn("smoothed", F.col("blended"))
    for _ in range(settings.smoothing_rounds):
        senders = result.select(F.col("id").alias("src"), "smoothed").dropna(subset="smoothed")
        heard = (
            edges.join(senders, "src", "inner")
            .groupBy(F.col("dst").alias("id"))
            .agg(
                F.sum(weight).alias("total"),
                F.struct(*(F.sum(offered(grade)).alias(grade) for grade in grades)).alias("heard"),
            )
        )
        result = stages.join(heard, "id", "left").select(
            *stages.columns, F.when(settled, F.col("blended")).otherwise(means).alias("smoothed")
        )
    return result


def calibrate(grades: Sequence[str], settings: Refinement) -> dict[str, Column]:
    """Final scores. Averaging shrinks scores towards 0; the gain puts them on the seeds' scale."""

    def stretched(grade: str) -> Column:
        value = F.col("smoothed")[grade]
        return F.when(F.col("seed"), value).otherwise(F.tanh(value * settings.gain))

    def at_least_zero(value: Column) -> Column:
        return F.when(value <= 0, 0.0).otherwise(value)  # `greatest` would turn null into 0

    def final(grade: str) -> Column:
        return stretched(grade) if grade in POLES else at_least_zero(stretched(grade))

    valence = final("valence")
    return {
        "valence": valence,
        "positive": at_least_zero(valence),
        "negative": at_least_zero(-valence),
        **{grade: final(grade) for grade in grades if grade != "valence"},
    }
