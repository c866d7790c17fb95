"""Gloss vectors for a build: from the cache, or computed on the executors and then cached."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import pyarrow as pa
from pyspark import SparkFiles
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from lisa_spark.build.refinement.encoders import Encoder, embed
from lisa_spark.build.workspace import SCRATCH, Workspace
from lisa_spark.graph.cache import cached
from lisa_spark.runtime.progress import Progress
from lisa_spark.storage.folders import Folder

_ROUNDS = 20  # one Spark job each, so that there is progress to report
_TABLE = f"{SCRATCH}/vectors"


def gloss_vectors(
    synsets: DataFrame,
    encoder: Encoder,
    inputs: Mapping[str, str],
    tables: Workspace,
    progress: Progress,
) -> DataFrame:
    """`id`, `synset` and `vector`. `inputs` has checksums of the model and the wordnet."""
    shared, names = tables.folder / _TABLE, [file.name for file in encoder.files]

    def run(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        files = tuple(Path(SparkFiles.get(name)) for name in names)
        return embed(batches, encoder._replace(files=files))

    def compute(cache: Path) -> None:
        for file in encoder.files:
            tables.spark.sparkContext.addFile(str(file))
        for number in range(_ROUNDS):
            texts = synsets.where(F.col("id") % _ROUNDS == number)
            vectors = texts.select("synset", "lemmas", "gloss").mapInArrow(
                run, "synset string, vector array<float>"
            )
            vectors.write.mode("append").parquet(shared.uri)
            progress.step(f"{(number + 1) / _ROUNDS:.0%} of the glosses")
        Folder.at(cache).copy_from(shared)

    key = "-".join(inputs[name][:16] for name in ("wordnet", "embedding_model"))
    cache = cached(key, compute, "vectors")
    if not shared.exists():
        progress.note("The gloss vectors are in the cache.")
        shared.copy_from(Folder.at(cache))
    return tables.read(_TABLE).join(synsets.select("synset", "id"), "synset", "inner")
