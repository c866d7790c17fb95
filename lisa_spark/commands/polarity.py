"""`lisa polarity`."""

import click

from lisa_spark.commands import options, table_options

METHODS = ("base", "cpp-naive", "cpp-sorted", "cpp-plus")


@click.command("polarity")
@click.option(
    "--graph", metavar="DIR", required=True, help="An exported graph, or a lexicon's folder."
)
@click.option(
    "--labels",
    metavar="FILE",
    required=True,
    help="A table of labels, Micro-WNOp, or plWordNet's annotation CSV.",
)
@click.option(
    "--method",
    type=click.Choice(METHODS, case_sensitive=False),
    multiple=True,
    help="Repeatable with --folds. [default: cpp-plus; with --folds, all four]",
)
@click.option("--out", metavar="DIR", help="Write every synset's label here, as Parquet.")
@click.option(
    "--folds", type=click.IntRange(2, 100), metavar="N", help="Cross-validate in N folds."
)
@click.option(
    "--lexicon",
    metavar="DIR",
    help="The lexicon whose scores cpp-plus uses. [default: --graph, if that is a lexicon; else "
    "LISA_LEXICON, out/lexicon or the bundled one, if of the same wordnet]",
)
@click.option("--no-lexicon", is_flag=True, help="Run cpp-plus without a lexicon's scores.")
@table_options.encoding
@options.as_json
@options.master
def command(
    graph: str,
    labels: str,
    method: tuple[str, ...],
    out: str | None,
    folds: int | None,
    lexicon: str | None,
    no_lexicon: bool,
    encoding: str | None,
    as_json: bool,
    master: str | None,
) -> None:
    """Spread your own positive, negative and neutral labels over a wordnet."""
    methods = [name for name in METHODS if name in method]
    if len(methods) > 1 and (out or not folds):
        raise click.UsageError("Give one --method, or compare several with --folds and no --out.")
    methods = methods or list(METHODS if folds else METHODS[-1:])
    if lexicon and "cpp-plus" not in methods:
        raise click.UsageError("Only --method cpp-plus uses a --lexicon.")
    if lexicon and no_lexicon:
        raise click.UsageError("Give --lexicon or --no-lexicon, and not both.")
    if out == "":
        raise click.UsageError("--out is empty. Name a folder.")

    from lisa_spark.runtime.requirements import check_spark

    check_spark()

    import json

    from rich.console import Console

    from lisa_spark.commands.display import polarity as display
    from lisa_spark.papers.polarity import job
    from lisa_spark.papers.polarity.scores import lexicon_for
    from lisa_spark.runtime.progress import Progress

    if "cpp-plus" in methods and not no_lexicon:
        lexicon = lexicon or lexicon_for(graph, options.usual_lexicon())
    chosen = job.PolarityOptions(graph, labels, methods, lexicon, folds, out, master, encoding)
    result = job.run(chosen, Progress())
    if as_json:
        click.echo(json.dumps(result, indent=2, allow_nan=False))
    else:
        Console().print(*display.render(result), sep="\n")
