"""Between the driver and storage: the neighbourhoods come in, and the labels go out."""

import tempfile

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import SparkSession

from lisa_spark.build.workspace import Workspace
from lisa_spark.papers.polarity.bags import Bags
from lisa_spark.papers.polarity.classes import CLASSES, UNKNOWN, Labelling
from lisa_spark.papers.polarity.neighbourhoods import neighbourhoods
from lisa_spark.papers.polarity.network import Network
from lisa_spark.runtime.sql import sql_settings
from lisa_spark.storage.folders import Folder


def read_bags(spark: SparkSession, graph: str, network: Network) -> Bags:
    # The same folder that the driver read, whatever Hadoop's default file system is.
    folder = Workspace(spark, Folder.at(graph))
    relations = network.common_relations()
    context, key = spark.sparkContext, "spark.sql.shuffle.partitions"
    with sql_settings(spark, {key: context.getConf().get(key, str(context.defaultParallelism))}):
        frame = neighbourhoods(folder.read("edges"), relations, network.size)
        # What DataFrame.toArrow calls, which Spark 3.5 does not have.
        batches = frame._collect_as_arrow()  # type: ignore[operator]
    return Bags.of(pa.Table.from_batches(batches), network.size, len(relations))


def label_table(synsets: pa.Table, seeds: np.ndarray, labelling: Labelling) -> pa.Table:
    return pa.table(
        {
            "synset": synsets["id"],
            "name": synsets["name"],
            "label": pa.array(CLASSES).take(labelling.with_default()),
            "confidence": labelling.confidence,
            "seed": seeds != UNKNOWN,
            "pos": synsets["pos"],
        }
    )


def write_labels(table: pa.Table, folder: Folder) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pq.write_to_dataset(
            table, scratch, ["pos"], basename_template="part-{i}.parquet", use_threads=False
        )
        folder.copy_from(Folder.at(scratch))
