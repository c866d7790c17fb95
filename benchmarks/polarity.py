"""Accuracy and speed of `lisa polarity`.

LISA_DATA=... python benchmarks/polarity.py --lexicon out/lexicon [--only accuracy|speed]
"""

import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import click
import numpy as np
import pyarrow.compute as pc

from lisa_spark.commands import options
from lisa_spark.commands.polarity import METHODS
from lisa_spark.graph.export import export
from lisa_spark.graph.finder import SynsetFinder
from lisa_spark.graph.spelling import normalise
from lisa_spark.graph.store import Graph
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.papers.polarity.classes import UNKNOWN
from lisa_spark.papers.polarity.descriptions import lexicon_scores
from lisa_spark.papers.polarity.exchange import read_bags
from lisa_spark.papers.polarity.job import make_method
from lisa_spark.papers.polarity.labels import read_labels
from lisa_spark.papers.polarity.network import Network
from lisa_spark.papers.polarity.seeds import merge
from lisa_spark.papers.polarity.validation import cross_validate, summarise
from lisa_spark.runtime.progress import Progress
from lisa_spark.runtime.session import spark_session
from lisa_spark.storage.tabular.sheets import read_table

LABELS = 40_000


def write_labels(path: Path, rows: Iterable[tuple[str, int]]) -> Path:
    path.write_text("synset\tlabel\n" + "".join(f"{synset}\t{label}\n" for synset, label in rows))
    return path


def glasgow_labels(data: Path, graph: Graph, by_pos: bool) -> list[tuple[str, int]]:
    """Words with one sense, in all or in a part of speech. Of 1 to 9, 4 to 6 is neutral."""
    table = read_table(data / "tune/glasgow.tsv", "word", "valence")
    word, valence = table.column("word"), table.column("valence")
    ratings = {normalise(row[word]): float(row[valence]) for row in table.rows}
    senses = defaultdict(list)
    for lemma in graph.read("lemmas", ["word", "pos", "synset"]).to_pylist():
        if lemma["word"] in ratings:
            senses[lemma["word"], by_pos and lemma["pos"]].append(lemma["synset"])
    return [
        (synsets[0], (ratings[word] > 6) - (ratings[word] < 4))
        for (word, _pos), synsets in senses.items()
        if len(synsets) == 1
    ]


def seconds_of(*arguments: object) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "lisa_spark", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def accuracy(lexicon: str, scratch: Path) -> None:
    """What `--folds 10` prints, with the features built once for all the label files."""
    data, graph = Path(os.environ["LISA_DATA"]), export(modern_words=False)
    files = {
        "Micro-WNOp": data / "report/Micro-WNop-WN3.txt",
        "Glasgow, one sense in a part of speech": write_labels(
            scratch / "by-pos.tsv", glasgow_labels(data, graph, by_pos=True)
        ),
        "Glasgow, one sense in all": write_labels(
            scratch / "strict.tsv", glasgow_labels(data, graph, by_pos=False)
        ),
    }
    network, store = Network.of(graph), LexiconStore.open(lexicon)
    with spark_session("polarity benchmark") as spark:
        bags = read_bags(spark, graph.location, network)
    scores = lexicon_scores(store, network.synsets)
    methods = {name: make_method(name, network, bags, scores) for name in METHODS}
    methods["cpp-plus, no lexicon"] = make_method("cpp-plus", network, bags, None)
    finder = SynsetFinder(network.synsets, lambda: graph.read("lemmas"), graph.version)
    senses = store.table("senses", ["synset", "seed"])
    lexicon_seeds = senses.filter(senses["seed"])["synset"]
    seeded = np.array(pc.is_in(network.synsets["id"], lexicon_seeds))
    for name, path in files.items():
        seeds = merge(read_labels(path), finder, network.size).classes
        result = summarise(cross_validate(methods, seeds, 10, Progress(quiet=True)))
        overlap = seeded[seeds != UNKNOWN]
        print(f"{name}: {len(overlap):,} synsets, {overlap.mean():.0%} of them lexicon seeds")
        tests = {test["method"]: test for test in result["t_tests"] if test["against"] == "base"}
        for method, figures in result["methods"].items():
            line = f"  {method:<22}{figures['macro_f']:.3f}"
            if test := tests.get(method):
                line += f"  {test['difference']['macro_f']:+.3f}  p = {test['p']['macro_f']:.2g}"
            print(line)


def speed(lexicon: str, scratch: Path) -> None:
    """No wordnet here has 40,000 human labels, so the lexicon's own valence stands in for them."""
    senses = LexiconStore.open(lexicon).table("senses", ["synset", "valence"])
    sample = senses.take(np.random.default_rng(0).choice(len(senses), LABELS, replace=False))
    valence = sample["valence"].fill_null(0).to_numpy()
    signs = (np.sign(valence) * (abs(valence) > 0.2)).astype(int)
    labels = write_labels(
        scratch / "many.tsv", zip(sample["synset"].to_pylist(), signs, strict=True)
    )
    seconds_of("export", "--out", scratch / "graph")  # so that the build finds a warm cache
    build = seconds_of("build", "--out", scratch / "lexicon")
    print(f"lisa build: {build:.0f} s")
    polarity = ("polarity", "--graph", lexicon, "--labels")
    for method in METHODS:
        seconds = seconds_of(*polarity, labels, "--method", method, "--out", scratch / "polarity")
        print(f"{method}, {LABELS:,} labels: {seconds:.0f} s, {seconds / build:.2f} x the build")
    micro = Path(os.environ["LISA_DATA"], "report/Micro-WNop-WN3.txt")
    print(f"Micro-WNOp, 10 folds, all methods: {seconds_of(*polarity, micro, '--folds=10'):.0f} s")


@click.command(help=__doc__)
@options.lexicon
@click.option("--only", type=click.Choice(["accuracy", "speed"]))
def main(lexicon: str, only: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for part in (accuracy, speed):
            if only in (None, part.__name__):
                part(lexicon, Path(scratch))


if __name__ == "__main__":
    main()
