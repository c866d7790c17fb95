"""What each stage adds: a build for each, with all the stages before it, against human ratings.

LISA_DATA=DIR python benchmarks/stages.py [--embeddings]
"""

import tempfile

import click
from peers import DATA, FILES
from rich.console import Console

from lisa_spark import Lexicon
from lisa_spark.build.pipeline import build
from lisa_spark.build.plan import planner
from lisa_spark.commands.display.evaluation import figure, plain_table
from lisa_spark.evaluation.ours import Ours
from lisa_spark.evaluation.ratings import read_ratings
from lisa_spark.evaluation.report import evaluate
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
HEADINGS = ("Glasgow", "MSE", "no seed", "ANEW", "no seed", "Emotions", "Micro-WNOp", "no seed")


def variations(embeddings):
    for done, name in enumerate(["The hierarchy alone", *STAGES]):
        changes = {}
        for section, key, off in list(STAGES.values())[done:]:
            changes.setdefault(section, {})[key] = off
        yield name, load_settings(**changes)
    if embeddings:
        yield "Embeddings", load_settings("embeddings")


def figures(glasgow, anew, stevenson, micro):
    def valence(report):
        return report.dimensions["valence"].pcc, report.unseeded["valence"].pcc

    whole, unseeded = valence(glasgow)
    mse, emotions = glasgow.dimensions["valence"].mse, stevenson.emotion_mean["pcc"]
    rest = map(figure, (unseeded, *valence(anew), emotions, *valence(micro)))
    return figure(whole), figure(mse, ".4f"), *rest


@click.command(help=__doc__)
@DATA
@click.option("--embeddings", is_flag=True, help="Add the embeddings profile.")
def main(data, embeddings):
    ratings = [read_ratings(data / name) for name in FILES]
    table = plain_table("Stage added", *HEADINGS)
    with spark_session("stages") as spark, tempfile.TemporaryDirectory() as scratch:
        for name, settings in variations(embeddings):
            build(
                spark,
                planner(settings, engine="dijkstra"),
                f"{scratch}/lexicon",
                Progress(quiet=True),
            )
            ours = Ours(Lexicon.open(f"{scratch}/lexicon"))
            table.add_row(name, *figures(*(evaluate(each, ours) for each in ratings)))
    Console(width=110).print(table)


if __name__ == "__main__":
    main()
