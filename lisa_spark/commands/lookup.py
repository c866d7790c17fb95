"""`lisa lookup`."""

import json

import click

from lisa_spark.commands import options, table_options


@click.command("lookup")
@click.argument("sought", metavar="WORD...", nargs=-1, required=True)
@options.lexicon
@options.words
@table_options.encoding
@options.lang
@options.as_json
def command(
    sought: tuple[str, ...],
    lexicon: str,
    words: str | None,
    encoding: str | None,
    lang: str,
    as_json: bool,
) -> None:
    """Show the scores of words, and of each of their senses. Put a phrase in quotes.

    A WORD may also be a synset's id or name.
    """
    opened = options.open_lexicon(lexicon, words, encoding)
    results = [opened.describe(word, lang) for word in sought]
    if as_json:
        click.echo(json.dumps(results, indent=2, ensure_ascii=False))
    else:
        from lisa_spark.commands.display.lookups import show_words

        show_words(results, opened.columns)
