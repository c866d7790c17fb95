"""A scored text for the terminal: its words in colour, and what the rules did to each."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Group
from rich.table import Table
from rich.text import Text

from lisa_spark.commands.display.lookups import headline, valence_text
from lisa_spark.explanation.highlights import pieces
from lisa_spark.scores import leading_emotions

_STYLES = {"positive": "bold green", "negative": "bold red", None: ""}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")  # a user's text is never an escape code


def sentence_view(
    text: str, scores: Mapping[str, Any], columns: Sequence[str], whole: bool, lang: str
) -> Group:
    """Unless `whole`, the terms with no feeling are left out."""
    text = _CONTROL.sub(" ", text)
    terms = scores["terms"] or []
    coloured = Text.assemble(*((piece.text, _STYLES[piece.side]) for piece in pieces(text, terms)))
    if scores["valence"] is None:
        cause = "it has no known word"
        if scores["language"] == "und":
            cause = "it is in a language that is not read"
        elif lang == "eng" and scores["language"] not in (None, lang):
            cause = f"it is not English. Try --lang {scores['language']}"
        return Group(coloured, Text(f"No scores: {cause}."))
    verdict = ", ".join(filter(None, (scores["sentiment"], scores["top_emotion"])))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True)
    table.add_column("term", overflow="fold")
    table.add_column("valence", justify="right")
    table.add_column("weight", justify="right")
    table.add_column("emotions")
    table.add_column("rules")
    for term in terms:
        emotions = leading_emotions(term, columns)
        if whole or term["valence"] or term["rules"] or emotions:
            table.add_row(
                text[term["start"] : term["end"]],
                valence_text(term["valence"]),
                f"{term['weight']:.2f}",
                ", ".join(f"{name} {term[name]:.2f}" for name in emotions),
                ", ".join(term["rules"]).replace("_", " "),
            )
    return Group(coloured, headline(verdict, scores, columns), *[table] * bool(table.rows))
