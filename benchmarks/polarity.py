"""Accuracy and speed of `lisa polarity`.

LISA_DATA=... python benchmarks/polarity.py --lexicon out/lexicon [--only accuracy|speed|scale]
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
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from processes import LISA, run

from lisa_spark.build.workspace import Workspace
from lisa_spark.commands import options
from lisa_spark.commands.polarity import METHODS
from lisa_spark.graph.export import export
from lisa_spark.graph.model import AFFECT_RELATIONS
from lisa_spark.graph.operations import with_columns
from lisa_spark.graph.spelling import normalise
from lisa_spark.graph.store import Graph
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.papers.polarity.job import make_methods
from lisa_spark.papers.polarity.labels import read_labels
from lisa_spark.papers.polarity.network import Network, Outline
from lisa_spark.papers.polarity.seeds import merge
from lisa_spark.papers.polarity.validation import cross_validate, summarise
from lisa_spark.runtime.progress import Progress
from lisa_spark.runtime.session import spark_session
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.tabular.sheets import read_table

LABELS, COPIES = 40_000, 10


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
    senses = LexiconStore.open(lexicon).table("senses", ["synset", "seed"])
    is_seed = pc.field("id").isin(senses.filter(senses["seed"])["synset"].combine_chunks())
    seeded = graph.read("vertices", ["index"], is_seed)["index"]
    with spark_session("polarity benchmark") as spark:
        network = Network(Workspace(spark, Folder.at(graph.location)), Outline.of(graph))
        methods = make_methods(METHODS, network, lexicon)
        methods["cpp-plus, no lexicon"] = make_methods(["cpp-plus"], network, None)["cpp-plus"]
        runs = {name: merge(read_labels(path), graph).run for name, path in files.items()}
        quiet = Progress(quiet=True)
        results = {name: cross_validate(methods, each, 10, quiet) for name, each in runs.items()}
    for name, folds in results.items():
        result, overlap = summarise(folds), np.isin(runs[name].rows, seeded)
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


def copies_of(graph: Graph, folder: Path) -> list[str]:
    """Tables of COPIES of a wordnet, in which one edge in ten leads into the next. Their ids."""
    tables = {
        "vertices": graph.read("vertices", where=pc.field("kind") == "synset"),
        "edges": graph.read("edges", where=~pc.field("relation").isin(AFFECT_RELATIONS)),
    }
    edges = tables["edges"]
    # Both directions of a relation cross alike.
    src, dst = (edges[end].to_numpy() for end in ("src_index", "dst_index"))
    crossing = ((src + dst) % 10 == 0) * np.sign(dst - src)
    ids = []
    for name, ends in (("vertices", {"id": 0}), ("edges", {"src": 0, "dst": crossing})):
        (folder / name).mkdir(parents=True)
        for copy in range(COPIES):
            table = tables[name]
            for column, shift in ends.items():
                prefix = pa.array((np.full(len(table), copy) + shift) % COPIES).cast(pa.string())
                values = pc.binary_join_element_wise(prefix, table[column], ":")
                table = with_columns(table, **{column: values})
            pq.write_table(table, folder / name / f"part-{copy}.parquet")
            ids += table["id"].to_pylist() if name == "vertices" else []
    (folder / "graph.json").write_text('{"wordnet_version": "copies"}')  # it has both directions
    return ids


def scale(lexicon: str, scratch: Path) -> None:
    """`cpp-plus` on WordNet and on copies of it, from as many labels."""
    graph = export(modern_words=False)
    ids = copies_of(graph, scratch / "copies")
    seconds_of("export", "--wordnet", scratch / "copies", "--out", scratch / "graph")
    senses = LexiconStore.open(lexicon).table("senses", ["synset", "valence"]).to_pydict()
    valence = dict(zip(*senses.values(), strict=True))
    chosen = [ids[at].split(":") for at in np.random.default_rng(0).choice(len(ids), LABELS, False)]
    for name, location, key in (
        ("10x", scratch / "graph", "{0}:{1}"),
        ("1x", graph.location, "{1}"),
    ):
        rows = ((key.format(*each), valence.get(each[1]) or 0) for each in chosen)
        signs = ((synset, int(np.sign(score)) * (abs(score) > 0.2)) for synset, score in rows)
        options = ("--labels", write_labels(scratch / "many.tsv", signs), "--no-lexicon")
        done = run(*LISA, "polarity", "--graph", location, *options, "--out", scratch / name)
        print(
            f"{name}: {done.seconds:.0f} s, {done.cpu_seconds:.0f} s of CPU, MB: {done.peaks}",
            flush=True,
        )


@click.command(help=__doc__)
@options.lexicon
@click.option("--only", type=click.Choice(["accuracy", "speed", "scale"]))
def main(lexicon: str, only: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for part in (accuracy, speed, scale):
            if only in (None, part.__name__):
                part(lexicon, Path(scratch))


if __name__ == "__main__":
    main()
