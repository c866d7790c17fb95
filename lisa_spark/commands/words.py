"""`lisa words`."""

import click

from lisa_spark.commands import options, table_options
from lisa_spark.storage.tabular.formats import STANDARD_STREAM, Target


@click.command("words")
@click.option("--pos", metavar="NAME", help="One part of speech: noun, verb, adjective or adverb.")
@click.option("--top", metavar="N", type=click.IntRange(1), help="Only the N highest on --by.")
@click.option("--by", metavar="SCORE", help="Such as fear, or negative. [default: valence]")
@click.option("--phrases", is_flag=True, help="List phrases too.")
@click.option("--inflections/--no-inflections", default=True, help="[default: with them]")
@options.lexicon
@options.words
@table_options.encoding
@table_options.writes_table
def command(
    target: Target,
    pos: str | None,
    top: int | None,
    by: str | None,
    phrases: bool,
    inflections: bool,
    lexicon: str,
    words: str | None,
    encoding: str | None,
) -> None:
    """Write a flat list of words and their scores, to join on in R, SQL or a spreadsheet.

    \b
    lisa words --out words.csv
    lisa words --pos adjective --top 20 --by fear
    """
    from lisa_spark.commands.scoring.rows import rounded
    from lisa_spark.storage.tabular.writer import Writer
    from lisa_spark.text.word_list import top_words, word_list

    table = word_list(options.open_lexicon(lexicon, words, encoding), pos, phrases, inflections)
    if top or by:
        table = top_words(table, by or "valence", top or len(table))
    Writer(target).write([rounded(table)])
    if target.location != STANDARD_STREAM:
        click.echo(f"Words written to {target.location}: {len(table):,}.", err=True)
