"""Builds on WordNet-shaped graphs of growing size, with the executors in their own process.

python benchmarks/scale.py [--plot FILE.png] [1 10 30]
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
from processes import run

from lisa_spark.build.seeds.vectors import bundled_seeds
from lisa_spark.graph.export import export
from lisa_spark.graph.model import AFFECT_RELATIONS

SUBMIT = Path(__file__).parents[1] / "spark-submit.sh"
EXPORT = "import sys; from lisa_spark.graph.export import export; export(sys.argv[1])"
DIJKSTRA = """
import sys, time
from lisa_spark.build.plan import make_plan
from lisa_spark.graph import conductance
from lisa_spark.graph import dijkstra
from lisa_spark.settings import load_settings
settings = load_settings(refinement={"method": "none"})
plan = make_plan(settings, wordnet=sys.argv[1])
edges = conductance.weigh_table(plan.graph.read("edges", conductance.EDGE_COLUMNS), settings)
seeds = plan.seeds.drop_columns(["synset", "origin"])
dijkstra.propagate(plan.graph.info["counts"]["vertices"], edges, seeds, settings.propagation.floor)
"""


def generate(copies, folder):
    """Copies of WordNet, all joined to the first one's seeds, which so become ever larger hubs."""
    graph = export()
    vertices = graph.read("vertices", where=pc.field("kind") == "synset").drop_columns("index")
    edges = graph.read(
        "edges", ["src", "dst", "relation"], ~pc.field("relation").isin(AFFECT_RELATIONS)
    )
    lemmas = graph.read("lemmas")
    seeds = pa.array(bundled_seeds(graph)[0])

    def renamed(table, copy, *columns):
        for name in columns:
            values = pc.binary_join_element_wise(str(copy) if copy else "", table[name], "")
            if name in ("src", "dst"):
                values = pc.if_else(pc.is_in(table[name], seeds), table[name], values)
            table = table.set_column(table.column_names.index(name), name, values)
        return table

    tables = {
        "vertices": (vertices, "id", "name"),
        "edges": (edges, "src", "dst"),
        "lemmas": (lemmas, "word", "synset", "key"),
    }
    between_seeds = pc.field("src").isin(seeds) & pc.field("dst").isin(seeds)
    for name, (table, *columns) in tables.items():
        (folder / name).mkdir(parents=True)
        for copy in range(copies):
            part = renamed(table, copy, *columns)
            if name == "edges" and copy:  # these would be repeats: keep them within the copy
                inner = table.filter(between_seeds)
                own = [pc.binary_join_element_wise(str(copy), inner[end], "") for end in columns]
                inner = pa.table([*own, inner["relation"]], schema=part.schema)
                part = pa.concat_tables([part.filter(~between_seeds), inner])
            pq.write_table(part, folder / name / f"part-{copy}.parquet")
    return copies * len(edges)


def shuffled_megabytes(logs):
    lines = (line for file in logs.iterdir() for line in file.open() if "TaskEnd" in line[:40])
    metrics = (json.loads(line).get("Task Metrics", {}) for line in lines)
    return sum(each["Shuffle Write Metrics"]["Shuffle Bytes Written"] for each in metrics) >> 20


def measure(copies, scratch):
    edges = generate(copies, wordnet := scratch / "wordnet")
    (logs := scratch / "events").mkdir()
    env = os.environ | {"LISA_CACHE": str(scratch), "PYTHON": sys.executable}
    (scratch / "downloads").symlink_to(Path(export().location).parents[1] / "downloads")
    exported = run(sys.executable, "-c", EXPORT, wordnet, env=env)
    spark = {
        "driver.memory": "1g",
        "executor.memory": "8g",
        "executor.defaultJavaOptions": "-XX:+UseParallelGC",
        "eventLog.enabled": "true",
        "eventLog.dir": logs,
        "eventLog.compress": "false",
        "eventLog.rolling.enabled": "false",
    }
    options = [f"--conf=spark.{key}={value}" for key, value in spark.items()]
    master = f"local-cluster[1,{os.cpu_count()},8192]"
    job = ["build", "--wordnet", wordnet, "--out", scratch / "lexicon"]
    built = run(SUBMIT, "--master", master, *options, *job, env=env)
    stages = json.loads((scratch / "lexicon" / "manifest.json").read_text())["seconds"]
    in_process = run(sys.executable, "-c", DIJKSTRA, wordnet, env=env)
    return {
        "edges": edges,
        "Seconds": {
            "build": built.seconds,
            "of which Pregel": stages["Propagating"],
            "export": exported.seconds,
            "Dijkstra": in_process.seconds,
        },
        "Shuffled MB": {"build": shuffled_megabytes(logs)},
        "Peak resident MB": {
            **{role: built.peaks[role] for role in ("driver JVM", "driver Python", "executors")},
            "export": exported.peaks["all"],
            "Dijkstra": in_process.peaks["all"],
        },
    }


def plot(results, path):
    figure = Figure(figsize=(11, 4), layout="constrained")
    millions = np.array([result["edges"] for result in results]) / 1e6
    for axes, title in zip(figure.subplots(1, 3), list(results[0])[1:], strict=True):
        for name in results[0][title]:
            axes.plot(millions, [result[title][name] for result in results], "o-", label=name)
        axes.set(title=title, xlabel="Million edges", xlim=0, ylim=0)
        axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2)
    figure.savefig(path, dpi=100)


@click.command(help=__doc__)
@click.argument("sizes", nargs=-1, type=int)
@click.option("--plot", "picture", metavar="FILE")
def main(sizes, picture):
    results = []
    for copies in sizes or (1, 10, 30):
        with tempfile.TemporaryDirectory() as scratch:
            results.append(measure(copies, Path(scratch)))
        print(f"{copies}x", json.dumps(results[-1]), flush=True)
    if picture:
        plot(results, picture)


if __name__ == "__main__":
    main()
