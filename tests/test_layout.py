"""Data moves one way between the packages, as docs/architecture.md says."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

import lisa_spark

ROOT = Path(lisa_spark.__file__).parent
MODULES = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")
}
READERS = ["storage", "graph", "lexicon", "text", "explanation", "evaluation", "fitting", "report"]


def imported_by(package):
    nodes = (
        node
        for path, tree in MODULES.items()
        for node in ast.walk(tree)
        if path.parts[0] == package and isinstance(node, ast.ImportFrom)
    )
    return {node.module.split(".")[1] for node in nodes if node.module.startswith("lisa_spark.")}


@pytest.mark.parametrize("package", READERS)
def test_what_reads_a_lexicon_imports_neither_the_build_nor_the_commands(package):
    assert not imported_by(package) & {"build", "commands"}


def test_a_public_class_name_means_one_thing():
    places = defaultdict(list)
    for path, tree in MODULES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                places[node.name].append(str(path))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
