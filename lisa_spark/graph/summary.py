"""What an export linked and dropped, in a few lines for people."""

from collections.abc import Iterator, Sequence
from typing import Any

from lisa_spark.graph.model import PARTS_OF_SPEECH

_AFFECT_LISTS = {
    "missing_senses": "Senses of the built-in hierarchy that this wordnet lacks",
    "missing_offsets": "Offsets that this wordnet lacks",
    "missing_synsets": "Synsets that `affect` edges name and the graph lacks",
    "unlinked_categories": "Categories that found no synset",
    "unknown_categories": "Categories that the synset file uses and the hierarchy lacks",
    "repeated_categories": "Categories defined twice, of which the first row is kept",
}


def summary(info: dict[str, Any]) -> list[str]:
    """Lines that describe a graph, given its graph.json."""
    counts, report = info["counts"], info["report"]
    return [
        f"Graph: {counts['vertices']:,} vertices, {counts['edges']:,} edges and "
        f"{counts['lemmas']:,} word senses (wordnet version: {info['wordnet_version']}).",
        *_added(report.get("wordnet", {})),
        *_dropped(report.get("wordnet", {})),
        *_affect(report["affect"]),
        *map(_translations, report.get("translations", {}).get("files", [])),
    ]


def _added(report: dict[str, Any]) -> Iterator[str]:
    if added := report.get("added"):
        yield (
            f"Added from today's English: {added['synsets']:,} synsets and {added['senses']:,} "
            f"word senses, with {added['words']:,} words that WordNet lacks."
        )


def _dropped(report: dict[str, Any]) -> Iterator[str]:
    if dangling := report.get("dangling_edges"):
        common = [f"{relation} {count:,}" for relation, count in dangling.items()]
        yield f"Dropped {sum(dangling.values()):,} dangling edges: {_some(common)}."
    if senses := report.get("dangling_senses"):
        yield f"Dropped {senses:,} word senses whose synset is absent."
    if absent := report.get("absent_files"):
        yield f"The database lacks {', '.join(absent)}, so some inflections or counts are unknown."
    if others := report.get("other_parts_of_speech"):
        yield f"Dropped {others:,} synsets that are not nouns, verbs, adjectives or adverbs."


def _affect(report: dict[str, Any]) -> Iterator[str]:
    ways = {way: count for way, count in report.get("linked_by", {}).items() if count}
    detail = ", ".join(f"{count:,} by {way}" for way, count in ways.items())
    yield (
        f"Affect hierarchy ({report.get('source', 'given')}): {report['categories']:,} categories, "
        f"{report['links']:,} links to synsets{f' ({detail})' if detail else ''}."
    )
    if foreign := report.get("foreign_offsets"):
        parts = ", ".join(name for pos, name in PARTS_OF_SPEECH.items() if pos in foreign)
        yield f"The files' {parts} offsets are another WordNet's and were not used."
    for key, title in _AFFECT_LISTS.items():
        if names := report.get(key):
            yield f"{title} ({len(names):,}): {_some(names)}."


def _translations(report: dict[str, Any]) -> str:
    return (
        f"Translations ({', '.join(report['languages'])}): {report['linked']:,} lemmas linked by "
        f"{report['linked_by']}, {report['dropped']:,} dropped for want of their synset."
    )


def _some(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if names[most:] else "")
