import math

import numpy as np
import pytest

from lisa_spark.papers.polarity.classifier import Classifier
from lisa_spark.papers.polarity.job import make_method
from lisa_spark.papers.polarity.validation import (
    cross_validate,
    held_out,
    measure,
    predict,
    summarise,
)
from lisa_spark.runtime.progress import Progress

LEARNED = ["cpp-naive", "cpp-sorted", "cpp-plus"]


@pytest.mark.parametrize("name", LEARNED)
def test_no_held_out_label_reaches_a_feature(world, monkeypatch, name):
    seen = []
    for step in ("__init__", "probabilities"):
        original = getattr(Classifier, step)

        def record(self, features, *rest, real=original):
            seen.append(features.toarray().tobytes())
            return real(self, features, *rest)

        monkeypatch.setattr(Classifier, step, record)
    method = make_method(name, world.network, world.bags, None)
    part = held_out(world.seeds(200), 5)[0]

    def features_after_changing(rows):
        seeds = world.seeds(200)
        seeds[rows] = (seeds[rows] + 1) % 3
        seen.clear()
        predict(method, seeds, part)
        return list(seen)

    untouched = features_after_changing([])
    assert features_after_changing(part) == untouched
    assert features_after_changing(np.setdiff1d(range(200), part)[:1]) != untouched


def test_random_labels_score_as_chance(world):
    seeds = np.random.default_rng(0).integers(3, size=300).astype(np.int8)
    methods = {name: make_method(name, world.network, world.bags, None) for name in LEARNED}
    for figures in cross_validate(methods, seeds, 3, Progress(quiet=True)).values():
        assert figures[:, -1].mean() < 0.42


def test_folds_divide_the_labelled_synsets(world):
    parts = held_out(world.seeds(90), 10)
    assert sorted(np.concatenate(parts)) == list(range(90))
    assert {tuple(np.bincount(world.truth[part])) for part in parts} == {(3, 3, 3)}


def test_measures():
    found = measure(np.array([0, 0, 1, 1, 2]), np.array([0, 1, 1, 1, 0]))
    precision, recall, f = [1 / 2, 2 / 3, 0], [1 / 2, 1, 0], [1 / 2, 4 / 5, 0]
    assert found == pytest.approx([*precision, *recall, *f, 1.3 / 3])


def test_a_class_that_no_label_has_is_not_measured():
    perfect = measure(np.array([0, 2]), np.array([0, 2]))
    result = summarise({"a": np.array([perfect] * 2), "b": np.array([perfect] * 2)})
    assert (result["methods"]["a"]["macro_f"], result["methods"]["a"]["f_neu"]) == (1, None)
    assert result["t_tests"][0]["p"]["macro_f"] is None


def test_the_t_test_is_paired():
    first = np.array([[0.2], [0.7]]).repeat(10, axis=1)
    (test,) = summarise({"a": first, "b": first + np.array([[0.1], [0.2]])})["t_tests"]
    # t = 0.15 / 0.05 with one degree of freedom, where Student's distribution is Cauchy's.
    assert test["p"]["macro_f"] == pytest.approx(1 - 2 * math.atan(3) / math.pi)
    assert test["difference"]["macro_f"] == pytest.approx(0.15)
