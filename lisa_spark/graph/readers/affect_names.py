"""Finding a category's noun synset by name and ancestry, when its offset is another WordNet's."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from lisa_spark.graph.model import Wordnet
from lisa_spark.graph.operations import rows
from lisa_spark.graph.readers.taxonomy import closure, lineage
from lisa_spark.graph.spelling import normalise

# WNAH tells homonyms apart with these, or with the parent's name: negative-fear, love-ardor.
_QUALIFIERS = {"positive", "negative", "ambiguous", "neutral", "general"}


def link_by_name(
    wordnet: Wordnet, parents: Mapping[str, str | None], categories: Collection[str]
) -> dict[str, str]:
    """The category of each noun synset that one of `categories` names."""
    words = {name: _words(name) for name in parents}
    senses = defaultdict(list)
    for sense in rows(
        wordnet.lemmas, "word", {word for name in categories for word in words[name]}
    ):
        if sense["pos"] == "n":
            senses[sense["word"]].append(sense)
    candidates = {sense["synset"] for found in senses.values() for sense in found}
    above = closure(wordnet, "hypernym", candidates)
    below = closure(wordnet, "hyponym", candidates, steps=1)
    synsets = {row["id"]: row for row in rows(wordnet.synsets, "id", {*above, *below})}
    children = defaultdict(set)
    for name, parent in parents.items():
        children[parent].update(words[name])

    def lemmas(ids: Collection[str]) -> set[str]:
        return {normalise(lemma) for synset in ids for lemma in synsets[synset]["lemmas"]}

    def evidence(name: str, synset: str) -> float:
        """Shared ancestors, nearer ones counting more, shared children, and being a feeling."""
        ancestors = lemmas(_ancestors(above, synset))
        _, *forebears = lineage(parents, name)
        return (
            sum(1 / step for step, up in enumerate(forebears, 1) if ancestors & set(words[up]))
            + bool(lemmas(above[synset]) & {w for up in forebears[:1] for w in words[up]})
            + bool(lemmas(below[synset]) & children[name])
            + ("feeling" in ancestors)
            + (synsets[synset]["lexname"] == "noun.feeling")
        )

    ranked = sorted(
        (-score, place, _not_first(synsets[sense["synset"]], word), sense["rank"], name, synset)
        for name in categories
        for place, word in enumerate(words[name])
        for sense in senses[word]
        if (score := evidence(name, synset := sense["synset"])) or len(senses[word]) == 1
    )
    linked: dict[str, str] = {}
    done = set()
    for *_, name, synset in ranked:
        if name not in done and synset not in linked:
            linked[synset] = name
            done.add(name)
    return linked


def _words(category: str) -> list[str]:
    """What a category may be called in a wordnet, likeliest first."""
    name = normalise(category)
    first, _, rest = name.partition("-")
    words = [name, name.replace("-", " "), rest]
    if first not in _QUALIFIERS and first != "self" and not rest.count("-"):
        words.append(first)
    return [word for word in dict.fromkeys(words) if word]


def _ancestors(above: Mapping[str, list[str]], synset: str) -> set[str]:
    found: set[str] = set()
    frontier = set(above[synset])
    while frontier:
        found |= frontier
        frontier = {parent for child in frontier for parent in above[child]} - found
    return found


def _not_first(synset: Mapping[str, list[str]], word: str) -> bool:
    """Whether the word is other than the synset's first, which is the one WNAH mostly took."""
    return [normalise(lemma) for lemma in synset["lemmas"][:1]] != [word]
