from datetime import UTC, date, datetime

import numpy as np
import pyarrow as pa
import pytest

from lisa_spark import LisaError
from lisa_spark.report.course import MOST_PERIODS, Course
from lisa_spark.report.times import read_times


@pytest.mark.parametrize(
    ("cell", "read"),
    [
        ("2024-03-31", "2024-03-31T00:00:00"),
        (" 2024/03/31 14:05 ", "2024-03-31T14:05:00"),
        ("2024-03-31 14:05:09 -0800", "2024-03-31T14:05:09"),
        ("2024-03-31T14:05:09.250Z", "2024-03-31T14:05:09"),
        ("2024-03", "2024-03-01T00:00:00"),
        (20240331, "2024-03-31T00:00:00"),
        ("1711893909", "2024-03-31T14:05:09"),
        (1711893909000, "2024-03-31T14:05:09"),
        (date(2024, 3, 31), "2024-03-31T00:00:00"),
        (datetime(2024, 3, 31, 14, tzinfo=UTC), "2024-03-31T14:00:00"),
        ("1998", "1998.0"),
        (7, "7.0"),
    ],
)
def test_times_as_people_store_them(cell, read):
    first, absent = read_times(pa.array([cell, None]))
    assert str(first) == read
    assert np.isnan(absent)


def test_a_date_that_could_be_two_needs_its_format():
    cells = pa.array(["01/02/2024", "NA"])
    with pytest.raises(LisaError, match=r"'01/02/2024'.*--time-format"):
        read_times(cells)
    assert str(read_times(cells, "%d/%m/%Y")[0]) == "2024-02-01T00:00:00"


def test_weeks_start_on_monday_and_empty_ones_stay():
    course = Course()
    days = np.array(["2024-01-07", "2024-01-08", "2024-01-14", "NaT", "2024-03-12"], "M8[s]")
    course.add(days, np.array([[1.0], [2], [4], [8], [16]]))
    unit, labels, sums = course.periods()
    assert (unit, labels[:2]) == ("week", ["2024-01-01", "2024-01-08"])
    assert sums[:, 0].tolist() == [1, 6, *[0] * 8, 16]


@pytest.mark.parametrize("dated", [False, True])
def test_many_places_merge_and_nothing_is_lost(dated):
    course = Course()
    for start in range(0, 90_000, 30_000):
        places = np.arange(start, start + 30_000) * 500
        course.add(places.astype("M8[s]" if dated else float), np.ones((30_000, 1)))
    sums = course.periods().sums
    assert sums.sum() == 90_000
    assert 10 < len(sums) <= MOST_PERIODS
