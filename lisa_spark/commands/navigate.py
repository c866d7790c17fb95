"""`lisa navigate`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from lisa_spark.commands import options

if TYPE_CHECKING:
    from lisa_spark.papers.navigation.navigator import Result


@click.command("navigate")
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@options.targets
@click.option(
    "--graph",
    "folder",
    metavar="DIR",
    help="An exported graph, or a lexicon. [default: the cached export]",
)
@options.wordnet
@options.affect
@options.conf_file
@click.option(
    "--strategy",
    type=click.Choice(["exact", "id"]),
    default="exact",
    show_default=True,
    help="`id` is Appendix I's IDProcessing, which guesses from WordNet's offsets.",
)
@click.option(
    "--lesk/--first-sense",
    default=True,
    show_default=True,
    help="How to choose among senses when no gloss speaks of a feeling.",
)
@click.option("--paths", is_flag=True, help="Show the best path to each category.")
@options.as_json
def command(
    words: tuple[str, ...],
    targets: tuple[str, ...],
    folder: str | None,
    wordnet: str | None,
    affect: str | None,
    conf_file: str | None,
    strategy: str,
    lesk: bool,
    paths: bool,
    as_json: bool,
) -> None:
    """Score words by searching the graph, with no lexicon (LISA 1.0).

    A WORD may also be a synset or a quoted sentence. Each word is the others' context. The weights
    are the paper profile's unless --conf-file names others.
    """
    import json
    from dataclasses import asdict

    from lisa_spark.graph.export import export
    from lisa_spark.graph.store import Graph
    from lisa_spark.papers.navigation.navigator import Navigator
    from lisa_spark.settings import check_relations, load_settings

    if folder and (wordnet or affect):
        raise click.UsageError("--graph has its own wordnet and hierarchy: give it or them.")
    if paths and strategy != "exact":
        raise click.UsageError("--paths needs --strategy exact.")
    settings = load_settings(conf_file or "paper", **({"targets": targets} if targets else {}))
    graph = Graph(folder) if folder else export(wordnet, affect, modern_words=settings.modern_words)
    check_relations(settings, graph.info["relations"])
    navigator = Navigator(graph, settings, strategy)
    kept, stop_words = navigator.vocabulary.split(words)
    results = navigator.navigate(navigator.vocabulary.choose(kept, lesk), paths)
    if as_json:
        found = {"strategy": strategy, "stop_words": stop_words, "words": [*map(asdict, results)]}
        click.echo(json.dumps(found, indent=2))
        return
    click.echo("\n\n".join("\n".join(_lines(result)) for result in results))
    if stop_words:
        click.echo(f"\nStop words left out: {', '.join(stop_words)}")


def _lines(result: "Result") -> Iterator[str]:
    if result.synset is None:
        yield f"{result.word!r} is not in the wordnet"
        return
    word = click.style(result.word, bold=True)
    yield f"{word}: {result.name} ({result.chosen_by}), {result.gloss}"
    if result.scores["valence"] is None:
        yield "  no path to any target"
        return
    width = max(map(len, result.scores))
    yield f"  {'':{width}}  {'score':>6}  {'weight':>8}"
    for name, score in result.scores.items():
        weight = f"{result.raw[name]:.3g}" if name in result.raw else ""
        path = " > ".join((result.paths or {}).get(name, []))
        yield f"  {name:{width}}  {score:6.3f}  {weight:>8}  {path}".rstrip()
