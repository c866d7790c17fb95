"""The lexicon whose scores `cpp-plus` reads."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from lisa_spark.build.workspace import Workspace
from lisa_spark.errors import InputError
from lisa_spark.graph.store import Graph
from lisa_spark.lexicon.manifest import MANIFEST, Manifest
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.papers.polarity.blocks import frame_of
from lisa_spark.papers.polarity.network import Network
from lisa_spark.storage.folders import Folder

# A lexicon up to this size may be the bundled one, or lie on the driver's own disk.
_SENSES_SENT_BY_THE_DRIVER = 250_000


def lexicon_for(graph: str, usual: str) -> str | None:
    """`graph` if it is a lexicon's folder; or else `usual`, if that is one of the same wordnet."""
    if _manifest(graph):
        return graph
    ours, manifest = Graph(graph).info["inputs"].get("wordnet"), _manifest(usual)
    return usual if ours and manifest and ours == manifest.inputs.get("wordnet") else None


def lexicon_scores(location: str, network: Network) -> DataFrame:
    """`id`, and an array of `scores`: valence, then the others."""
    spark, manifest = network.tables.spark, _manifest(location)
    if manifest and manifest.counts["senses"] > _SENSES_SENT_BY_THE_DRIVER:
        senses, columns = Workspace(spark, Folder.at(location)).read("senses"), manifest.columns
    else:
        store = LexiconStore.open(location)
        table = store.table("senses", ["synset", *(columns := list(store.columns))])
        senses = frame_of(spark, spark.sparkContext.parallelize([table], 1), table.schema)
    ordered = (senses[name] for name in sorted(columns, key=lambda name: name != "valence"))
    scores = senses.select(F.col("synset").alias("id"), F.array(*ordered).alias("scores"))
    known, size = network.synsets().join(scores, "id", "left_semi").count(), network.outline.size
    if known < size / 2:
        raise InputError(
            f"The lexicon at {location} has only {known:,} of the graph's {size:,} synsets, so it "
            "is another wordnet's. Build a lexicon from this wordnet, or leave out --lexicon."
        )
    return scores


def _manifest(location: str) -> Manifest | None:
    folder = Folder.at(location)
    if not (folder / MANIFEST).exists():
        return None
    return Manifest.parse(folder.read_bytes(MANIFEST), location)
