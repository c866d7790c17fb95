import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from lisa_spark import LisaError

TEXTS = ["An awful day", None, "A lovely day", "The desk is by the door"]


@pytest.fixture(scope="module")
def expected(lexicon):
    return lexicon.score_texts(TEXTS)


@pytest.mark.parametrize(
    "index", [[7, 3, 9, 0], [1, 1, 1, 0], list(zip("aabb", "xyxy", strict=True))]
)
@pytest.mark.parametrize("dtype", [object, "string", "string[pyarrow]", "category"])
def test_pandas_rows_keep_their_own_scores_whatever_the_index(lexicon, expected, index, dtype):
    frame = pd.DataFrame({"id": range(4), "review": pd.Series(TEXTS, dtype=dtype)})
    frame.index = pd.Index(index)
    before = frame.copy()
    scored = lexicon.score_frame(frame, "review")
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(scored[["id", "review"]], before)
    assert list(scored.columns[2:]) == expected.column_names
    np.testing.assert_array_equal(scored["valence"], expected["valence"])
    assert scored["valence"].iloc[0] < 0 < scored["valence"].iloc[2]


@pytest.mark.parametrize("kind", [pl.DataFrame, pa.table, pa.record_batch])
def test_polars_and_arrow_come_back_as_they_went_in(lexicon, expected, kind):
    frame = kind({"id": [4, 3, 2, 1], "text": TEXTS})
    scored = lexicon.score_frame(frame, terms=True)
    assert type(scored) is type(frame)
    assert pa.table(scored)["id"].to_pylist() == [4, 3, 2, 1]
    assert pa.table(scored).select(expected.column_names).to_pylist() == expected.to_pylist()
    assert len(lexicon.score_frame(frame[:0])) == 0


def test_a_users_own_column_is_kept(lexicon):
    frame = pd.DataFrame({"text": ["good"], "Joy": ["mine"], 3: [3]})
    scored = lexicon.score_frame(frame)
    assert scored["Joy"][0] == "mine"
    assert scored["lisa_valence"][0] > 0
    assert "lisa2_joy" in lexicon.score_frame(scored)
    assert "my_joy" in lexicon.score_frame(frame, prefix="my_")


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (pd.DataFrame({"body": ["good"]}), "no column 'text'.*'body'"),
        (pd.DataFrame({"text": [1, 2]}), "not text"),
        (pl.LazyFrame({"text": ["good"]}), "Collect"),
        (["good"], "score_texts"),
    ],
)
def test_what_cannot_be_scored_is_refused_by_name(lexicon, frame, message):
    with pytest.raises(LisaError, match=message):
        lexicon.score_frame(frame)
