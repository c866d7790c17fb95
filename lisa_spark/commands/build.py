"""`lisa build`."""

from typing import Any

import click

from lisa_spark.commands import options


@click.command("build")
@click.option(
    "--out",
    metavar="DIR",
    default="out/lexicon",
    show_default=True,
    help="The lexicon's folder or Hadoop URI.",
)
@options.conf_file
@options.targets
@click.option(
    "--seeds",
    "seeds_file",
    metavar="FILE",
    help="Your own seeds: a table of `word` or `sense`, `valence`, and any emotions.",
)
@options.wordnet
@options.affect
@options.translations
@click.option(
    "--engine",
    type=click.Choice(["pregel", "dijkstra"]),
    default="pregel",
    show_default=True,
    help="Propagate in GraphFrames supersteps, or on the driver with SciPy and no jar.",
)
@options.master
@click.option(
    "--jars", metavar="JAR,JAR", default="", help="GraphFrames' jars. [default: downloaded once]"
)
def command(conf_file: str | None, targets: tuple[str, ...], jars: str, **given: Any) -> None:
    """Build a lexicon from a wordnet, with Spark."""
    from lisa_spark.runtime.session import check_spark
    from lisa_spark.settings import load_settings

    settings = load_settings(conf_file, **({"targets": targets} if targets else {}))
    check_spark()

    from lisa_spark.build.pipeline import build
    from lisa_spark.build.plan import Request
    from lisa_spark.runtime.progress import Progress

    request = Request(settings=settings, jars=tuple(filter(None, jars.split(","))), **given)
    counts = build(request, Progress())["counts"]
    click.echo(f"Wrote {request.out}: {counts['scored']:,} of {counts['senses']:,} senses scored.")
