"""Walks over a wordnet that the affect hierarchies share."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from lisa_spark.graph.model import Wordnet
from lisa_spark.graph.operations import Table, collected, kept, least, rows, stacked, where
from lisa_spark.graph.relations import REVERSE

MAX_STEPS = 32  # WordNet's longest hypernym chain has 19.
# A walk is held on the driver, so it stops here. In WordNet the longest follows about 5,000.
MAX_EDGES = 50_000


def parts_of_speech(wordnet: Wordnet, synsets: Collection[str]) -> dict[str, str]:
    """The part of speech of each of `synsets` that the wordnet has."""
    found = rows(wordnet.synsets.select(["id", "pos"]), "id", synsets)
    return {row["id"]: row["pos"] for row in found}


def closure(
    wordnet: Wordnet, relation: str, starts: Collection[str], steps: int = MAX_STEPS
) -> dict[str, list[str]]:
    """Each synset that `relation` leads to from `starts`, with its direct targets."""
    targets: dict[str, list[str]] = {synset: [] for synset in sorted(starts)}
    if not starts:
        return targets
    edges = _stored_either_way(wordnet.relations, relation)
    edges = kept(edges) if steps > 1 else edges
    frontier, room = set(starts), MAX_EDGES
    while frontier and steps and room:
        onward = collected(least(where(edges, "src", frontier), room))
        found = dict.fromkeys((edge["src"], edge["dst"]) for edge in onward.to_pylist())
        room -= len(onward)
        present = parts_of_speech(wordnet, {dst for _, dst in found})
        frontier, steps = present.keys() - targets.keys(), steps - 1
        targets |= {synset: [] for synset in sorted(frontier)}
        for src, dst in found:
            if dst in present:
                targets[src].append(dst)
    return targets


def lineage(parents: Mapping[str, str | None], category: str) -> Iterator[str]:
    """The category, its parent, and so on up to the root."""
    current: str | None = category
    while current is not None:
        yield current
        current = parents[current]


def derived_links(
    wordnet: Wordnet, parents: Mapping[str, str | None], linked: Mapping[str, str]
) -> dict[str, str]:
    """Categories for the adjectives and verbs derived from linked nouns, and for their adverbs.

    A synset derived from several categories takes the nearest one that covers them all, unless
    that is `emotion` itself.
    """
    found: dict[str, str] = {}
    for origin_pos, relation, wanted in (("n", "derivation", "av"), ("a", "has_pertainym", "r")):
        known = {**found, **linked}
        starts = [s for s, pos in parts_of_speech(wordnet, known).items() if pos == origin_pos]
        targets = closure(wordnet, relation, starts, steps=1)
        parts = parts_of_speech(wordnet, targets)
        lineages = defaultdict(list)
        for origin, synsets in targets.items():
            for synset in synsets:
                if synset not in known and parts[synset] in wanted:
                    lineages[synset].append(list(lineage(parents, known[origin])))
        for synset, (first, *others) in lineages.items():
            shared = [name for name in first if all(name in other for other in others)]
            if shared and shared[0] != "emotion":
                found[synset] = shared[0]
    return found


def _stored_either_way(relations: Table, relation: str) -> Table:
    forward = where(relations, "relation", [relation]).select(["src", "dst"])
    backward = where(relations, "relation", [REVERSE[relation]]).select(["dst", "src"])
    return stacked(forward, backward.rename_columns(["src", "dst"])).drop_null()
