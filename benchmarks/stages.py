"""What each stage adds, and what the graph earns: a build for each, against human ratings.

LISA_DATA=DIR python benchmarks/stages.py [--embeddings]
"""

import tempfile
from contextlib import nullcontext
from unittest import mock

import click
import numpy as np
from peers import DATA, FILES
from rich.console import Console

from lisa_spark import Lexicon
from lisa_spark.build.pipeline import build
from lisa_spark.build.plan import planner
from lisa_spark.commands.display.evaluation import figure, plain_table
from lisa_spark.evaluation.ours import Ours
from lisa_spark.evaluation.ratings import read_ratings
from lisa_spark.evaluation.report import evaluate
from lisa_spark.graph import dijkstra
from lisa_spark.runtime.progress import Progress
from lisa_spark.runtime.session import spark_session
from lisa_spark.settings import load_settings

# Each stage, and the setting that turns it off.
STAGES = {
    "Graded seeds": ("seeds", "graded", False),
    "Gloss model": ("refinement", "method", "none"),
    "Smoothing": ("refinement", "smoothing_rounds", 0),
    "Calibration": ("refinement", "gain", 1),
    "Salience": ("senses", "salience", 0),
    "Main senses": ("senses", "main", False),
}
NO_SUPERSTEPS = "The default, with no supersteps"
HEADINGS = ("Glasgow", "no seed", "arousal", "dominance", "ANEW", "Emotions", "WNOp", "no seed")


def variations(embeddings):
    for done, name in enumerate(["The hierarchy alone", *STAGES]):
        changes = {}
        for section, key, off in list(STAGES.values())[done:]:
            changes.setdefault(section, {})[key] = off
        yield name, load_settings(**changes)
    gloss_alone = {"shares": {"propagated": 0, "gloss": 1}}
    yield NO_SUPERSTEPS, load_settings()
    yield "with no propagation", load_settings(refinement=gloss_alone)
    yield "nor smoothing", load_settings(refinement=gloss_alone | {"smoothing_rounds": 0})
    if embeddings:
        yield "Embeddings", load_settings("embeddings")


def first_hop_only():
    """Seeds reach their neighbours before Pregel starts, so keep the edges that leave a seed."""
    whole = dijkstra.propagate

    def propagate(size, edges, seeds, floor):
        return whole(size, edges.filter(np.isin(edges["src"], seeds["id"])), seeds, floor)

    return mock.patch.object(dijkstra, "propagate", propagate)


def figures(glasgow, anew, stevenson, micro):
    def pcc(dimensions, name="valence"):
        return dimensions[name].pcc if name in dimensions else None

    return [
        pcc(glasgow.dimensions),
        pcc(glasgow.unseeded),
        pcc(glasgow.dimensions, "arousal"),
        pcc(glasgow.dimensions, "dominance"),
        pcc(anew.dimensions),
        stevenson.emotion_mean["pcc"],
        pcc(micro.dimensions),
        pcc(micro.unseeded),
    ]


@click.command(help=__doc__)
@DATA
@click.option("--embeddings", is_flag=True, help="Add the embeddings profile.")
def main(data, embeddings):
    ratings = [read_ratings(data / name) for name in FILES]
    table = plain_table("Stage added", *HEADINGS)
    with spark_session("stages") as spark, tempfile.TemporaryDirectory() as scratch:
        out = f"{scratch}/lexicon"
        for name, settings in variations(embeddings):
            with first_hop_only() if name == NO_SUPERSTEPS else nullcontext():
                build(spark, planner(settings, engine="dijkstra"), out, Progress(quiet=True))
            ours = Ours(Lexicon.open(out))
            table.add_row(name, *map(figure, figures(*(evaluate(each, ours) for each in ratings))))
    Console(width=120).print(table)


if __name__ == "__main__":
    main()
