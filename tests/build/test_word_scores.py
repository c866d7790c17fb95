import pyarrow as pa
import pytest

from lisa_spark.build.word_scores import word_table
from lisa_spark.settings import Senses


def words(choice, emphasis=(0.0, 0.0, 0.0, 0.0, 0.0), salience=0):
    senses = pa.table(
        {
            "word": ["blue", "blue", "blue", "blue", "zzz"],
            "pos": ["a", "n", "a", "a", "n"],
            "synset": ["sad", "sky", "colour", "unscored", "none"],
            "rank": [2, 1, 1, 3, 1],
            "count": [0, 0, 16, 0, 0],
            "is_feeling": [True, False, False, False, False],
            "emphasis": emphasis,
            "valence": [-0.8, 0.5, 0.0, None, None],
        }
    )
    rows = word_table(
        senses, ["valence"], Senses(choice=choice, salience=salience, main=True)
    ).to_pylist()
    return {(row["word"], row["pos"]): row for row in rows}


def blue(rows):
    return sum(rows["blue", pos]["share"] * rows["blue", pos]["valence"] for pos in "an")


def test_the_average_weighs_scored_senses_by_frequency():
    sad, sky, colour = 2 / 2**0.7, 2, 8 + 2
    rows = words("average")
    assert rows["blue", "a"]["synsets"] == ["colour", "sad", "unscored"]
    assert rows["blue", "a"]["valence"] == pytest.approx(-0.8 * sad / (sad + colour))
    assert blue(rows) == pytest.approx((-0.8 * sad + 0.5 * sky) / (sad + sky + colour))
    assert rows["zzz", "n"]["valence"] is None


def test_salience_favours_the_emotional_sense():
    plain, salient = (words("average", salience=each)["blue", "a"]["valence"] for each in (0, 2))
    assert salient < plain


def test_the_paper_takes_the_feeling_and_first_takes_the_noun():
    assert blue(words("paper")) == -0.8
    assert blue(words("first")) == 0.5
    assert words("first")["blue", "a"]["valence"] == 0


def test_emphasised_senses_stand_for_the_word():
    assert blue(words("average", [3.0, 1.0, 0.0, 0.0, 0.0])) == pytest.approx(-0.6 + 0.125)
