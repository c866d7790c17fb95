"""`lisa explain`."""

import json

import click

from lisa_spark.commands import options


@click.command("explain")
@click.argument("word")
@options.lexicon
@options.lang
@options.targets
@click.option("--all", "whole", is_flag=True, help="Show minor senses and faint emotions too.")
@options.as_json
def command(
    word: str, lexicon: str, lang: str, targets: tuple[str, ...], whole: bool, as_json: bool
) -> None:
    """Show why a word or a synset got its scores: seeds, relations and refinement."""
    from lisa_spark.commands.display.explanation import explanation_tree
    from lisa_spark.commands.display.words import console
    from lisa_spark.explanation.explain import Explainer

    explainer = Explainer(lexicon)
    result = explainer.explain(word, lang, targets)
    if as_json:
        click.echo(json.dumps(result, indent=2, ensure_ascii=False))
    else:
        console().print(explanation_tree(result, explainer.lexicon.columns, whole or bool(targets)))
