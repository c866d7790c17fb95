"""Affect categories and links that a user's own graph gives as vertices and edges."""

from dataclasses import replace

from lisa_spark.errors import InputError
from lisa_spark.graph.model import CATEGORY_PREFIX, Hierarchy
from lisa_spark.graph.operations import collected, rows
from lisa_spark.graph.readers.affect_builtin import derive
from lisa_spark.graph.readers.categories import check_count, check_tree
from lisa_spark.graph.readers.taxonomy import parts_of_speech
from lisa_spark.graph.readers.wordnet_tables import OwnGraph
from lisa_spark.scores import column_of


def hierarchy_of(graph: OwnGraph, chosen: Hierarchy | None, source: str) -> Hierarchy:
    """The graph's links on its own tree, if it has one, or else on `chosen` or the built-in one.

    `chosen`, from --affect, replaces a graph's own tree together with that tree's links.
    """
    own = _own_tree(graph, source)
    if own and chosen:
        return chosen
    return _with_own_links(own or chosen or derive(graph.wordnet), graph, source)


def _own_tree(graph: OwnGraph, source: str) -> Hierarchy | None:
    """The graph's categories, if its edges arrange them in a tree."""
    edges = _edges(graph, "affect_parent", "affect_child")
    if not edges:
        return None
    check_count(len(graph.categories), source)
    ids = collected(graph.categories)["id"].to_pylist()
    parents: dict[str, str | None] = dict.fromkeys(map(_name, ids))
    for edge in edges:
        child, parent = _name(edge["src"]), _name(edge["dst"])
        if edge["relation"] == "affect_child":
            child, parent = parent, child
        parents.setdefault(parent, None)
        if parents.get(child) not in (None, parent):
            raise InputError(
                f"In {source}, the category {child!r} has two parents, {parents[child]!r} and "
                f"{parent!r}. Keep one."
            )
        parents[child] = parent
    check_tree(parents, source)
    return Hierarchy(parents, [], {"source": "the graph's own"})


def _with_own_links(hierarchy: Hierarchy, graph: OwnGraph, source: str) -> Hierarchy:
    """Add the graph's `affect` edges, which name a category or its score column."""
    edges = _edges(graph, "affect")
    names = {column_of(name): name for name in hierarchy.parents}
    present = parts_of_speech(graph.wordnet, {edge["dst"] for edge in edges})
    links = set()
    for edge in edges:
        name = names.get(column_of(_name(edge["src"])))
        if name is None:
            raise InputError(
                f"In {source}, an `affect` edge starts at {edge['src']!r}, which is not a "
                f"category. It must lead from one such as {CATEGORY_PREFIX}joy to a synset."
            )
        if edge["dst"] in present:
            links.add((name, edge["dst"]))
    report = hierarchy.report | {
        "linked_by": hierarchy.report.get("linked_by", {})
        | {"the graph's edges": len(links - set(hierarchy.links))},
        "missing_synsets": sorted({edge["dst"] for edge in edges} - present.keys()),
    }
    return replace(hierarchy, links=sorted({*hierarchy.links, *links}), report=report)


def _edges(graph: OwnGraph, *relations: str) -> list[dict[str, str]]:
    """In an order that does not depend on how the table was split."""
    edges = rows(graph.affect_edges, "relation", relations)
    return sorted(edges, key=lambda edge: (edge["src"], edge["dst"]))


def _name(vertex: str) -> str:
    return vertex.removeprefix(CATEGORY_PREFIX)
