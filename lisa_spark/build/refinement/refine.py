"""From propagated channels to final scores, by the method that the settings name."""

from collections.abc import Iterator, Mapping

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from lisa_spark.build.refinement import learned
from lisa_spark.build.refinement.normalisation import normalise
from lisa_spark.graph.problem import REACH
from lisa_spark.scores import POLARITIES, POLES, channels_of, grades_among, signed_among
from lisa_spark.settings import Refinement


def stage_frame(
    synsets: DataFrame,
    propagated: DataFrame,
    predictions: Mapping[str, DataFrame],
    settings: Refinement,
) -> DataFrame:
    """A row per synset: `id`, `seed`, and a struct of its scores from each stage up to the blend.

    `predictions` are keyed by the name of their stage.
    """
    channels = propagated.columns[1:]
    signed = [
        (F.col(high) - F.col(low)).alias(name)
        for name, (high, low) in signed_among(channels).items()
    ]
    packed = propagated.select("id", F.struct(*signed, *channels).alias("propagated"))
    stages = synsets.select("id", "seed").join(packed, "id", "left")
    if settings.method != "learned":
        return stages
    grades = grades_among(propagated.columns)
    for name, predicted in predictions.items():
        stages = stages.join(predicted.select("id", F.struct(*grades).alias(name)), "id", "left")
    shares = {name: getattr(settings.shares, name) for name in ("propagated", *predictions)}
    return stages.withColumn("blended", learned.blend(shares, grades))


def final_scores(stages: DataFrame, others: DataFrame | None, settings: Refinement) -> DataFrame:
    """`id` and the scores, for the synsets that have any evidence.

    `others` holds further categories, as they were propagated.
    """
    if settings.method == "learned":
        scores = learned.calibrate(stages.select("smoothed.*").columns, settings)
        known = stages.where(F.col("smoothed").isNotNull())
        result = known.select("id", *(value.alias(name) for name, value in scores.items()))
    else:
        known = stages.where(F.col("propagated").isNotNull())
        poles = set(channels_of(POLES)) - set(POLARITIES)
        result = known.select("id", "propagated.*").drop(REACH, *poles)
    if others is not None:
        result = result.join(others, "id", "left").fillna(0.0)
    return _normalised(result) if settings.method == "paper" else result


def _normalised(scores: DataFrame) -> DataFrame:
    """The paper has no arousal or dominance, so those stay as they were propagated."""
    names = scores.columns
    categories = [name for name in names if name not in ("id", *POLES)]

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            normal = normalise({name: batch[name] for name in categories})
            yield pa.record_batch([normal.get(name, batch[name]) for name in names], names)

    return scores.mapInArrow(run, scores.schema)
