"""`lisa score`."""

import codecs
import re
import sys
from typing import Any

import click

from lisa_spark.commands import options
from lisa_spark.commands.scoring.request import (
    INPUT_FORMATS,
    OUTPUT_FORMATS,
    STANDARD_STREAM,
    Request,
)


def _delimiter(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    value = "\t" if value in ("tab", r"\t") else value
    if value is not None and not re.fullmatch(r'[^\w"\r\n.-]', value):
        raise click.BadParameter("give one punctuation mark, or `tab`.")
    return value


def _encoding(_context: click.Context, _option: click.Parameter, value: str) -> str:
    try:
        "".encode(value)
    except LookupError:
        raise click.BadParameter("try utf-8, utf-16, cp1252 or latin-1.") from None
    return "utf-8" if codecs.lookup(value).name.startswith("utf-8") else value


def _prefix(_context: click.Context, _option: click.Parameter, value: str) -> str:
    if not re.fullmatch(r"([^\W\d]\w*)?", value):
        raise click.BadParameter("use letters, digits and underscores, such as lisa_.")
    return value


@click.command("score")
@click.argument("source", metavar="[FILE]", default=STANDARD_STREAM)
@options.lexicon
@click.option("--text", metavar="COLUMN", help="The column to score. [default: text]")
@click.option(
    "-o", "--out", metavar="FILE", default=STANDARD_STREAM, help="[default: standard output]"
)
@click.option(
    "--format",
    "input_format",
    type=click.Choice(INPUT_FORMATS),
    help="The input's format. [default: by its name]",
)
@click.option(
    "--to",
    "output_format",
    type=click.Choice(OUTPUT_FORMATS),
    help="The output's format. [default: by its name, or as the input]",
)
@click.option("--terms", is_flag=True, help="Add the matched terms, with senses and scores.")
@click.option(
    "--senses",
    type=click.Choice(["average", "lesk"]),
    default="average",
    show_default=True,
    help="Average each word's senses, or pick one from its neighbours.",
)
@click.option("--prefix", default="", callback=_prefix, help="Put this before the added names.")
@click.option("--delimiter", metavar="CHAR", callback=_delimiter, help="[default: the header's]")
@click.option("--quotes/--no-quotes", default=None, help="Whether a quote can enclose a cell.")
@click.option("--encoding", default="utf-8", show_default=True, callback=_encoding)
@click.option("--spark", is_flag=True, help="Run as a Spark job; --out is then a new folder.")
@options.master
def command(lexicon: str, spark: bool, master: str | None, **asked: Any) -> None:
    """Add emotion scores to each row of CSV, TSV, JSON Lines, Parquet or plain lines.

    \b
    lisa score reviews.csv --text body --out scored.csv
    echo "not a bad day" | lisa score
    """
    from lisa_spark.api import Lexicon

    request = Request(**asked)
    if spark or master:
        if STANDARD_STREAM in (request.source, request.out):
            raise click.UsageError("A Spark job needs an input FILE and an --out folder.")
        from lisa_spark.runtime.session import spark_session

        opened = Lexicon.open(lexicon)
        with spark_session("lisa score", master) as session:
            from lisa_spark.commands.scoring.cluster import score_files

            score_files(session, request, opened)
        click.echo(f"Wrote {request.out}.", err=True)
        return

    from lisa_spark.commands.scoring.local import score_file

    scorer = Lexicon.open(lexicon).scorer(request.senses)
    if request.source == STANDARD_STREAM and sys.stdin.isatty():
        click.echo("Type a text on each line, and Ctrl-D to stop.", err=True)
    counts = score_file(request, scorer)
    if counts.blank_lines:
        click.echo(f"Blank lines passed over: {counts.blank_lines:,}.", err=True)
    if request.out != STANDARD_STREAM:
        unmatched = f"{counts.unmatched:,} with no known term"
        click.echo(f"Rows written to {request.out}: {counts.rows:,} ({unmatched}).", err=True)
