import csv
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark import Lexicon
from lisa_spark.storage import readers

CLEAN = 'id,text\n007,"Lovely, really"\n=1+1,"not ""good""\nat all"\n3,\n'
CELLS = [["007", "Lovely, really"], ["=1+1", 'not "good"\nat all'], ["3", ""]]
SEEDED = settings(derandomize=True, deadline=None, max_examples=30)
CELL = st.text(
    st.sampled_from("ab ,;\t\"'\r\n=é😢\u2028") | st.characters(codec="utf-8"), max_size=8
)


@pytest.fixture(scope="module")
def score(lisa, lexicon):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Lexicon, "open", lambda _: lexicon)  # prepares the scorer only once
        yield lambda *arguments, **options: lisa("score", *arguments, **options)


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def rows_of(result, delimiter=","):
    assert result.exit_code == 0, result.output
    text = io.StringIO(result.stdout_bytes.decode(), newline="")
    return list(csv.reader(text, delimiter=delimiter))


def test_csv_keeps_its_cells_and_gains_the_scores(score, saved, lexicon):
    header, *rows = rows_of(score(saved("in.csv", CLEAN)))
    assert header == ["id", "text", *lexicon.columns, "matched"]
    assert [row[:2] for row in rows] == CELLS
    expected = lexicon.score_texts([text for _, text in CELLS])["valence"].to_pylist()
    assert [float(row[2]) for row in rows[:2]] == pytest.approx(expected[:2], abs=1e-4)
    assert rows[2][2:] == [""] * len(lexicon.columns) + ["0"]


@pytest.mark.parametrize(
    ("name", "content", "options", "delimiter"),
    [
        ("bom.csv", "\ufeff" + CLEAN, [], ","),
        ("crlf.csv", CLEAN.replace("text\n", "text\r\n").replace('"\n=', '"\r\n='), [], ","),
        ("semicolons.csv", 'id;text\n007;Lovely, really\n=1+1;"not ""good""\nat all"\n3;', [], ";"),
        ("tabs.tsv", 'id\ttext\n007\tLovely, really\n=1+1\t"not ""good""\nat all"\n3', [], "\t"),
        ("blank.csv", "\n" + CLEAN.replace("3,", "\n3,,,") + "\n\n", [], ","),
        ("wide.csv", CLEAN.encode("utf-16"), ["--encoding", "utf-16"], ","),
        ("packed.csv.gz", gzip.compress(CLEAN.encode()), [], ","),
        ("unnamed.txt", CLEAN, ["--text", "TEXT"], ","),
    ],
)
def test_files_as_people_save_them(score, saved, name, content, options, delimiter):
    clean = rows_of(score(saved("clean.csv", CLEAN)))
    assert rows_of(score(saved(name, content), *options), delimiter) == clean


def test_blank_lines_are_reported_or_kept(score, saved):
    assert "Blank lines passed over: 2" in score(saved("a.csv", "id,text\n\n1,good\n\n")).stderr
    rows = rows_of(score(saved("b.csv", "review\ngood\n\nbad\n"), "--text", "review"))
    assert [row[0] for row in rows] == ["review", "good", "", "bad"]


def test_tsv_without_quoting(score, saved):
    result = score(saved("in.tsv", 'id\ttext\n1\t"Great" is the word\n2\t"unclosed\n'))
    cells = [line.split("\t")[:2] for line in result.stdout.splitlines()]
    assert cells[1:] == [["1", '"Great" is the word'], ["2", '"unclosed']]


@SEEDED
@given(st.lists(st.tuples(CELL, CELL), max_size=5), st.sampled_from(",;\t"))
def test_any_cells_come_out_as_they_went_in(score, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("note", "text"), *rows])
    result = score("--format", "csv", input=text.getvalue().encode())
    assert [tuple(row[:2]) for row in rows_of(result, delimiter)[1:]] == rows


@SEEDED
@given(st.lists(st.fixed_dictionaries({"text": st.none() | CELL, "n": st.integers() | CELL})))
def test_any_objects_come_out_as_they_went_in(score, objects):
    lines = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in objects)
    result = score("--format", "jsonl", input=lines.encode())
    written = [json.loads(line) for line in result.stdout_bytes.splitlines()]
    assert [{"text": each["text"], "n": each["n"]} for each in written] == objects


@SEEDED
@given(st.lists(CELL.map(lambda text: "x" + text.replace("\r", "").replace("\n", ""))))
def test_every_line_is_a_row(score, lines):
    result = score(input="".join(f"{line}\n" for line in lines).encode())
    assert [row[0] for row in rows_of(result)] == ["text", *lines]


@SEEDED
@given(st.lists(st.none() | CELL))
def test_parquet_keeps_its_columns(score, texts):
    table = pa.table(
        {"text": pa.array(texts, pa.string()), "n": pa.array(range(len(texts)), "int8")}
    )
    pq.write_table(table, stream := io.BytesIO())
    result = score("--format", "parquet", input=stream.getvalue())
    assert pq.read_table(io.BytesIO(result.stdout_bytes)).select([0, 1]) == table


def test_json_lines_stay_as_written(score, saved):
    lines = ['{"price": 1.10, "big": 123456789012345678901, "text": "good"}', "{ }"]
    first, second = score(saved("in.jsonl", "\n".join(lines)), "--terms").stdout.splitlines()
    assert first.startswith(lines[0][:-1] + ', "valence": 0.')
    assert json.loads(first)["terms"][0]["word"] == "good"
    assert json.loads(second)["valence"] is None


def test_json_values_become_cells_as_they_were_written(score, saved):
    first = '{"text": "ok", "n": null, "more": {"a": 1}}\n' * LATE
    last = '{"text": "ok", "n": 1.10, "more": true}\n{"text": "ok", "n": "x", "more": {"b": 2}}'
    rows = rows_of(score(saved("in.jsonl", first + last), "--to", "csv"))
    assert [row[1:3] for row in rows[-3:]] == [
        ["", '{"a": 1}'],
        ["1.10", "true"],
        ["x", '{"b": 2}'],
    ]


def test_formats_convert(score, saved, tmp_path):
    source = saved("in.csv", CLEAN)
    for step, name in enumerate(["a.jsonl.gz", "b.parquet", "c.jsonl"]):
        result = score(source, "--out", tmp_path / name, "--prefix", f"s{step}_", "--terms")
        assert "3 (1 with no known term)" in result.stderr
        source = tmp_path / name
    assert [row[:2] for row in rows_of(score(source, "--to", "csv"))[1:]] == CELLS


def test_a_partitioned_folder_keeps_its_keys(score, tmp_path):
    table = pa.table({"text": ["good", "bad"], "shop": ["a", "b"]})
    pq.write_to_dataset(table, tmp_path / "in", partition_cols=["shop"])
    rows = rows_of(score(tmp_path / "in", "--to", "csv"))
    assert [row[:2] for row in rows] == [["text", "shop"], ["good", "a"], ["bad", "b"]]


LATE = readers.BATCH_ROWS + 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.csv",
            "id,body\n1,good\n",
            "no column 'text'. Name one of these with --text: 'id', 'body'",
        ),
        ("a.csv", "text,text\ngood,bad\n", "2 columns named 'text'"),
        ("a.csv", "text,Valence\ngood,1\n", "already has 'Valence'"),
        (
            "a.csv",
            "id,text\n" + "1,ok\n" * LATE + "2,good, yes\n",
            f"line {LATE + 2}: it has 3 cells",
        ),
        ("a.csv", 'id,text\n1,"good\n2,bad\n', "line 2: unexpected end of data"),
        ("a.csv", "text\ncafé\n".encode("cp1252"), "--encoding cp1252"),
        ("a.csv", "", "is empty"),
        ("a.csv", "no header here\ngood\n", "--text: 'no header here'"),
        ("a.csv", "March report\n\nid,text\n1,good\n", "named on line 3"),
        ("a.jsonl", '{"text": "good"}\n{"text": \n', "line 2: Expecting value"),
        ("a.jsonl", '[{"text": "good"}]', "not an object"),
        ("a.jsonl", '{"id": 1, "body": "good"}', "'id', 'body'"),
        ("a.jsonl", '{"text": "ok"}\n' * LATE + '{"text": "ok", "new": 1}', "other columns"),
        ("a.parquet", "text\ngood\n", "cannot be read as Parquet"),
        ("a.xlsx", "PK", "Use CSV"),
        ("a.csv.zip", "PK", "names a .zip file"),
        ("a.tsv", 'id\ttext\n1\t"so good\n2\tbad\n3\tit is 5"\n', "line 2: a pair of quotes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_failure_names_its_cause_and_damages_nothing(score, saved, name, content, message):
    source, out = saved(name, content), saved("out.csv", "earlier")
    result = score(source, "--out", out)
    assert result.exit_code == 1
    assert message in result.stderr
    assert out.read_text() == "earlier"
    assert set(out.parent.iterdir()) == {source, out}


def test_the_input_is_never_the_output(score, saved, tmp_path):
    source = saved("in.csv", CLEAN)
    (tmp_path / "link.csv").symlink_to(source)
    assert "is the input" in score(source, "--out", tmp_path / "link.csv").stderr
    assert source.read_text() == CLEAN


def test_a_prefix_settles_a_clash_and_cannot_be_a_formula(score, saved):
    source = saved("in.csv", "text,valence\ngood,5\n")
    assert rows_of(score(source, "--prefix", "lisa_"))[0][:3] == ["text", "valence", "lisa_valence"]
    assert score(source, "--prefix", "=").exit_code == 2
