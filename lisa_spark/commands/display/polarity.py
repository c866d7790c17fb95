"""A job's result in the terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from lisa_spark.commands.display.evaluation import figure, plain_table
from lisa_spark.papers.polarity.validation import ALPHA, MEASURES


def render(result: Mapping[str, Any]) -> Iterator[RenderableType]:
    labels = result["labels"]
    yield Text(f"Labels: {labels['synsets']:,} synsets; {_shares(labels['classes'])}.")
    if result["lexicon"]:
        yield Text(f"cpp-plus uses the scores of the lexicon at {result['lexicon']}.")
    if "methods" in result:
        yield Text(f"\nPrecision, recall and F in %: means of {result['folds']} folds", "bold")
        yield _table_2(result)
    if result.get("t_tests"):
        yield Text(f"* differs from the column to its left: paired t-test, p < {ALPHA}")
        yield Text("\nPaired t-tests of macro F", "bold")
        yield _t_tests(result)
    if done := result.get("propagation"):
        yield Text(f"\n{done['method']}: {done['synsets']:,} synsets; {_shares(done['classes'])}.")
        if done["unreached"]:
            yield Text(f"No label reached {done['unreached']:,}; they are neutral, confidence 0.")
        yield Text(f"Wrote {done['out']}." if done["out"] else "Add --out DIR to keep the labels.")


def _shares(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{number:,} {name}" for name, number in counts.items())


def _table_2(result: Mapping[str, Any]) -> Table:
    names = list(result["methods"])
    tests = {(test["against"], test["method"]): test["p"] for test in result["t_tests"]}
    table = plain_table("Measure", *(f"{name} " for name in names))
    for measure in MEASURES:
        cells = []
        for left, name in zip([None, *names], names, strict=False):
            value, p = result["methods"][name][measure], tests.get((left, name), {}).get(measure)
            mark = "*" if p is not None and p < ALPHA else " "
            cells.append(figure(value and value * 100, ".2f") + mark)
        heading = "Macro F" if measure == "macro_f" else measure.upper().replace("_", "-")
        table.add_row(heading, *cells)
    return table


def _t_tests(result: Mapping[str, Any]) -> Table:
    table = plain_table("Method", "Against", "Difference", "p", text_columns=(0, 1))
    for test in result["t_tests"]:
        difference = figure(test["difference"]["macro_f"] * 100, "+.2f")
        p = figure(test["p"]["macro_f"], ".2g")
        table.add_row(test["method"], test["against"], difference, p)
    return table
