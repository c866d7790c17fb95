"""`lisa explain`."""

import json

import click

from lisa_spark.commands import options, table_options
from lisa_spark.text.languages.codes import AUTO


@click.command("explain")
@click.argument("parts", metavar="WORD | SENTENCE", nargs=-1, required=True)
@options.lexicon
@options.words
@table_options.encoding
@options.lang
@options.targets
@click.option("--sentence", is_flag=True, help="Read even a word or a known phrase as a text.")
@click.option("--all", "whole", is_flag=True, help="Show minor senses and plain words too.")
@options.as_json
def command(
    parts: tuple[str, ...],
    lexicon: str,
    words: str | None,
    encoding: str | None,
    lang: str,
    targets: tuple[str, ...],
    sentence: bool,
    whole: bool,
    as_json: bool,
) -> None:
    """Show why a word, a synset or a sentence got its scores.

    For a word: its senses, seeds, relations and refinement. For a sentence: the words that
    scored, and the rules that acted on each.
    """
    from lisa_spark.commands.display.explanation import explanation_tree
    from lisa_spark.commands.display.lookups import console
    from lisa_spark.commands.display.sentences import sentence_view

    text, opened = " ".join(parts), options.open_lexicon(lexicon, words, encoding)
    sentence |= lang == AUTO  # a word alone does not tell its language
    if not sentence and len(text.split()) > 1:  # unless WordNet lists it: heart attack
        sentence = (
            lang == "auto"
            or opened.score_words([text], lang)["basis"].null_count > 0
            or not text[-1].isalnum()
        )
    if sentence:
        result = {"text": text} | opened.score_text(text, terms=True, lang=lang)
    else:
        from lisa_spark.explanation.explain import Explainer

        result = Explainer(lexicon, opened.own).explain(text, lang, targets)
    if as_json:
        click.echo(json.dumps(result, indent=2, ensure_ascii=False))
    elif sentence:
        console().print(sentence_view(text, result, opened.columns, whole, lang))
    else:
        console().print(explanation_tree(result, opened.columns, whole or bool(targets)))
