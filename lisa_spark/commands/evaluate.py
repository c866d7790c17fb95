"""`lisa evaluate`."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lisa_spark.commands import options
from lisa_spark.commands.table_options import reads_table
from lisa_spark.storage.tabular.formats import Source

if TYPE_CHECKING:
    from lisa_spark.evaluation.layout import Hints
    from lisa_spark.evaluation.systems import System


def _check_scale(_context: click.Context, _option: click.Parameter, ends: Any) -> Any:
    if ends and not -math.inf < ends[0] < ends[1] < math.inf:
        raise click.BadParameter("give the lowest value and then the highest, such as 1 9.")
    return ends


def _column_options(prefix: str, whose: str) -> Callable[[Any], Any]:
    item = click.option(
        f"{prefix}item-column",
        metavar="COLUMN",
        help=f"The name or number of the column of words, synsets or texts in {whose}.",
    )
    column = click.option(
        f"{prefix}column",
        metavar="[SCORE=]COLUMN",
        multiple=True,
        help=f"The column of {whose} that holds valence, or another SCORE: fear=3. Repeatable.",
    )
    scale = click.option(
        f"{prefix}scale",
        metavar="LOW HIGH",
        type=(float, float),
        callback=_check_scale,
        help=f"The ends of the scale in {whose}.",
    )
    return lambda function: item(column(scale(function)))


@click.command("evaluate")
@click.argument("source", metavar="FILE")
@options.lexicon
@options.words
@options.as_json
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Draw scatter plots: .png, .svg or .pdf.",
)
@_column_options("--", "FILE")
@click.option("--kind", type=click.Choice(["words", "synsets", "texts"]), help="What FILE rates.")
@click.option(
    "--labels",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The names of FILE's label numbers, one a line, from 0.",
)
@click.option("--skip-sense-cues", is_flag=True, help="Leave out words such as `bank (river)`.")
@click.option("--lang", default="eng", show_default=True, help="The language of FILE's items.")
@_column_options("--lexicon-", "a table given as --lexicon")
@click.option(
    "--misses",
    type=click.IntRange(0),
    default=5,
    show_default=True,
    metavar="N",
    help="How many of the worst misses to list for each score.",
)
@click.option(
    "--resamples",
    type=click.IntRange(0, 100_000),
    default=1000,
    show_default=True,
    metavar="N",
    help="Bootstrap resamples; 0 for no intervals.",
)
@reads_table
def command(
    source: Source, as_json: bool, plot: Path | None, misses: int, resamples: int, **given: Any
) -> None:
    """Measure a lexicon against the human ratings in FILE.

    FILE is a table of rated words, synsets or texts. --lexicon is a lexicon's folder, a table of
    scores, or one of sentiwordnet, vader, nrclex and textblob.
    """
    import json
    from dataclasses import asdict, replace

    from rich.console import Console

    from lisa_spark.commands.display import evaluation as display
    from lisa_spark.evaluation import plots, report
    from lisa_spark.evaluation.ratings import read_ratings

    if plot:
        plots.check_can_plot(plot)
    hints = replace(_hints(given, "--"), kind=given["kind"], labels=given["labels"])
    ratings = read_ratings(source, hints)
    if given["skip_sense_cues"]:
        ratings = ratings.without_sense_cues()
    system = _system(
        given["lexicon"],
        given["words"],
        given["lang"],
        _hints(given, "--lexicon-"),
        source.encoding,
    )
    scores = report.score(ratings, system)
    result = report.evaluate(ratings, system, scores, resamples, misses)
    if as_json:
        click.echo(json.dumps(asdict(result), indent=2, allow_nan=False))
    else:
        Console().print(*display.render(result), sep="\n")
    if plot:
        plots.plot(plot, result, ratings, scores)


def _hints(given: dict[str, Any], prefix: str) -> "Hints":
    from lisa_spark.evaluation.layout import Hints
    from lisa_spark.evaluation.scales import Scale
    from lisa_spark.scores import column_of

    key = prefix[2:].replace("-", "_")
    pairs = (value.rpartition("=") for value in given[f"{key}column"])
    ratings = {column_of(score.lower()) or "valence": column for score, _, column in pairs}
    if len(ratings) < len(given[f"{key}column"]):
        raise click.UsageError(f"Say which score each {prefix}column holds, as in fear=COLUMN.")
    ends = given[f"{key}scale"]
    return Hints(given[f"{key}item_column"], ratings, scale=ends and Scale(*ends), prefix=prefix)


def _system(
    name: str, words: str | None, lang: str, hints: "Hints", encoding: str | None
) -> "System":
    from lisa_spark.evaluation.peers import PEERS, open_peer
    from lisa_spark.evaluation.ratings import read_ratings
    from lisa_spark.evaluation.systems import ScoreTable

    if words and (Path(name).is_file() or name.lower() in PEERS):
        raise click.UsageError(
            "--words goes with one of our lexicons, and not with a table or peer."
        )
    if Path(name).is_file():
        return ScoreTable(read_ratings(Source(name, encoding=encoding), hints))
    if name.lower() in PEERS and not Path(name).exists():
        return open_peer(name)

    from lisa_spark.evaluation.ours import Ours

    return Ours(options.open_lexicon(name, words, encoding), name, lang)
