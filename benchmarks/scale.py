"""Builds on graphs of growing size, with a 1 GB driver and an executor in its own process.

python benchmarks/scale.py [--results FILE.jsonl] [--plot FILE.png] [MILLIONS OF EDGES...]

Each result is added to --results, and --plot draws and prints all that are there.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

import click
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from matplotlib.figure import Figure
from processes import LISA, run

from lisa_spark.build.seeds.vectors import bundled_seeds
from lisa_spark.graph.export import export
from lisa_spark.graph.model import AFFECT_RELATIONS
from lisa_spark.scores import EMOTIONS

SUBMIT = Path(__file__).parents[1] / "spark-submit.sh"
EDGES_PER_VERTEX = 25
# The share of each relation among the added edges. The last three carry no affect.
RELATIONS = {"hypernym": 0.15, "derivation": 0.06, "similar_to": 0.03, "antonym": 0.01}
RELATIONS |= {"part_holonym": 0.25, "member_holonym": 0.25, "topic_domain": 0.25}
FILE_ROWS = 1_000_000
MOST_IN_ONE_PROCESS = 30  # million edges, for `lisa export`
DIJKSTRA = """
import sys
from lisa_spark.graph import conductance, dijkstra
from lisa_spark.graph.store import Graph
from lisa_spark.settings import load_settings
settings, graph = load_settings(), Graph(sys.argv[1])
edges = conductance.weigh_table(conductance.read_conducting(graph, settings), settings)
seeds = graph.read("seeds").drop_columns(["synset", "origin"])
dijkstra.propagate(graph.info["counts"]["vertices"], edges, seeds, settings.propagation.floor)
"""


def generate(edges, folder):
    """WordNet, and made-up synsets enough for about `edges` edges, counting both directions.

    Each has one word and a gloss of three. Its edges go to any synset, but one in ten goes to a
    hub: one of WordNet's seeds, chosen by Zipf's law.
    """
    graph, chance = export(), np.random.default_rng(0)
    own = {
        "vertices": graph.read("vertices", where=pc.field("kind") == "synset"),
        "edges": graph.read("edges", where=~pc.field("relation").isin(AFFECT_RELATIONS)),
        "lemmas": graph.read("lemmas"),
    }
    own["edges"] = own["edges"].select(["src", "dst", "relation"])
    words, hubs = own["lemmas"]["word"].combine_chunks(), pa.array(bundled_seeds(graph)[0])
    hubs = hubs.take(chance.permutation(len(hubs)))
    added = edges - len(own["edges"])
    synsets = added // EDGES_PER_VERTEX

    def save(name, number, table):
        (folder / name).mkdir(parents=True, exist_ok=True)
        pq.write_table(table, folder / name / f"part-{number:011d}.parquet")

    def ids(numbers):
        return pc.binary_join_element_wise("x", pa.array(numbers).cast(pa.string()), "")

    for name, table in own.items():
        save(name, 0, table)
    for start in range(0, synsets, FILE_ROWS):
        new = ids(np.arange(start, min(synsets, start + FILE_ROWS)))
        three = (words.take(chance.integers(len(words), size=len(new))) for _ in range(3))
        gloss = pc.binary_join_element_wise(*three, " ")
        save("vertices", 1 + start, pa.table({"id": new, "gloss": gloss}))
        save("lemmas", 1 + start, pa.table({"word": new, "synset": new}))
    for start in range(0, added // 2, FILE_ROWS):
        size = min(FILE_ROWS, added // 2 - start)
        src, dst = map(ids, chance.integers(synsets, size=(2, size)))
        hub = hubs.take((len(hubs) ** chance.random(size)).astype(int) - 1)
        dst = pc.if_else(chance.random(size) < 0.1, hub, dst)
        kinds = chance.choice(len(RELATIONS), size, p=list(RELATIONS.values()))
        relation = pa.array(RELATIONS).take(kinds)
        save("edges", 1 + start, pa.table({"src": src, "dst": dst, "relation": relation}))


def disk_gigabytes(logs):
    lines = (line for file in logs.iterdir() for line in file.open() if "TaskEnd" in line[:40])
    tasks = [each for line in lines if (each := json.loads(line).get("Task Metrics"))]
    shuffled = sum(each["Shuffle Write Metrics"]["Shuffle Bytes Written"] for each in tasks)
    spilled = sum(each["Disk Bytes Spilled"] for each in tasks)
    return {"shuffled": shuffled / 2**30, "spilled": spilled / 2**30}


def measure(millions, scratch):
    wordnet, lexicon, logs = (scratch / name for name in ("wordnet", "lexicon", "events"))
    generate(int(millions * 1e6), wordnet)
    logs.mkdir()
    env = os.environ | {"LISA_CACHE": str(scratch), "PYTHON": sys.executable}
    (scratch / "downloads").symlink_to(Path(export().location).parents[1] / "downloads")
    spark = {
        "driver.memory": "1g",
        "executor.memory": "1g",
        "sql.shuffle.partitions": 16,  # few, so that a large graph spills
        "executor.defaultJavaOptions": "-XX:+UseParallelGC",
        "eventLog.enabled": "true",
        "eventLog.dir": logs,
        "eventLog.compress": "false",
        "eventLog.rolling.enabled": "false",
    }
    options = [f"--conf=spark.{key}={value}" for key, value in spark.items()]
    master = f"local-cluster[1,{os.cpu_count()},1024]"
    job = ["build", "--wordnet", wordnet, "--out", lexicon, "--targets", ",".join(EMOTIONS)]
    runs = {"build": (built := run(SUBMIT, "--master", master, *options, *job, env=env))}
    manifest = json.loads((lexicon / "manifest.json").read_text())
    runs["Dijkstra"] = run(sys.executable, "-c", DIJKSTRA, lexicon, env=env)
    if millions <= MOST_IN_ONE_PROCESS:
        job = ["export", "--wordnet", wordnet, "--out", scratch / "graph"]
        runs["lisa export"] = run(*LISA, *job, env=env)
    fanouts = pq.read_table(lexicon / "edges", columns=["fanout"])["fanout"]
    return {
        "counts": manifest["counts"] | {"greatest fanout": pc.max(fanouts).as_py()},
        "wall seconds": {name: each.seconds for name, each in runs.items()} | manifest["seconds"],
        "CPU seconds": {name: each.cpu_seconds for name, each in runs.items()},
        "Written to disk, GB": disk_gigabytes(logs),
        "Peak resident MB": {
            **{role: built.peaks[role] for role in ("driver JVM", "driver Python", "executors")},
            **{name: each.peaks["all"] for name, each in runs.items() if name != "build"},
        },
    }


def plot(results, path):
    figure = Figure(figsize=(11, 4), layout="constrained")
    millions = [result["counts"]["edges"] / 1e6 for result in results]
    for axes, title in zip(figure.subplots(1, 3), list(results[0])[-3:], strict=True):
        for name in results[0][title]:
            axes.plot(millions, [each[title].get(name) for each in results], "o-", label=name)
        axes.set(title=title, xlabel="Million edges", xlim=0, ylim=0)
        axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2)
    figure.savefig(path, dpi=100)


def print_table(results):
    print("| |" + " |" * len(results), "|---" * (len(results) + 1) + "|", sep="\n")
    for title, figures in results[0].items():
        for name in figures:
            values = (each[title].get(name) for each in results)
            cells = ("" if value is None else f"{round(value, 1):,}" for value in values)
            print(f"| {title}: {name} | {' | '.join(cells)} |")


@click.command(help=__doc__)
@click.argument("sizes", nargs=-1, type=float)
@click.option("--results", type=Path, default="out/scale.jsonl", show_default=True)
@click.option("--plot", "picture", metavar="FILE")
def main(sizes, results, picture):
    results.parent.mkdir(parents=True, exist_ok=True)
    for millions in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            line = json.dumps(measure(millions, Path(scratch)))
        with results.open("a") as stream:
            print(line, file=stream)
        print(line, flush=True)
    if picture:
        measured = map(json.loads, results.read_text().splitlines())
        measured = sorted(measured, key=lambda result: result["counts"]["edges"])
        plot(measured, picture)
        print_table(measured)


if __name__ == "__main__":
    main()
