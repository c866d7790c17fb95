"""A Spark job gives the local rows, cells and scores, or says why not."""

import csv
import gzip
from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lisa_spark import Lexicon


@pytest.fixture
def score(spark, lisa, lexicon, tmp_path, monkeypatch):
    monkeypatch.setattr(Lexicon, "open", lambda _: lexicon)
    monkeypatch.chdir(tmp_path)
    return lambda name, *options: lisa("score", tmp_path / name, *options)


def rows_in(files, kind):
    if kind == "parquet":
        return sorted((row for file in files for row in pq.read_table(file).to_pylist()), key=str)
    rows = set()
    for file in files:
        with file.open(newline="", encoding="utf-8-sig") as lines:
            delimiter = {"csv": ",", "tsv": "\t"}.get(kind, kind)
            found = lines if kind == "jsonl" else csv.reader(lines, delimiter=delimiter)
            rows.update(map(tuple, found))
    return rows


def assert_as_local(score, folder, name, kind, *options):
    to = ("--to", "csv" if kind == ";" else kind)
    local = score(name, *options, *to, "--out", folder / "local")
    job = score(name, *options, *to, "--spark", "--out", folder / "parts")
    assert (local.exit_code, job.exit_code) == (0, 0), local.output + job.output
    assert job.stderr == local.stderr.replace("/local:", "/parts:")
    assert rows_in((folder / "parts").glob("part-*"), kind) == rows_in([folder / "local"], kind)


@pytest.mark.parametrize(
    ("name", "content", "kind", "options"),
    [
        (
            "a [1]%20.csv",
            'Title\r\n\r\n;a.b;joy\r\n007;" isn’t ""ok""\r\nat all "\n\\2;bad;1,5\r=3;sad'.encode(
                "cp1252"
            ),
            ";",
            ["--text", "a.b", "--encoding", "cp1252"],
        ),
        (
            "a.jsonl",
            b'{"z": 1.10, "Text": "good"}\n\n{}\n{"text": "sad"}',
            "jsonl",
            ["--terms", "--by", "sentence"],
        ),
        ("a.jsonl", b'{"text": "=good", "id": 12345678901234567}\n{"id": 1.5}\n', "csv", []),
        (
            "a.txt.gz",
            gzip.compress(b"good\r\n\nla comida es muy mala y no me gusta\n"),
            "parquet",
            ["--prefix", "x_", "--terms", "--lang", "auto"],
        ),
    ],
    ids=["csv", "json", "json to csv", "lines"],
)
def test_files_give_the_local_result(score, tmp_path, name, content, kind, options):
    (tmp_path / name).write_bytes(content)
    assert_as_local(score, tmp_path, name, kind, *options)


def test_partitions_and_times_give_the_local_result(score, tmp_path):
    ends = [datetime(9999, 12, 31)] * 2
    table = pa.table({"text": ["good", "bad"], "zip": ["00501", "a b"], "end": ends})
    pq.write_to_dataset(table, tmp_path / "in", ["zip"], use_deprecated_int96_timestamps=True)
    assert_as_local(score, tmp_path, "in", "csv")


def test_documents_give_the_local_result(score, tmp_path):
    (tmp_path / "in/more").mkdir(parents=True)
    for name, text in {
        "a.txt": "",
        "b c.txt": "Not\r\nbad.\n\nSad",
        "more/d.txt": "good\n",
    }.items():
        (tmp_path / "in" / name).write_bytes(text.encode())
    (tmp_path / "words.csv").write_text("word,valence\nsad,0.9\n")
    assert_as_local(score, tmp_path, "in", "csv", "--by", "sentence", "--words", "words.csv")
    [sad] = [row for row in rows_in([tmp_path / "local"], "csv") if row[1] == "Sad"]
    assert float(sad[4]) > 0


def test_a_file_with_no_quotes_is_read_in_parts(score, spark, tmp_path):
    lines = "".join(f'{number}\t"good\n' for number in range(300))
    (tmp_path / "in.tsv").write_text(f"id\ttext\n{lines}")
    spark.conf.set("spark.sql.files.maxPartitionBytes", 2000)
    try:
        score("in.tsv", "--no-quotes", "--spark", "--out", tmp_path / "out.parquet")
    finally:
        spark.conf.unset("spark.sql.files.maxPartitionBytes")
    assert len(list(tmp_path.glob("out.parquet/part-*"))) == 2
    ids = pq.read_table(tmp_path / "out.parquet")["id"].to_pylist()
    assert sorted(map(int, ids)) == list(range(300))


def test_an_existing_folder_is_left_alone(score, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/mine").touch()
    (tmp_path / "in.txt").write_text("good\n")
    assert "exists" in score("*.txt", "--spark", "--out", tmp_path / "out").stderr
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"id,text\n" + b"1,ok\n" * 9000 + b"2,good,yes\n", "line 9002: it has 3 cells"),
        ("a.csv", "text\ngood\n".encode("utf-16"), "cannot cut utf-16"),
        ("a.json", b'[{"text": "good"}]', "no workbook or JSON array"),
        ("_a.csv", b"text\ngood\n", "skips names that start with _"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_cause(score, tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert message in score(name, "--spark", "--out", tmp_path / "out").stderr
