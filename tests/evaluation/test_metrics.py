import statistics

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from lisa_spark.evaluation.metrics import agreement, closeness

NAN = np.nan


def test_closeness_gives_the_figures_printed_in_table_1():
    assert closeness(0.4496, 0.0606) == approx(0.6945)
    assert closeness(-0.7477, 0.0322) == approx(0.8578, abs=1e-4)


def test_no_score_counts_as_neutral_and_no_rating_is_left_out():
    result = agreement("valence", np.array([1, 0, -1, NAN]), np.array([0.5, NAN, -1, 1]))
    # On 0 to 1: ratings 1, 0.5, 0 and scores 0.75, 0.5, 0.
    assert (result.n, result.coverage) == (3, approx(2 / 3))
    assert result.mse == approx(0.25**2 / 3)
    assert result.pcc == approx(1.5 / (2 * 7 / 6) ** 0.5)
    assert (result.spearman, result.pcc_covered) == (approx(1), approx(1))


def test_an_emotion_with_no_score_is_zero():
    assert agreement("fear", np.array([1, 0.5]), np.array([1, NAN])).mse == approx(0.125)


def test_yes_or_no_ratings_get_an_auc():
    # Of the four (yes, no) pairs, two are in order, one ties and one is reversed.
    result = agreement("joy", np.array([1.0, 1, 0, 0]), np.array([0.9, 0.2, 0.2, 0.5]))
    assert result.auc == approx(2.5 / 4)


def test_undefined_figures_are_none():
    constant = agreement("valence", np.array([1.0, 0, -1]), np.full(3, NAN), resamples=50)
    assert (constant.pcc, constant.closeness, constant.coverage) == (None, None, 0)
    assert "pcc" not in constant.intervals
    assert agreement("valence", np.array([1.0]), np.array([1.0])).pcc is None
    assert agreement("valence", np.array([1.0, 0]), np.array([1.0, 0]), scaled=False).mse is None


def test_the_interval_is_near_fishers_and_is_repeatable():
    x, noise = np.random.default_rng(1).normal(0, 0.2, (2, 800))
    result = agreement("valence", x, x + noise, resamples=1000)
    fisher = np.tanh(np.arctanh(result.pcc) + np.array([-1.96, 1.96]) / 797**0.5)
    assert result.intervals["pcc"] == pytest.approx(tuple(fisher), abs=0.008)
    assert result == agreement("valence", x, x + noise, resamples=1000)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(-8, 8), st.integers(-8, 8)), max_size=20))
def test_pcc_agrees_with_the_standard_library(pairs):
    x, y = np.array([(-8, 1), (8, 2), *pairs]).T / 8
    expected = statistics.correlation(x.tolist(), y.tolist())
    assert agreement("valence", x, y).pcc == approx(expected, abs=1e-9)


def test_partialling_out_valence():
    rated, scored, valence = np.random.default_rng(1).uniform(-1, 1, (3, 40))
    rated, scored = (rated + valence) / 2, (scored + valence) / 2
    xy, xz, yz = (
        statistics.correlation(*pair)
        for pair in ((rated, scored), (rated, valence), (scored, valence))
    )
    expected = (xy - xz * yz) / ((1 - xz**2) * (1 - yz**2)) ** 0.5
    assert agreement("dominance", rated, scored, valence=valence).pcc_partial == approx(expected)
    assert agreement("dominance", rated, valence, valence=valence).pcc_partial is None
