"""The paper's Tables 1 and 2, measured here beside its printed figures.

LISA_DATA=DIR python benchmarks/paper_tables.py [--lexicon DIR] [--departures]
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from peers import DATA, installed_peers, show
from rich.table import Table

from lisa_spark import Lexicon
from lisa_spark.commands.display.evaluation import figure, plain_table
from lisa_spark.evaluation.layout import Hints
from lisa_spark.evaluation.navigated import Navigated
from lisa_spark.evaluation.ours import Ours
from lisa_spark.evaluation.ratings import Ratings, read_ratings
from lisa_spark.evaluation.report import evaluate
from lisa_spark.evaluation.scales import Scale
from lisa_spark.evaluation.systems import System
from lisa_spark.graph.store import Graph
from lisa_spark.papers.navigation.navigator import Navigator
from lisa_spark.settings import load_settings

# Formula 8 shares 1 among the targets, so they are the five that the paper chose.
FIVE = ("joy", "anger", "sadness", "fear", "disgust")
# As printed: average PCC, average MSE, closeness.
TABLE_1 = {
    "AlchemyAPI": (0.7477, 0.0322, 0.8578),
    "SenticNet 5": (0.63095, 0.0325, 0.7992),
    "SentiWordNet 3": (0.4934, 0.0482, 0.7226),
    "LISA 2.0": (0.4496, 0.0606, 0.6945),
    "SenticNet 3": (0.4424, 0.0836, 0.6794),
    "LISA 1.0": (0.2185, 0.2264, 0.4961),
}
# As printed: PCC for each of the five, then as above.
TABLE_2 = {
    "Tone Analyzer": (0.1997, 0.1488, 0.1299, 0.0756, 0.1513, 0.14106, 0.06294, 0.60959),
    "LISA 2.0": (0.2251, 0.1667, 0.0108, 0.0807, 0.1669, 0.13004, 0.07428, 0.5929),
    "EmoSenticNet": (0.1512, -0.0369, 0.0394, 0.0838, 0.0671, 0.06092, 0.30278, 0.40953),
    "LISA 1.0": (0.1257, 0.0697, 0.0045, 0.0338, 0.0698, 0.0607, 0.15294, 0.48423),
}
# Settings laid over the paper profile.
DEPARTURES = {
    "No loss per hop": "propagation.hop = 1",
    "0.7 per hop": "propagation.hop = 0.7",
    "0.8 per hop": "propagation.hop = 0.8",
    "0.95 per hop": "propagation.hop = 0.95",
    "First sense": 'senses.choice = "first"',
    "Senses averaged by frequency": 'senses.choice = "average"',
    "No normalisation": 'refinement.method = "none"',
}


@click.command(help=__doc__)
@DATA
@click.option("--lexicon", metavar="DIR", help="The default lexicon. [default: built afresh]")
@click.option("--departures", is_flag=True, help="Measure variations of the paper profile instead.")
def main(data: Path, lexicon: str | None, departures: bool) -> None:
    anew = read_ratings(data / "report/ANEW.TXT")
    stevenson = read_ratings(data / "report/stevenson2007.txt")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paper = build_paper(folder / "paper", data)
        if departures:
            show(departures_table(folder, data, paper, anew, stevenson))
            return
        default = Ours(Lexicon.open(lexicon or build(folder / "default")), "Default")
        systems = [lisa_1(folder / "paper", "LISA 1.0"), paper, default, *installed_peers()]
        show(table_1(systems, anew), table_2(systems, stevenson))
    click.echo("Table 2's printed closeness does not halve its PCC, as Formula 11 and our rows do.")


def build(out: Path, *options: str | Path) -> Path:
    click.echo(f"Building {out.name}", err=True)
    command = [sys.executable, "-m", "lisa_spark", "build", "--engine", "dijkstra", "--out", out]
    done = subprocess.run([*command, *options], capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(done.stderr)
    return out


def build_paper(out: Path, data: Path, name: str = "Paper profile", change: str = "") -> System:
    settings = out.with_suffix(".toml")
    settings.write_text(f'base = "paper"\n{change}\n')
    affect = data / "wordnet-affect/original"
    build(out, "--conf-file", settings, "--affect", affect, "--targets", ",".join(FIVE))
    return Ours(Lexicon.open(out), name)


def lisa_1(graph: Path, name: str, **changes: object) -> System:
    return Navigated(Navigator(Graph(graph), load_settings("paper", targets=FIVE, **changes)), name)


def table_1(systems: Sequence[System], anew: Ratings) -> Table:
    table = plain_table(
        "Table 1: ANEW polarity", "PCC", "95% interval", "MSE", "Closeness", "Coverage"
    )
    for system in systems:
        found = evaluate(anew, system, resamples=1000).dimensions["valence"]
        interval = "{:.2f} to {:.2f}".format(*found.intervals["pcc"])
        figures = map(figure, (found.mse, found.closeness))
        table.add_row(
            system.name, figure(found.pcc), interval, *figures, figure(found.coverage, ".0%")
        )
    table.add_section()
    for name, (pcc, *others) in TABLE_1.items():
        table.add_row(f"{name}, as printed", figure(pcc), "", *map(figure, others))
    return table


def table_2(systems: Sequence[System], stevenson: Ratings) -> Table:
    table = plain_table("Table 2: ANEW emotions", *FIVE, "Mean PCC", "MSE", "Closeness")
    for system in systems:
        scores = system.score(stevenson.kind, stevenson.queries)
        if scores.keys() >= set(FIVE):
            report = evaluate(stevenson, system, {name: scores[name] for name in FIVE})
            means = [report.emotion_mean[key] for key in ("pcc", "mse", "closeness")]
            pccs = [report.dimensions[name].pcc for name in FIVE]
            table.add_row(system.name, *map(figure, [*pccs, *means]))
        else:
            table.add_row(f"{system.name} (no emotions)", *"-" * 8)
    table.add_section()
    for name, figures in TABLE_2.items():
        table.add_row(f"{name}, as printed", *map(figure, figures))
    return table


def departures_table(
    folder: Path, data: Path, paper: System, anew: Ratings, stevenson: Ratings
) -> Table:
    glasgow = read_ratings(data / "tune/glasgow.tsv")
    table = plain_table("PCC", "Glasgow valence", "ANEW valence", "Five emotions")

    def add(system: System) -> None:
        valences = [evaluate(each, system).dimensions["valence"].pcc for each in (glasgow, anew)]
        emotions = evaluate(stevenson, system).emotion_mean["pcc"]
        table.add_row(system.name, *map(figure, [*valences, emotions]))

    add(paper)
    for at, (name, change) in enumerate(DEPARTURES.items()):
        add(build_paper(folder / f"variation-{at + 1}", data, name, change))
    add(lisa_1(folder / "paper", "LISA 1.0"))
    add(lisa_1(folder / "paper", "LISA 1.0, no loss per hop", propagation={"hop": 1}))
    # Formula 4 divides by 9, which is a scale of 1 to 10.
    literal = read_ratings(data / "report/ANEW.TXT", Hints(scale=Scale(1, 10)))
    ours, printed = (evaluate(each, paper).dimensions["valence"].mse for each in (anew, literal))
    table.caption = f"The paper profile's MSE on ANEW is {ours:.4f}; dividing by 9, {printed:.4f}."
    return table


if __name__ == "__main__":
    main()
