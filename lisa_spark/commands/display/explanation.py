"""An explanation as a tree for the terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.text import Text
from rich.tree import Tree

from lisa_spark.commands.display.lookups import headline, leading_scores
from lisa_spark.lexicon.origins import GRADED, HIERARCHY, NEUTRAL_NAME, USER
from lisa_spark.lexicon.own_words import YOURS
from lisa_spark.scores import channels_of

_SMALL_SHARE = 0.05
_ORIGINS = {GRADED: "a model-labelled seed", USER: "your seed", NEUTRAL_NAME: "a neutral name"}


def explanation_tree(result: Mapping[str, Any], columns: Sequence[str], whole: bool) -> Tree:
    """Unless `whole`, minor senses are only counted, and faint emotions left out."""
    tree = Tree(headline(result["word"], result, columns))
    if result["basis"] == YOURS:
        tree.add("your own scores, laid over the lexicon's")
    senses = sorted(result["senses"], key=lambda sense: -sense["share"])
    shown = [sense for sense in senses if whole or sense["share"] >= _SMALL_SHARE] or senses[:1]
    for sense in shown:
        label = headline(sense["name"] or sense["synset"], sense, columns)
        label.append(f"  ({sense['share']:.0%} of the word)")
        if sense["gloss"]:
            label.append(f"\n{sense['gloss']}", "dim")
        _add_reasons(tree.add(label), sense, columns, whole)
    if rest := senses[len(shown) :]:
        share = sum(sense["share"] for sense in rest)
        tree.add(Text(f"{len(rest)} more, {share:.0%} of the word: --all shows them", "dim"))
    if not senses and not result["basis"]:
        tree.add("not in the lexicon")
    return tree


def _add_reasons(node: Tree, sense: Mapping[str, Any], columns: Sequence[str], whole: bool) -> None:
    leading = ["valence", *leading_scores(sense, columns)]
    if sense["seed"]:
        node.add(f"fixed: it is {_origin(sense['seed'])}")
    elif not sense["chains"]:
        node.add("no chain from a seed was found for the categories shown")
    by_path: dict[str, dict[str, Any]] = {}
    for name, chain in sense["chains"].items():
        if chain["steps"] and (whole or name in channels_of(leading)):
            by_path.setdefault(repr((chain["seed"]["synset"], chain["steps"])), {})[name] = chain
    for chains in by_path.values():
        _add_path(node, chains)
    for name in leading:
        stages = {stage: each[name] for stage, each in sense["stages"].items() if name in each}
        if stages and stages.get("propagated") != sense[name]:
            steps = ", ".join(f"{stage} {value:z.2f}" for stage, value in stages.items())
            node.add(f"{name} by stage: {steps}, final {sense[name]:z.2f}")


def _add_path(node: Tree, chains: Mapping[str, Any]) -> None:
    """One path from a seed, and every score that came along it."""
    first = next(iter(chains.values()))
    sent = ", ".join("{category} {value:.2f}".format(**chain["seed"]) for chain in chains.values())
    node = node.add(f"from {first['seed']['name']}, {_origin(first['seed']['origin'])}: {sent}")
    for step in first["steps"]:
        flips = ", flips polarity" if step["flips"] else ""
        node = node.add(f"x {step['weight']:.2f} {step['relation']}{flips}: {step['name']}")
    node.add("= " + ", ".join(f"{name} {each['propagated']:.2f}" for name, each in chains.items()))


def _origin(origin: str) -> str:
    return _ORIGINS.get(origin) or origin.replace(HIERARCHY, "a seed of the category ")
