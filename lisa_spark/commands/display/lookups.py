"""Scores for the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from lisa_spark.lexicon.own_words import YOURS
from lisa_spark.scores import NOTICEABLE, POLES, leading_emotions


def console() -> Console:
    """Prints what it is given as text: a user's word is never markup."""
    return Console(markup=False, highlight=False, emoji=False)


def printable(text: str) -> str:
    return text if text.isprintable() else ascii(text)


def valence_text(valence: float | None) -> Text:
    if valence is None:
        return Text("none", "dim")
    colour = "" if abs(valence) < NOTICEABLE else "green" if valence > 0 else "red"
    return Text(f"{valence:+z.2f}", colour)


def leading_scores(scores: Mapping[str, Any], columns: Sequence[str]) -> list[str]:
    """What is worth showing after valence: the leading emotions, and arousal and dominance."""
    signed = [name for name in columns if name in POLES and name != "valence"]
    marked = [name for name in signed if abs(scores[name] or 0) >= NOTICEABLE]
    return [*leading_emotions(scores, columns), *marked]


def headline(word: str, scores: Mapping[str, Any], columns: Sequence[str]) -> Text:
    emotions = "".join(f"  {name} {scores[name]:.2f}" for name in leading_scores(scores, columns))
    valence = valence_text(scores["valence"])
    return Text.assemble((printable(word), "bold"), "  valence ", valence, emotions)


def show_words(results: Sequence[Mapping[str, Any]], columns: Sequence[str]) -> None:
    out = console()
    for number, result in enumerate(results):
        if number:
            out.print()
        if not result["senses"] and result["basis"] is None:
            similar = ", ".join(result.get("similar", ()))
            hint = f". Did you mean {similar}?" if similar else ""
            out.print(f"{printable(result['word'])}: not in the lexicon{hint}")
            continue
        out.print(headline(result["word"], result, columns))
        if result["basis"] == YOURS:
            out.print("Your own scores, laid over the lexicon's.")
        if result["basis"] == "derived":
            out.print(f"Derived from {result['senses'][0]['lemma']}, whose senses these are:")
        if not result["senses"]:
            continue
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
        table.add_column("sense", overflow="fold")
        table.add_column("share", justify="right")
        table.add_column("valence", justify="right")
        table.add_column("emotions", no_wrap=True)
        table.add_column("gloss")
        for sense in result["senses"]:
            emotions = (f"{name} {sense[name]:.2f}" for name in leading_scores(sense, columns))
            table.add_row(
                sense["name"] or sense["synset"],
                f"{sense['share']:.0%}",
                valence_text(sense["valence"]),
                "\n".join(emotions),
                sense["gloss"],
            )
        out.print(table)
