"""Gloss vectors for a build: from the cache, or computed on the executors and then cached."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
from pyspark import SparkFiles
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from lisa_spark.build.refinement.embeddings import Encoder, embed
from lisa_spark.build.workspace import SCRATCH, Workspace
from lisa_spark.runtime.progress import Progress
from lisa_spark.storage.downloads import cache_dir

_ROUNDS = 20  # one Spark job each, so that there is progress to report
_TABLE = f"{SCRATCH}/vectors"


def gloss_vectors(
    workspace: Workspace, synsets: DataFrame, encoder: Encoder, key: str, progress: Progress
) -> DataFrame:
    """`synset` and `vector`. `key` is a checksum of the model and the wordnet."""
    cache = cache_dir() / "vectors" / key
    if cache.exists():
        progress.note("The gloss vectors are in the cache.")
        (workspace.folder / _TABLE).upload(cache)
        return workspace.read(_TABLE)

    for file in encoder:
        workspace.spark.sparkContext.addFile(str(file))
    names = [file.name for file in encoder]

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        return embed(batches, Encoder(*(Path(SparkFiles.get(name)) for name in names)))

    for number in range(_ROUNDS):
        texts = synsets.where(F.col("id") % _ROUNDS == number).select("synset", "lemmas", "gloss")
        vectors = texts.mapInArrow(run, "synset string, vector array<float>")
        vectors.write.mode("append").parquet(str(workspace.folder / _TABLE))
        progress.step(f"{(number + 1) / _ROUNDS:.0%} of the glosses")
    (workspace.folder / _TABLE).download(cache)
    return workspace.read(_TABLE)
