"""The polarity job: read, cross-validate, propagate, write."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from lisa_spark.build.workspace import Workspace
from lisa_spark.graph.store import Graph
from lisa_spark.papers.polarity import validation
from lisa_spark.papers.polarity.bags import bags_of
from lisa_spark.papers.polarity.blocks import frame_of
from lisa_spark.papers.polarity.classes import CLASSES, NEUTRAL, UNKNOWN, with_default
from lisa_spark.papers.polarity.cpp import ClassifierPropagation
from lisa_spark.papers.polarity.labels import read_labels
from lisa_spark.papers.polarity.network import Network, Outline
from lisa_spark.papers.polarity.plus import RetrainedPropagation
from lisa_spark.papers.polarity.rules import SeedPropagation
from lisa_spark.papers.polarity.scores import lexicon_scores
from lisa_spark.papers.polarity.seeds import Seeds, check_usable, merge
from lisa_spark.papers.polarity.spreading import Labels, Method, Run, Spreading
from lisa_spark.runtime.progress import Progress
from lisa_spark.runtime.session import spark_session
from lisa_spark.runtime.sql import graph_settings, sql_settings
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.hadoop import qualified
from lisa_spark.storage.publish import Kind, listed_files, publish

# The underscore makes Parquet readers pass over it.
OUTPUT = Kind("polarity output", "_polarity.json")
_COLUMNS = pa.schema(
    dict.fromkeys(["synset", "name", "label"], pa.string())
    | {"confidence": pa.float64(), "seed": pa.bool_(), "pos": pa.string()}
)


@dataclass(frozen=True)
class PolarityOptions:
    graph: str
    labels: str
    methods: Sequence[str]  # the last is the one that labels the whole graph
    lexicon: str | None = None
    folds: int | None = None
    out: str | None = None
    master: str | None = None
    encoding: str | None = None  # of the labels


def run(options: PolarityOptions, progress: Progress) -> dict[str, Any]:
    """Do what is asked, and return what --json prints."""
    with progress.stage("Reading the labels"):
        outline, seeds = _read(options, progress)
    result: dict[str, Any] = {
        "labels": seeds.summary(),
        "relations": outline.common_relations(),
        "lexicon": options.lexicon,
    }
    with ExitStack() as stack:
        with progress.stage("Starting Spark"):
            short = outline.size <= outline.block_size()
            spark = stack.enter_context(spark_session("lisa polarity", options.master, short=short))
        stack.enter_context(sql_settings(spark, graph_settings(spark, outline.edges)))
        if options.out:  # entered now, so that a folder we may not replace is refused at once
            staging = stack.enter_context(publish(qualified(spark, options.out), OUTPUT))
        with progress.stage("Building features"):
            # The same folder that the driver read, whatever Hadoop's default file system is.
            network = Network(Workspace(spark, Folder.at(options.graph)), outline)
            methods = make_methods(options.methods, network, options.lexicon)
        if options.folds:
            with progress.stage("Cross-validating"):
                folds = validation.cross_validate(methods, seeds.run, options.folds, progress)
            result |= {"folds": options.folds, **validation.summarise(folds)}
        if options.out or not options.folds:
            with progress.stage("Propagating"):
                spreading = methods[options.methods[-1]].label([seeds.run])
            result["propagation"] = {
                "method": options.methods[-1],
                "synsets": outline.size,
                **_counts(spreading),
                "out": options.out,
            }
        if options.out:
            with progress.stage("Writing"):
                write_labels(network, spreading, seeds.run, staging)
                marker = {"format": OUTPUT.format, **result, "files": listed_files(staging)}
                staging.write_bytes(OUTPUT.marker, json.dumps(marker, indent=2).encode())
    return result


def make_methods(names: Sequence[str], network: Network, lexicon: str | None) -> dict[str, Method]:
    bags, routes = bags_of(network)  # Spark works them out only if a method asks.

    def make(name: str) -> Method:
        if name == "base":
            return SeedPropagation(network)
        if name == "cpp-plus":
            scores = lexicon_scores(lexicon, network) if lexicon else None
            return RetrainedPropagation(network, bags, routes, scores)
        return ClassifierPropagation(bags, routes, best_first=name == "cpp-sorted")

    return {name: make(name) for name in names}


def write_labels(network: Network, spreading: Spreading, seeds: Run, folder: Folder) -> None:
    def table(synsets: pa.Table, labels: Labels) -> pa.Table:
        names = pa.array(CLASSES).take(with_default(labels.classes[:, 0]))
        found = [names, labels.confidence[:, 0], np.isin(labels.own, seeds.rows)]
        return pa.table([synsets["id"], synsets["name"], *found, synsets["pos"]], schema=_COLUMNS)

    synsets = network.by_block(network.synsets().select("index", "id", "name", "pos"))
    frame = frame_of(network.tables.spark, synsets.map(table, spreading.labels).rdd, _COLUMNS)
    in_order = frame.sortWithinPartitions("pos", "synset")
    in_order.write.mode("append").partitionBy("pos").parquet(folder.uri)


def _counts(spreading: Spreading) -> dict[str, Any]:
    each = spreading.labels.map(lambda its: np.bincount(its.classes[:, 0], minlength=UNKNOWN + 1))
    *classes, unreached = each.total(np.add).tolist()
    classes[NEUTRAL] += unreached
    return {"classes": dict(zip(CLASSES, classes, strict=True)), "unreached": unreached}


def _read(options: PolarityOptions, progress: Progress) -> tuple[Outline, Seeds]:
    labels = read_labels(options.labels, options.encoding)
    graph = Graph(options.graph)
    outline, seeds = Outline.of(graph), merge(labels, graph)
    learned = any(name != "base" for name in options.methods)
    check_usable(seeds, options.labels, options.folds, learned)
    if seeds.unmatched:
        progress.note(f"{len(seeds.unmatched):,} of {seeds.rows:,} rows are not used:")
        for problem in seeds.problems():
            progress.note(f"  {problem}")
    return outline, seeds
