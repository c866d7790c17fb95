"""The Spark side of a build: each stage's function, joined to its input and output tables."""

from contextlib import ExitStack
from pathlib import Path

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from lisa_spark.build import frames as tables
from lisa_spark.build.plan import Plan, Request
from lisa_spark.build.refinement import learned
from lisa_spark.build.refinement.embeddings import Encoder
from lisa_spark.build.refinement.gloss_model import GlossModel
from lisa_spark.build.refinement.gloss_vectors import gloss_vectors
from lisa_spark.build.refinement.models import vector_model
from lisa_spark.build.refinement.refine import final_scores, stage_frame
from lisa_spark.build.workspace import SCRATCH, Workspace
from lisa_spark.graph import dijkstra
from lisa_spark.graph.conductance import EDGE_COLUMNS, strongest, weigh_frame, weigh_table
from lisa_spark.graph.problem import REACH
from lisa_spark.runtime.progress import Progress
from lisa_spark.runtime.session import is_local
from lisa_spark.scores import grades_among

# A task holds its words whole, in Python.
_LEMMAS_PER_PARTITION = 300_000
_SCORES_PER_PARTITION = 8_000_000
_SEED_LABELS = ["synset", "origin"]


class Steps(ExitStack):
    """As a context manager, it unpersists its frames at the end."""

    def __init__(
        self, workspace: Workspace, request: Request, plan: Plan, progress: Progress
    ) -> None:
        super().__init__()
        self._workspace, self._plan, self._progress = workspace, plan, progress
        self._engine, self._settings = request.engine, request.settings
        self._grades = grades_among(plan.columns)
        workspace.copy_in(Path(plan.graph.location))
        if not is_local(workspace.spark):
            checkpoints = workspace.folder / SCRATCH / "checkpoints"
            workspace.spark.sparkContext.setCheckpointDir(str(checkpoints))
        vertices = workspace.read("vertices").where(F.col("kind") == "synset")
        self._synsets = vertices.withColumnRenamed("id", "synset").withColumnRenamed("index", "id")
        self._edges = weigh_frame(workspace.read("edges"), self._settings)
        self._seeds = workspace.share(plan.seeds, "seeds")
        flags = F.broadcast(self._seeds.select("id", F.lit(True).alias("seed")))
        self._flagged = self._synsets.join(flags, "id", "left").fillna({"seed": False})

    def propagate(self) -> tuple[DataFrame, int]:
        """The main channels of every reached synset, and the supersteps that it all took.

        Further categories are not refined, so they go straight to a table of their own.
        """
        propagated, supersteps = self._spread(self._plan.seeds, self._seeds, "main")
        if (seeds := self._plan.category_seeds) is not None:
            frame = self._workspace.share(seeds, "category_seeds")
            others, more = self._spread(seeds, frame, "categories")
            self._workspace.write(others.drop(REACH), "category_scores")
            supersteps += more
        return propagated, supersteps

    def read_glosses(self, model: GlossModel | None) -> dict[str, DataFrame]:
        if model is None:
            return {}
        predicted = learned.predict(self._synsets, model, self._grades)
        predicted = self._keep(predicted.repartition("id"))
        predicted.count()
        return {"gloss": predicted}

    def embed_glosses(self, encoder: Encoder) -> DataFrame:
        key = "-".join(self._plan.inputs[name][:16] for name in ("wordnet", "embedding_model"))
        vectors = gloss_vectors(self._workspace, self._synsets, encoder, key, self._progress)
        indexed = vectors.join(self._synsets.select("synset", "id"), "synset", "inner")
        return learned.predict(
            indexed, vector_model(self._plan, vectors, self._seeds), self._grades
        )

    def refine(self, propagated: DataFrame, predictions: dict[str, DataFrame]) -> None:
        settings = self._settings.refinement
        stages = stage_frame(self._flagged, propagated, predictions, settings)
        if settings.method == "learned":
            stages = learned.smooth(self._keep(stages), self._edges, settings)
        self._workspace.write(stages, "stages")

    def write_lexicon(self) -> dict[str, int]:
        """Write `senses`, `words` and `translated_words`, and count what they hold."""
        workspace, plan = self._workspace, self._plan
        stages = workspace.read("stages")
        others = None if plan.category_seeds is None else workspace.read("category_scores")
        scores = final_scores(stages, others, self._settings.refinement)
        senses = tables.sense_frame(self._flagged, scores, plan.columns)
        workspace.write(senses.sortWithinPartitions("pos", "synset"), "senses", "pos")
        senses, lemmas = workspace.read("senses"), workspace.read("lemmas")
        size = min(_LEMMAS_PER_PARTITION, _SCORES_PER_PARTITION // len(plan.columns))
        partitions = 1 + plan.graph.info["counts"]["lemmas"] // size

        def write_words(rows: DataFrame, name: str) -> None:
            words = tables.word_frame(rows, senses, plan.columns, self._settings.senses, partitions)
            workspace.write(words.sortWithinPartitions("pos", "word"), name, "pos")

        emphasis = workspace.share(plan.emphasis, f"{SCRATCH}/emphasis")
        write_words(tables.with_emphasis(lemmas, emphasis), "words")
        for language in plan.languages:
            rows = workspace.read("translations").where(F.col("lang") == language)
            write_words(tables.translated_lemmas(rows, lemmas), f"translated_words/lang={language}")
        workspace.clear_scratch()
        counts = senses.agg(F.count("*").alias("senses"), F.count("valence").alias("scored"))
        return counts.collect()[0].asDict()

    def _spread(self, table: pa.Table, frame: DataFrame, name: str) -> tuple[DataFrame, int]:
        """`table` and `frame` hold the same seeds."""
        flow, graph = self._settings.propagation, self._plan.graph
        if self._engine == "dijkstra":
            edges = weigh_table(graph.read("edges", EDGE_COLUMNS), self._settings)
            size = graph.info["counts"]["vertices"]
            result = dijkstra.propagate(size, edges, table.drop_columns(_SEED_LABELS), flow.floor)
            return self._workspace.share(result, f"{SCRATCH}/{name}"), 0
        from lisa_spark.build.propagation import pregel

        return pregel.propagate(
            self._synsets,
            self._edges,
            frame.drop(*_SEED_LABELS),
            flow.floor,
            flow.max_supersteps,
            strongest(self._settings),
            lambda number: self._progress.step(f"superstep {number}"),
        )

    def _keep(self, frame: DataFrame) -> DataFrame:
        self.callback(frame.persist().unpersist)
        return frame
