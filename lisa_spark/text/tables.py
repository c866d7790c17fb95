"""A language's word lists, in its folder under data/. Their heads say what the columns mean."""

import itertools
import re
from collections.abc import Callable, Container, Iterable, Iterator
from importlib import resources
from importlib.resources.abc import Traversable
from typing import NamedTuple

from lisa_spark.text.classes import WordClass

_CHOICES = re.compile(r"\{([^{}]*)\}")
_VERB = "to "
_READ_ELSEWHERE = ("language.toml", "senses.tsv", "inflections.tsv")  # by text/languages/

VerbForms = Callable[[str], Iterable[str]]


class Tables(NamedTuple):
    """A form is written as the tokenizer reads it: in lower case, with spaces between words."""

    grammar: dict[str, WordClass]
    scores: list[dict[str, float]]  # one for each row of the tables of labels
    labels: dict[str, int]  # each form's item of `scores`
    verbs: dict[str, str]  # the forms that "to ..." entries stand for, and the verb of each
    asides: set[str]
    literal: set[str]


def read_tables(language: str, verb_forms: VerbForms, only: Container[str] = ()) -> Tables:
    """Every table but grammar.tsv and literal.tsv holds labels. No form has two entries."""
    folder = resources.files("lisa_spark.text").joinpath("data").joinpath(language)
    tables = Tables({}, [], {}, {}, set(), set())

    def enter(table: dict, entries: list[str], value: object) -> None:
        for entry in entries:
            if entry.startswith(_VERB):
                verb = entry.removeprefix(_VERB)
                # A form that is listed in its own right, before or after, keeps that entry.
                for form in (form for form in (verb, *verb_forms(verb)) if form not in table):
                    table[form], tables.verbs[form] = value, verb
            else:
                table[entry] = value

    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name in _READ_ELSEWHERE or (only and file.name not in only):
            continue
        for cells, entries in rows_of(file):
            if file.name == "grammar.tsv":
                enter(tables.grammar, entries, WordClass[cells[0].upper()])
            elif file.name == "literal.tsv":
                tables.literal.update(entries)
            else:
                enter(tables.labels, entries, len(tables.scores))
                tables.scores.append(_scores(*cells))
                if file.name == "asides.tsv":
                    tables.asides.update(entries)
    return tables


def plain_labels(language: str) -> dict[str, dict[str, float]]:
    """The scores of the entries that are written out, with no choices. They are quick to read."""
    labels: dict[str, dict[str, float]] = {}
    for file in resources.files("lisa_spark.text").joinpath("data").joinpath(language).iterdir():
        if file.name not in ("grammar.tsv", "literal.tsv"):
            for *cells, entries in _cells(file):
                labels |= dict.fromkeys(entries.split(", "), _scores(*cells))
    return labels


def _cells(file: Traversable) -> list[list[str]]:
    lines = file.read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")][1:]


def rows_of(file: Traversable) -> Iterator[tuple[list[str], list[str]]]:
    """The first cells of each run of like rows, and the entries in their last cells."""
    for cells, alike in itertools.groupby(_cells(file), lambda row: row[:-1]):
        written = (entry.replace(" _", " ,") for row in alike for entry in row[-1].split(", "))
        yield cells, [each for entry in written for each in _alternatives(entry)]


def _alternatives(entry: str) -> Iterable[str]:
    if "|" not in entry or "{" not in entry:
        return (entry,)
    parts = _CHOICES.split(entry)
    choices = (part.split("|") if at % 2 else [part] for at, part in enumerate(parts))
    return map("".join, itertools.product(*choices))


def _scores(valence: str, others: str) -> dict[str, float]:
    value = float(valence)
    scores = {"valence": value, "positive": max(value, 0), "negative": max(-value, 0)}
    return scores | {name: float(level) for name, level in re.findall(r"(\w+)=(\S+)", others)}
