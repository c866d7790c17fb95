import csv
import json

import pyarrow.parquet as pq
import pytest

from lisa_spark.commands.scoring.cluster import score_files
from lisa_spark.commands.scoring.request import Request
from lisa_spark.errors import InputError


@pytest.fixture
def job(spark, lexicon, tmp_path):
    """Scores `content`, and gives the one part file that is written."""

    def run(name, content, out="out", **options):
        (tmp_path / name).write_text(content, newline="")
        score_files(spark, Request(str(tmp_path / name), str(tmp_path / out), **options), lexicon)
        [part] = (tmp_path / out).glob("part-*")
        return part

    return run


def test_csv_keeps_its_cells(job):
    part = job("in.csv", '\ufeffid;a.b\r\n007;" not ""good""\nat all "\r\n\\2;\r\n', text="a.b")
    header, first, second = csv.reader(part.open(newline=""), delimiter=";")
    assert header[:3] == ["id", "a.b", "valence"]
    assert first[:2] == ["007", ' not "good"\nat all ']
    assert float(first[2]) < 0
    assert second[:3] == ["\\2", "", ""]


def test_json_lines_stay_as_written(job):
    first, second = job("in.jsonl", '{"z": 1.10, "text": "good"}\n\n{}\n').read_text().splitlines()
    assert first.startswith('{"z": 1.10, "text": "good","valence":0.')
    assert json.loads(second)["valence"] is None


def test_lines_to_parquet(job):
    table = pq.read_table(job("in.txt", "good\n\nbad\n", "out.parquet", prefix="x_"))
    assert table.select(["text", "x_matched"]).to_pydict() == {
        "text": ["good", "", "bad"],
        "x_matched": [1, 0, 1],
    }


def test_an_existing_folder_is_left_alone(job, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/mine").touch()
    with pytest.raises(InputError, match="exists"):
        job("in.txt", "good\n")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["mine"]


def test_a_broken_row_stops_the_job(job):
    with pytest.raises(InputError, match="good,yes"):
        job("in.csv", "id,text\n1,good,yes\n")


def test_quotes_that_may_swallow_rows_stop_the_job(job):
    content = 'id\ttext\n1\t"so good\n2\tbad\n3\tit is 5"\n'
    with pytest.raises(InputError, match="--no-quotes"):
        job("in.tsv", content)
    assert len(pq.read_table(job("in.tsv", content, "plain.parquet", quotes=False))) == 3
