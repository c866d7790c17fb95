"""Every synset's neighbours at two levels (section 4.2), found with joins in Spark.

Nothing here depends on a label, so one run serves every method, fold and frontier.
"""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from lisa_spark.errors import InputError
from lisa_spark.papers.polarity.network import Network

# The most neighbours that one synset hands on to level 2, for each relation and direction.
# Without it `city`'s 661 instances would each list all the others.
HUB_LIMIT = 20
MAX_MEMBERS = 50_000_000


def check_size(network: Network, limit: int = MAX_MEMBERS) -> None:
    """Refuse a graph whose bags the driver could not hold, before any join is run."""
    relations = network.common_relations()
    edges = network.edges.filter(pc.field("relation").isin(relations))
    handed_on = np.zeros(network.size)
    for end in ("src_index", "dst_index"):
        links = edges.group_by([end, "relation"]).aggregate([([], "count_all")])
        np.add.at(handed_on, links[end].to_numpy(), np.minimum(links["count_all"], HUB_LIMIT))
    neighbours = np.diff(network.adjacency(relations).indptr)
    if (members := 2 * len(edges) + int(neighbours @ handed_on)) > limit:
        raise InputError(
            f"This graph has up to {members:,} neighbours at two levels, and Spark's driver takes "
            f"{limit:,}. Use --method base, or a part of the wordnet."
        )


def links_of(edges: DataFrame, relations: Sequence[str]) -> DataFrame:
    """Each edge seen from both ends. `channel` is 2 x relation, plus 1 from the target's end."""
    names = F.array(*map(F.lit, relations))
    # Spark 3.5's F.array_position takes no column as the value to find.
    channel = 2 * (F.call_function("array_position", names, F.col("relation")) - 1)
    ends = F.array(
        _link("src_index", "dst_index", channel), _link("dst_index", "src_index", channel + 1)
    )
    kept = F.col("relation").isin(*relations) & (F.col("src_index") != F.col("dst_index"))
    return edges.where(kept).select(F.inline(ends))


def _link(synset: str, neighbour: str, channel: Column) -> Column:
    return F.struct(
        F.col(synset).alias("synset"), F.col(neighbour).alias("neighbour"), channel.alias("channel")
    )


def second_level(links: DataFrame, hub_limit: int = HUB_LIMIT) -> DataFrame:
    """The links of each synset's neighbours, except those to itself or to level 1."""
    # A hash, since the lowest indexes would all come from one corner of the wordnet.
    sample = Window.partitionBy("synset", "channel").orderBy(
        F.xxhash64("synset", "neighbour"), "neighbour"
    )
    onward = (
        links.withColumn("place", F.row_number().over(sample))
        .where(F.col("place") <= hub_limit)
        .select(F.col("synset").alias("via"), "neighbour", "channel")
    )
    first = links.select("synset", "neighbour").distinct()
    return (
        first.select("synset", F.col("neighbour").alias("via"))
        .join(F.broadcast(onward), "via", "inner")
        .where(F.col("neighbour") != F.col("synset"))
        .join(F.broadcast(first), ["synset", "neighbour"], "left_anti")
        .select("synset", "neighbour", "channel")
    )


def neighbourhoods(
    edges: DataFrame, relations: Sequence[str], synsets: int, hub_limit: int = HUB_LIMIT
) -> DataFrame:
    """For each linked synset, `members`: the set of bag x `synsets` + neighbour.

    Bags are numbered 2 x channel for level 1, and one more for level 2.
    """
    links = links_of(edges, relations)
    levels = links.withColumn("bag", 2 * F.col("channel")).unionByName(
        second_level(links, hub_limit).withColumn("bag", 2 * F.col("channel") + 1)
    )
    member = F.col("bag").cast("long") * synsets + F.col("neighbour")
    return levels.groupBy("synset").agg(F.sort_array(F.collect_set(member)).alias("members"))
