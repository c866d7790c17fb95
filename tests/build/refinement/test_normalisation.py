import pytest

from lisa_spark.build.refinement.normalisation import normalise


def test_the_papers_worked_value_and_formula_8():
    scores = normalise({"positive": [0.1], "negative": [0.3], "joy": [0.1], "anger": [0.4]})
    assert {name: values[0] for name, values in scores.items()} == pytest.approx(
        {"positive": 0.325, "negative": 0.675, "valence": -0.35, "joy": 0.2, "anger": 0.8}
    )


def test_polarities_sum_to_one_whatever_the_raw_scores():
    scores = normalise({"positive": [1, 0, 1], "negative": [0.9, 0, 0], "joy": [0, 0, 0]})
    assert scores["positive"] + scores["negative"] == pytest.approx([1, 1, 1])
    assert list(scores["valence"][1:]) == [0, 1]
    assert list(scores["joy"]) == [0, 0, 0]
