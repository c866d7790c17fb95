"""A lexicon beside SentiWordNet, VADER, NRCLex and TextBlob, on the same words and synsets.

LISA_DATA=DIR python benchmarks/peers.py [--lexicon DIR] [FILE...]
"""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click
import numpy as np
from rich.console import Console
from rich.table import Table

from lisa_spark import Lexicon
from lisa_spark.commands import options
from lisa_spark.commands.display.evaluation import figure, plain_table
from lisa_spark.errors import InputError, SetupError
from lisa_spark.evaluation.metrics import Agreement, agreement
from lisa_spark.evaluation.ours import Ours
from lisa_spark.evaluation.peers import PEERS, open_peer
from lisa_spark.evaluation.ratings import Ratings, read_ratings
from lisa_spark.evaluation.report import agreement_on, emotion_mean, evaluate, score
from lisa_spark.evaluation.systems import System
from lisa_spark.scores import FURTHER_SCORES

FILES = (
    "tune/glasgow.tsv",
    "report/ANEW.TXT",
    "report/stevenson2007.txt",
    "report/Micro-WNop-WN3.txt",
)
DATA = click.option(
    "--data",
    envvar="LISA_DATA",
    show_envvar=True,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that holds tune/, report/ and wordnet-affect/.",
)


@click.command(help=__doc__)
@click.argument("files", nargs=-1)
@DATA
@options.lexicon
def main(files: Sequence[str], data: Path, lexicon: str) -> None:
    systems = [Ours(Lexicon.open(lexicon)), *installed_peers()]
    for path in files or [data / name for name in FILES]:
        ratings = read_ratings(path)
        show(compare(ratings, systems))
        if not set(FURTHER_SCORES).isdisjoint(ratings.values):
            show(further(ratings, systems[0]))
    if not files and (tags := nrc_tags(systems, data / FILES[0])):
        show(further(tags, systems[0]))


def installed_peers() -> list[System]:
    peers = []
    for name in PEERS:
        try:
            peers.append(open_peer(name))
        except SetupError as error:
            click.echo(f"Leaving out {name}. {error}", err=True)
    return peers


def show(*tables: Table) -> None:
    for table in tables:
        Console(width=120).print(table, "")


def compare(ratings: Ratings, systems: Sequence[System]) -> Table:
    """Valence if it is rated, and else the mean over the emotions. The first system's seeds say
    which items are unseeded, for every system alike."""
    seeded = systems[0].seeded(ratings.kind, ratings.queries)
    unseeded = "Unseeded" if seeded is None else f"PCC, {(~seeded).sum():,} unseeded"
    check = "Neutral within 0.25" if "valence" in ratings.values else "Top emotion right"
    title = f"{Path(ratings.name).name}, {len(ratings.items):,} {ratings.kind}"
    table = plain_table(title, "PCC", "Spearman", "Coverage", unseeded, check)
    for system in systems:
        try:
            scores = score(ratings, system)
        except InputError:  # it scores neither these items nor these dimensions
            continue
        report = evaluate(ratings, system, scores)
        whole = _headline(report.dimensions)
        rest = {} if seeded is None else _headline(agreement_on(~seeded, ratings, scores))
        share = report.neutral or report.top_emotion
        table.add_row(
            system.name,
            figure(whole["pcc"]),
            figure(whole["spearman"]),
            figure(whole["coverage"], ".0%"),
            figure(rest.get("pcc")),
            figure(share and share.share, ".0%"),
        )
    return table


def further(ratings: Ratings, system: System) -> Table:
    """Arousal, dominance, trust and anticipation, and how much of each is only valence."""
    scores = score(ratings, system)
    report = evaluate(ratings, system, scores)
    headings = ("PCC", "Partial", "Valence alone", "Unseeded", "Unseeded, partial")
    table = plain_table(f"{Path(ratings.name).name}, {len(ratings.items):,} items", *headings)
    for name in (name for name in FURTHER_SCORES if name in report.dimensions):
        whole, rest = report.dimensions[name], (report.unseeded or {}).get(name, Agreement(0))
        alone = agreement(name, ratings.values[name], scores["valence"], scaled=False).pcc
        row = (whole.pcc, whole.pcc_partial, alone, rest.pcc, rest.pcc_partial)
        table.add_row(name, *map(figure, row))
    return table


def nrc_tags(systems: Sequence[System], words_file: Path) -> Ratings | None:
    """People's yes-or-no tags in NRCLex, for those words of a file that it lists."""
    if not (nrc := next((each for each in systems if each.name == "NRCLex"), None)):
        return None
    words = np.unique(read_ratings(words_file).queries)
    tags = nrc.score("words", words.tolist())
    listed = ~np.isnan(tags["trust"])
    values = {name: tags[name][listed] for name in ("trust", "anticipation")}
    return Ratings("NRCLex's tags", "words", words[listed].tolist(), values)


def _headline(dimensions: dict[str, Agreement]) -> dict[str, float | None]:
    if "valence" in dimensions:
        return asdict(dimensions["valence"])
    return emotion_mean(dimensions) or asdict(next(iter(dimensions.values())))


if __name__ == "__main__":
    main()
