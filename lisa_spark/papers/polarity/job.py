"""The polarity job: read, cross-validate, propagate, write."""

import json
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np

from lisa_spark.graph.finder import SynsetFinder
from lisa_spark.graph.store import Graph
from lisa_spark.lexicon.manifest import MANIFEST
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.papers.polarity import exchange as tables
from lisa_spark.papers.polarity import validation
from lisa_spark.papers.polarity.bags import Bags
from lisa_spark.papers.polarity.classes import UNKNOWN, Method, count
from lisa_spark.papers.polarity.cpp import ClassifierPropagation
from lisa_spark.papers.polarity.descriptions import lexicon_scores
from lisa_spark.papers.polarity.labels import read_labels
from lisa_spark.papers.polarity.neighbourhoods import check_size
from lisa_spark.papers.polarity.network import Network
from lisa_spark.papers.polarity.plus import RetrainedPropagation
from lisa_spark.papers.polarity.rules import SeedPropagation
from lisa_spark.papers.polarity.seeds import Seeds, check_usable, merge
from lisa_spark.runtime.progress import Progress
from lisa_spark.runtime.session import spark_session
from lisa_spark.storage.hadoop import qualified
from lisa_spark.storage.locations import locate
from lisa_spark.storage.publish import Kind, listed_files, publish

# The underscore makes Parquet readers pass over it.
OUTPUT = Kind("polarity output", "_polarity.json")


@dataclass(frozen=True)
class Request:
    graph: str
    labels: str
    methods: Sequence[str]  # the last is the one that labels the whole graph
    lexicon: str | None = None
    folds: int | None = None
    out: str | None = None
    master: str | None = None
    encoding: str | None = None  # of the labels

    @property
    def learned(self) -> bool:
        return any(name != "base" for name in self.methods)


def run(request: Request, progress: Progress) -> dict[str, Any]:
    """Do what is asked, and return what --json prints."""
    with progress.stage("Reading the graph and the labels"):
        network, seeds, scores = _read(request, progress)
    result: dict[str, Any] = {
        "labels": seeds.summary(),
        "relations": network.common_relations(),
        "lexicon": request.lexicon,
    }
    with ExitStack() as stack:
        if request.learned or request.out:
            with progress.stage("Starting Spark"):
                spark = stack.enter_context(spark_session("lisa polarity", request.master))
        if request.out:  # entered now, so that a folder we may not replace is refused at once
            staging = stack.enter_context(publish(qualified(spark, request.out), OUTPUT))
        with progress.stage("Building features"):
            bags = tables.read_bags(spark, request.graph, network) if request.learned else None
            methods = {name: make_method(name, network, bags, scores) for name in request.methods}
        if request.folds:
            with progress.stage("Cross-validating"):
                folds = validation.cross_validate(methods, seeds.classes, request.folds, progress)
            result |= {"folds": request.folds, **validation.summarise(folds)}
        if request.out or not request.folds:
            with progress.stage("Propagating"):
                labelling = methods[request.methods[-1]].label(seeds.classes)
            result["propagation"] = {
                "method": request.methods[-1],
                "synsets": network.size,
                "classes": count(labelling.with_default()),
                "unreached": int((labelling.classes == UNKNOWN).sum()),
                "out": request.out,
            }
        if request.out:
            with progress.stage("Writing"):
                table = tables.label_table(network.synsets, seeds.classes, labelling)
                tables.write_labels(table, staging)
                marker = {"format": OUTPUT.format, **result, "files": listed_files(staging)}
                staging.write_bytes(OUTPUT.marker, json.dumps(marker, indent=2).encode())
    return result


def lexicon_for(graph: str, usual: str) -> str | None:
    """`graph` if it is a lexicon's folder; or else `usual`, if that is one of the same wordnet."""

    def is_lexicon(location: str) -> bool:
        filesystem, path = locate(location)
        return filesystem.get_file_info(f"{path}/{MANIFEST}").is_file

    if is_lexicon(graph):
        return graph
    if is_lexicon(usual):
        ours = Graph(graph).info["inputs"].get("wordnet")
        theirs = LexiconStore.open(usual).manifest.inputs.get("wordnet")
        return usual if ours and ours == theirs else None
    return None


def make_method(
    name: str, network: Network, bags: Bags | None, scores: np.ndarray | None
) -> Method:
    if name == "base":
        return SeedPropagation(network)
    assert bags is not None
    if name == "cpp-plus":
        return RetrainedPropagation(network, bags, scores)
    adjacency = network.adjacency(network.common_relations())
    return ClassifierPropagation(adjacency, bags, best_first=name == "cpp-sorted")


def _read(request: Request, progress: Progress) -> tuple[Network, Seeds, np.ndarray | None]:
    labels = read_labels(request.labels, request.encoding)
    graph = Graph(request.graph)
    network = Network.of(graph)
    finder = SynsetFinder(network.synsets, lambda: graph.read("lemmas"), graph.version)
    seeds = merge(labels, finder, network.size)
    check_usable(seeds, request.labels, request.folds, request.learned)
    if request.learned:
        check_size(network)
    if seeds.unmatched:
        progress.note(f"{len(seeds.unmatched):,} of {seeds.rows:,} rows are not used:")
        for problem in seeds.problems():
            progress.note(f"  {problem}")
    if request.lexicon is None:
        return network, seeds, None
    return network, seeds, lexicon_scores(LexiconStore.open(request.lexicon), network.synsets)
