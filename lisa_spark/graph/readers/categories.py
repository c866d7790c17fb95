"""What every affect hierarchy must satisfy: a tree, whose names can be score columns."""

import re
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from lisa_spark.errors import InputError
from lisa_spark.scores import column_of

MAX_CATEGORIES = 5000
# Columns that stand beside the scores in some table.
KEY_COLUMNS = frozenset(
    {"id", "index", "kind", "name", "pos", "lexname", "gloss", "examples", "lemmas", "seed"}
    | {"word", "lang", "synset", "synsets", "share", "sense_shares", "frequency"}
    | {"text", "matched", "reach", "valence"}
)


def check_count(categories: int, source: str) -> None:
    if categories > MAX_CATEGORIES:
        raise InputError(
            f"{source} has {categories:,} categories, and the limit is {MAX_CATEGORIES:,}. "
            "Merge or remove some."
        )


def check_tree(parents: Mapping[str, str | None], source: str) -> None:
    """Refuse categories that are not a tree, or that cannot each have a column."""
    check_count(len(parents), source)
    columns: dict[str, str] = {}
    for name, parent in parents.items():
        if not re.fullmatch(r"\w[\w-]*", name):
            raise InputError(
                f"{source} has a category {name!r}. Use only letters, digits and hyphens in a name."
            )
        column = column_of(name).lower()  # Spark and SQL ignore a column name's case.
        if column in KEY_COLUMNS or columns.setdefault(column, name) != name:
            raise InputError(
                f"In {source}, the category {name!r} needs the column `{column}`, which "
                f"{columns.get(column, 'the lexicon')} already uses. Rename the category."
            )
        if parent is not None and parent not in parents:
            raise InputError(
                f"In {source}, the parent of {name!r} is {parent!r}, which is not a category. "
                "Add it, or correct the name."
            )
    try:
        TopologicalSorter({name: [parent] for name, parent in parents.items()}).prepare()
    except CycleError as error:
        raise InputError(
            f"The categories in {source} form a cycle: {' > '.join(error.args[1])}. "
            "Give one of them another parent."
        ) from error
