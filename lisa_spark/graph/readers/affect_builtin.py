"""The built-in affect hierarchy: the hyponyms of `feeling.n.01`, sorted by data/affect.tsv.

A row of that table with a parent makes a category, which its sense's hyponyms follow. A row
without one attaches its sense to a category. The rows are model-labelled.
"""

import csv
import itertools
import re
from collections import deque
from importlib import resources

from lisa_spark.graph.model import Hierarchy, Wordnet
from lisa_spark.graph.operations import rows
from lisa_spark.graph.readers.categories import KEY_COLUMNS, MAX_CATEGORIES
from lisa_spark.graph.readers.taxonomy import closure, derived_links
from lisa_spark.scores import column_of

TABLE = resources.files("lisa_spark.graph.readers") / "data" / "affect.tsv"
FEELING = "feeling%1:03:00::"
# These name feeling at large. Their hyponyms are categories; they themselves are not.
GENERAL = (FEELING, "emotion%1:12:00::", "emotional_state%1:26:00::")
UNSORTED = "ambiguous-emotion"


def derive(wordnet: Wordnet) -> Hierarchy:
    """The table's categories are there whatever the wordnet holds; the others come from it."""
    with TABLE.open(encoding="utf-8") as stream:
        table = list(csv.DictReader(stream, delimiter="\t"))
    keys = [row["sense"] for row in table if row["sense"]]
    synsets = {row["key"]: row["synset"] for row in rows(wordnet.lemmas, "key", [*keys, *GENERAL])}
    parents = {
        row["category"]: row["parent"] or None for row in table if row["parent"] or not row["sense"]
    }
    listed = {synsets[row["sense"]]: row["category"] for row in table if row["sense"] in synsets}
    placed = {
        synsets[row["sense"]]: row["category"]
        for row in table
        if row["parent"] and row["sense"] in synsets
    }
    general = [synsets[key] for key in GENERAL if key in synsets]
    linked = _add_hyponyms(wordnet, parents, placed, general) | listed
    derived = derived_links(wordnet, parents, linked)
    report = {
        "source": "built-in",
        "linked_by": {
            "sense key": len(listed),
            "hyponymy": len(linked) - len(listed),
            "derivation": len(derived),
        },
        "missing_senses": [key for key in [FEELING, *keys] if key not in synsets],
    }
    links = sorted((name, synset) for synset, name in (linked | derived).items())
    return Hierarchy(parents, links, report)


def _add_hyponyms(
    wordnet: Wordnet, parents: dict[str, str | None], placed: dict[str, str], general: list[str]
) -> dict[str, str]:
    """Give each hyponym a category in `parents`, below that of its nearest placed hypernym."""
    hyponyms = closure(wordnet, "hyponym", [*placed, *general])
    synsets = {
        row["id"]: row
        for row in rows(wordnet.synsets.select(["id", "name", "lemmas"]), "id", hyponyms)
    }
    taken = {*KEY_COLUMNS, *map(column_of, parents)}
    linked = dict(placed)
    queue = deque([*placed.items(), *((synset, UNSORTED) for synset in general)])
    while queue:
        synset, parent = queue.popleft()
        # By name, since offsets would order the same senses differently in another wordnet.
        for child in sorted(hyponyms[synset], key=lambda child: synsets[child]["name"]):
            if child not in linked and child not in general and len(parents) < MAX_CATEGORIES:
                name = _free_name(synsets[child]["lemmas"], parent, taken)
                taken.add(column_of(name))
                parents[name], linked[child] = parent, name
                queue.append((child, name))
    return linked


def _free_name(lemmas: list[str], parent: str, taken: set[str]) -> str:
    """The first lemma, qualified by the parent as in WNAH's `love-ardor` if it is in use."""
    word = "-".join(re.findall(r"[a-z0-9]+", "".join(lemmas[:1]).lower())) or "kind"
    numbered = (f"{parent}-{word}-{number}" for number in itertools.count(2))
    names = itertools.chain([word, f"{parent}-{word}"], numbered)
    return next(name for name in names if column_of(name) not in taken)
