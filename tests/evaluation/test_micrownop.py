import pytest

from lisa_spark.errors import InputError
from lisa_spark.evaluation.micrownop import parse_micrownop
from lisa_spark.storage.tabular.sheets import read_sheet


def test_raters_are_averaged(tmp_path):
    path = tmp_path / "micro.txt"
    path.write_text("# begin\r\n1\t0\ta01148283\r\n# Group\r\n0\t1\t0.5\t0.5\tn07532440\r\n")
    assert parse_micrownop(read_sheet(path)) == [("01148283-a", 1, 0), ("07532440-n", 0.25, 0.75)]


@pytest.mark.parametrize("row", ["1\ta01148283", "1\t2\ta01148283", "1\t0\thappy"])
def test_a_bad_row_is_named(tmp_path, row):
    (tmp_path / "micro.txt").write_text(f"1\t0\ta01148283\n{row}\n")
    with pytest.raises(InputError, match="line 2"):
        parse_micrownop(read_sheet(tmp_path / "micro.txt"))
