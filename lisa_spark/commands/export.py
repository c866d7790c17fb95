"""`lisa export`."""

import json

import click

from lisa_spark.commands import options, table_options


@click.command("export")
@click.option(
    "--out",
    metavar="DIR",
    default="out/graph",
    show_default=True,
    help="The graph's folder or URI.",
)
@options.wordnet
@options.affect
@options.translations
@table_options.encoding
@click.option(
    "--modern-words/--no-modern-words",
    default=True,
    help="Add today's words and senses to the default wordnet, or leave it as it is.",
)
@options.as_json
def command(
    out: str,
    wordnet: str | None,
    affect: str | None,
    translations: tuple[str, ...],
    encoding: str | None,
    modern_words: bool,
    as_json: bool,
) -> None:
    """Write a wordnet and its affect hierarchy as Parquet tables. Needs no Spark."""
    from lisa_spark.graph.export import GRAPH, copy_graph, export
    from lisa_spark.graph.summary import summary
    from lisa_spark.storage.folders import Folder
    from lisa_spark.storage.publish import check_replaceable

    check_replaceable(Folder.at(out), GRAPH)
    graph = export(wordnet, affect, translations, modern_words, encoding)
    copy_graph(graph, out)
    if as_json:
        click.echo(json.dumps(graph.info, indent=2))
    else:
        click.echo("\n".join([*summary(graph.info), f"Wrote {out}."]))
