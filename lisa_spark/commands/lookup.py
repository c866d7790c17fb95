"""`lisa lookup`."""

import json

import click

from lisa_spark.api import Lexicon
from lisa_spark.commands import options


@click.command("lookup")
@click.argument("words", metavar="WORD...", nargs=-1, required=True)
@options.lexicon
@options.lang
@options.as_json
def command(words: tuple[str, ...], lexicon: str, lang: str, as_json: bool) -> None:
    """Show the scores of words, and of each of their senses. Put a phrase in quotes.

    A WORD may also be a synset's id or name.
    """
    opened = Lexicon.open(lexicon)
    results = [opened.describe(word, lang) for word in words]
    if as_json:
        click.echo(json.dumps(results, indent=2, ensure_ascii=False))
    else:
        from lisa_spark.commands.display.words import show_words

        show_words(results, opened.columns)
