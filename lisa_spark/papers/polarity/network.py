"""The wordnet in a graph's tables: its outline on the driver, and its links on the executors."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from scipy.sparse import csr_array

from lisa_spark.build.workspace import Workspace
from lisa_spark.errors import InputError
from lisa_spark.graph.model import AFFECT_RELATIONS
from lisa_spark.graph.relations import INVERSES
from lisa_spark.graph.store import Graph
from lisa_spark.papers.polarity.blocks import Blocks

COVERAGE = 0.95
# A block's bags grow with the square of the mean degree. All of WordNet makes one block.
_LARGEST_BLOCK, _SMALLEST_BLOCK, _WALKS_PER_BLOCK = 2**17, 1000, 1_500_000


@dataclass(frozen=True)
class Outline:
    size: int  # its synsets, whose indexes come first
    relations: dict[str, int]  # the edges that the wordnet itself states, commonest first

    @classmethod
    def of(cls, graph: Graph) -> "Outline":
        counts = graph.info["relations"]
        # The export's inverses would count a relation twice. One with edges of its own stays.
        added = [back for name, back in INVERSES.items() if counts.get(name) == counts.get(back)]
        stated = {name: n for name, n in counts.items() if name not in (*AFFECT_RELATIONS, *added)}
        if not stated:
            raise InputError(
                f"{graph.location} has no relations between synsets to spread labels over. "
                "Export a wordnet with its relations."
            )
        categories = graph.info["report"]["affect"]["categories"]
        return cls(graph.info["counts"]["vertices"] - categories, stated)

    @property
    def edges(self) -> int:
        return sum(self.relations.values())

    def common_relations(self) -> list[str]:
        """The fewest relations that hold 95% of the edges, commonest first (section 4.2)."""
        covered = np.cumsum(list(self.relations.values()))
        return list(self.relations)[: np.searchsorted(covered, COVERAGE * self.edges) + 1]

    def block_size(self) -> int:
        fitting = _WALKS_PER_BLOCK * (self.size / self.edges) ** 2
        return int(np.clip(fitting, _SMALLEST_BLOCK, _LARGEST_BLOCK))


@dataclass(frozen=True)
class Links:
    """The edges of one block's synsets, each seen from that end."""

    own: np.ndarray  # the block's indexes
    near: np.ndarray  # those and their neighbours', ascending
    relations: list[str]
    # For each link: its places in `own` and `near`, and 2 x relation, plus 1 from the target.
    synset: np.ndarray
    neighbour: np.ndarray
    channel: np.ndarray

    @classmethod
    def of(cls, rows: pa.Table, own: np.ndarray, relations: list[str]) -> "Links":
        synset, neighbour, channel = (column.to_numpy() for column in rows.columns)
        near = np.union1d(own, neighbour)
        return cls(own, near, relations, synset - own[0], np.searchsorted(near, neighbour), channel)

    def adjacency(self, relations: Collection[str]) -> csr_array:
        """How many edges of these relations join each own synset to each near one."""
        wanted = np.isin(self.relations, list(relations))[self.channel // 2]
        ends = (self.synset[wanted], self.neighbour[wanted])
        return csr_array((np.ones(wanted.sum(), np.float32), ends), (len(self.own), len(self.near)))


class Network:
    def __init__(self, tables: Workspace, outline: Outline, block_size: int | None = None) -> None:
        self.tables, self.outline = tables, outline
        self._block_size = block_size or outline.block_size()

    def synsets(self) -> DataFrame:
        return self.tables.read("vertices").where(F.col("kind") == "synset")

    def by_block(self, synsets: DataFrame) -> Blocks:
        """A table for each block, with a row for each of its synsets."""
        blocks = Blocks.of(synsets, "index", self._block_size, self.outline.size)
        return blocks.map(lambda rows: rows.sort_by("index"))

    @cached_property
    def links(self) -> Blocks:
        size, step, relations = self.outline.size, self._block_size, list(self.outline.relations)
        rows = Blocks.of(links_of(self.tables.read("edges"), relations, size), "synset", step, size)

        def of(rows: pa.Table, block: int) -> Links:
            return Links.of(rows, np.arange(block * step, min(size, (block + 1) * step)), relations)

        return rows.map(of, rows.numbers()).kept()

    @cached_property
    def near(self) -> Blocks:
        """The routes by which each block hears of its `near` synsets."""
        return self.links.map(lambda links: links.near).routes()


def links_of(edges: DataFrame, relations: list[str], synsets: int) -> DataFrame:
    """`synset`, `neighbour` and `channel` for both ends of each edge between two synsets."""
    src, dst, names = F.col("src_index"), F.col("dst_index"), F.array(*map(F.lit, relations))
    # Spark 3.5's F.array_position takes no column as the value to find.
    channel = (2 * (F.call_function("array_position", names, F.col("relation")) - 1)).cast("int")
    ends = [
        F.struct(here.alias("synset"), there.alias("neighbour"), (channel + back).alias("channel"))
        for back, (here, there) in enumerate([(src, dst), (dst, src)])
    ]
    stated = F.col("relation").isin(relations) & (src != dst) & (F.greatest(src, dst) < synsets)
    return edges.where(stated).select(F.inline(F.array(*ends)))
