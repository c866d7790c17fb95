import numpy as np
import pytest

from lisa_spark.text.toning import Negation, label_scores, toned

COLUMNS = ("valence", "positive", "negative", "joy", "sadness", "arousal", "trust")


def test_negation_turns_polarity_and_denies_emotion_but_only_damps_arousal():
    thrilled, asleep_and_sad = Negation(COLUMNS)(
        np.array([[1, 1, 0, 1, 0, 1, 0.4], [-1, 0, 1, 0, 1, -1, 0]])
    )
    assert thrilled == pytest.approx([-0.8, 0, 0.8, -0.5, 0.4, -0.1, -0.2])
    assert asleep_and_sad == pytest.approx([0.33, 0.33, 0, 0, -0.5, 0, 0])


def test_a_pleasant_noun_is_plain_where_an_adjective_is_not():
    pleasant = np.array([[0.3, 0.3, 0, 0.2, 0, 0.1, 0.5]] * 2, np.float32)
    noun, adjective = toned(pleasant, np.array([1.0, 0.0]), COLUMNS)
    assert not noun.any()
    assert 0 < adjective[0] < 0.3


def test_a_labels_emotions_imply_the_arousal_that_it_does_not_state():
    implied, stated = label_scores([{"joy": 0.8}, {"joy": 0.8, "arousal": -0.5}], COLUMNS)
    assert (implied[5], stated[5]) == pytest.approx((0.4, -0.5))
