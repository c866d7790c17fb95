import pytest

from lisa_spark.errors import InputError
from lisa_spark.graph.closure import closure, resolve_targets
from tests.build.propagation.paper_example import PARENTS

MAIN = {"positive-emotion": None, "negative-emotion": None, "negative-fear": None, "a-b": None}


@pytest.mark.parametrize(
    ("category", "expected"),
    [
        ("positive-emotion", [1, 1 / 2, 1 / 2, 1 / 6, 1 / 6, 1 / 6, 1 / 2, 1 / 6]),
        ("kindheartedness", [1, 1, 1 / 2, 1 / 3, 1 / 3, 1, 1 / 2, 1]),
    ],
)
def test_the_papers_vectors(category, expected):
    vector = closure(PARENTS)[category]
    assert [vector[name] for name in PARENTS] == pytest.approx(expected)


def test_separate_trees_share_nothing():
    assert closure({"a": None, "b": None}) == {"a": {"a": 1}, "b": {"b": 1}}


def test_targets_go_by_category_or_by_column():
    assert resolve_targets(["Negative-Fear", "fear", "a_b"], MAIN) == {
        "positive": "positive-emotion",
        "negative": "negative-emotion",
        "fear": "negative-fear",
        "a_b": "a-b",
    }
    assert set(resolve_targets(["all"], MAIN).values()) == set(MAIN)


def test_an_unknown_target_lists_the_known():
    with pytest.raises(
        InputError,
        match=r"Did you mean 'fear'.*a_b, anticipation, arousal, dominance, fear, negative",
    ):
        resolve_targets(["feer"], MAIN)
