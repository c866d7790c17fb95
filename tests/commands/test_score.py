import csv
import gzip
import io
import json
import signal
import subprocess
import sys
import time
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from lisa_spark import Lexicon
from lisa_spark.storage.tabular import reader
from lisa_spark.storage.tabular.formats import Source

SCORE = [sys.executable, "-m", "lisa_spark", "score"]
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
    assert header == ["id", "text", *lexicon.scorer().schema().names]
    assert [row[:2] for row in rows] == CELLS
    expected = lexicon.score_texts([text for _, text in CELLS])["valence"].to_pylist()
    assert [float(row[2]) for row in rows[:2]] == pytest.approx(expected[:2], abs=1e-4)
    assert (rows[2][2], rows[2][header.index("matched")]) == ("", "0")


@pytest.mark.parametrize(
    ("name", "content", "options", "delimiter"),
    [
        ("bom.csv", "\ufeff" + CLEAN, [], ","),
        ("crlf.csv", CLEAN.replace("text\n", "text\r\n").replace('"\n=', '"\r\n='), [], ","),
        (
            "semicolons.csv",
            'id;text\n007;Lovely, really\n=1+1;"not ""good""\nat all"\n3;',
            ["--decimal-point"],
            ";",
        ),
        ("tabs.tsv", 'id\ttext\n007\tLovely, really\n=1+1\t"not ""good""\nat all"\n3', [], "\t"),
        ("blank.csv", "\n" + CLEAN.replace("3,", "\n3,,,") + "\n\n", [], ","),
        ("wide.csv", CLEAN.encode("utf-16"), [], ","),
        ("unmarked.csv", CLEAN.encode("utf-16-be"), ["--encoding", "utf-16-be"], ","),
        ("marked.csv", CLEAN.encode("utf-8-sig"), ["--encoding", "cp1252"], ","),
        ("stated.csv", "sep=,\r\n" + CLEAN, [], ","),
        ("title.csv", "Guest survey, spring\n\n" + CLEAN, [], ","),
        ("padded-title.csv", "Guest survey,\n" + CLEAN, [], ","),
        ("spaced.csv", CLEAN.replace(',"', ', "').replace(",text", ", text"), [], ","),
        ("numbered.csv", CLEAN, ["--text", "2"], ","),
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
    assert [row[:2] for row in rows_of(score(source, "--to", "csv", "--verbatim"))[1:]] == CELLS


def test_a_partitioned_folder_keeps_its_keys(score, tmp_path):
    table = pa.table({"text": ["good", "bad"], "zip": ["00501", "2"], "year": [2023, 2024]})
    pq.write_to_dataset(table, tmp_path / "in", partition_cols=["zip", "year"])
    rows = rows_of(score(tmp_path / "in", "--to", "csv"))
    assert [row[:2] for row in rows] == [["text", "zip"], ["good", "00501"], ["bad", "2"]]
    assert '"zip": "00501", "year": 2023' in score(tmp_path / "in", "--to", "jsonl").stdout


LATE = reader.BATCH_ROWS + 1


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.csv",
            "id,body\n1,good\n",
            "no column 'text'. Name one of these with --text: 'id', 'body'",
        ),
        ("a.csv", "text,text\ngood,bad\n", "2 columns named 'text'"),
        ("a.csv", "id,body\n1,text\n2,good\n", "no column 'text'"),
        (
            "a.csv",
            "id,text\n" + "1,ok\n" * LATE + "2,good, yes\n",
            f"line {LATE + 2}: it has 3 cells",
        ),
        ("a.csv", 'id,text\n1,"good\n2,bad\n', "line 2: unexpected end of data"),
        ("a.csv", "text\ncafé\n".encode("cp1252"), "--encoding cp1252"),
        ("a.csv", "", "is empty"),
        ("a.csv", "no header here\ngood\n", "--text: 'no header here'"),
        ("a.csv", 'id,text\n1,"so good\n2,bad\n3,it is 5"\n', "line 2: a pair of quotes"),
        ("a.jsonl", '{"text": 1.5}\n{"text": 2}', "holds no text"),
        ("a.jsonl", '{"text": "ok"}\n' * LATE + '{"text": "ok", "joy": 1}', "--prefix"),
        ("a.jsonl", '{"text": "good"}\n{"text": \n', "line 2: Expecting value"),
        ("a.jsonl", '[{"text": "good"}, 1]', "not an object"),
        ("a.jsonl", '{"id": 1, "body": "good"}', "'id', 'body'"),
        ("a.jsonl", '{"text": "ok"}\n' * LATE + '{"text": "ok", "new": 1}', "other columns"),
        ("a.parquet", "text\ngood\n", "cannot be read as Parquet"),
        ("a.xlsx", "PK", "cannot be read as a workbook"),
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


def test_our_names_give_way_to_the_users(score, saved):
    source = saved("in.csv", "text,Valence\ngood,5\n")
    result = score(source)
    assert rows_of(result)[0][:3] == ["text", "Valence", "lisa_valence"]
    assert "ours start with lisa_" in result.stderr
    assert "lisa2_valence" in rows_of(score(saved("again.csv", result.stdout)))[0]
    assert rows_of(score(source, "--prefix", "x_"))[0][2] == "x_valence"
    assert score(source, "--prefix", "=").exit_code == 2


def test_each_file_of_a_folder_is_a_document(score, saved, tmp_path, lexicon):
    (tmp_path / "more").mkdir()
    texts = {"a.txt": "The room was not\r\nclean.", "more/b.md": "A lovely\nstay."}
    for name, text in (texts | {".hidden": "x"}).items():
        saved(name, text)
    header, *rows = rows_of(score(tmp_path, "--by", "document"))
    assert [header[:2], *(row[0] for row in rows)] == [["file", "valence"], *texts]
    expected = lexicon.score_texts(list(texts.values()))["valence"].to_pylist()
    assert [float(row[1]) for row in rows] == pytest.approx(expected, abs=1e-4)


def test_a_hard_wrapped_book_is_scored_by_sentence(score, saved):
    book = "It was not\r\ngood. What a lovely day!\r\n\r\nShe wept."
    header, *rows = rows_of(score(saved("book.txt", book), "--by", "sentence"))
    assert header[:5] == ["file", "text", "start", "end", "valence"]
    sentences = ["It was not\r\ngood.", "What a lovely day!", "She wept."]
    assert [row[1] for row in rows] == [book[int(r[2]) : int(r[3])] for r in rows] == sentences
    assert [float(row[4]) > 0 for row in rows] == [False, True, False]
    assert len(rows_of(score(saved("book.txt", book), "--by", "paragraph"))) == 3


def test_parts_keep_their_rows_cells_and_are_no_formulas(score, saved):
    content = "body,id\n" + "ok,1\n" * LATE + '"Good.\n\n=Bad",=2\n'
    header, *rows = rows_of(score(saved("a.csv", content), "--text", "1", "--by", "paragraph"))
    assert header[:3] == ["id", "body", "row"]
    assert [row[:3] for row in rows[-2:]] == [
        ["=2", text, str(LATE)] for text in ("Good.", "'=Bad")
    ]


@pytest.mark.parametrize("to", ["jsonl", "csv"])
def test_parts_of_objects(score, saved, to):
    source = saved("a.jsonl", '{"text": "Good. Bad."}\n{"text": 5}\n{"Text": "Sad."}')
    lines = score(source, "--by", "sentence", "--to", to).stdout.splitlines()
    assert lines[-1].startswith('{"text": "Sad.", "row": 2,' if to == "jsonl" else "Sad.,2,0,4,-")


def test_texts_in_other_languages_are_counted_or_read(score):
    texts = "What a lovely day\nLa comida es muy mala y no me gusta el hotel\n\n"
    result = score(input=texts)
    assert [bool(row[1]) for row in rows_of(result)[1:]] == [True, False, False]
    assert "unscored for their language: 1 (spa 1). --lang auto" in result.stderr
    result = score("--lang", "auto", input=texts)
    assert [float(row[1]) > 0 for row in rows_of(result)[1:3]] == [True, False]
    assert not result.stderr


def test_an_empty_part_hides_no_columns(score, saved, tmp_path):
    saved("part-0.json", "\n")
    saved("part-1.json", '{"id": 7, "text": "good", "joy": 1}')
    header, row = rows_of(score(tmp_path, "--to", "csv"))
    assert (header[3], row[:3]) == ("lisa_valence", ["7", "good", "1"])


def test_a_table_with_no_header(score, saved):
    rows = rows_of(score(saved("in.csv", "1,good\n2,bad\n"), "--no-header", "--text", "2"))
    assert [row[:2] for row in rows] == [["column_1", "column_2"], ["1", "good"], ["2", "bad"]]
    assert float(rows[1][2]) > 0 > float(rows[2][2])


def test_converted_text_is_no_formula(score, saved):
    source = saved("in.jsonl", '{"text": "=1+1", "=n": -5}\n{"text": " @bob", "=n": "-2+3"}')
    result = score(source, "--to", "csv")
    cells = [row[:2] for row in rows_of(result)]
    assert cells == [["text", "'=n"], ["'=1+1", "-5"], ["' @bob", "'-2+3"]]
    assert "as formulas: 4." in result.stderr
    assert rows_of(score(source, "--to", "csv", "--verbatim"))[1][0] == "=1+1"


@pytest.mark.parametrize(
    ("content", "start"),
    [
        ("text;price\ngood;12,5\n", "good;12,5;0,"),
        ("text;id\ngood;1\n", "good;1;0,"),
        ("text;price\ngood;12.5\n", "good;12.5;0."),
        ("text\tprice\ngood\t12,5\n", "good\t12,5\t0,"),
        ("\ufefftext,id\ngood,1\n", "good,1,0."),
    ],
)
def test_csv_opens_in_the_spreadsheet_that_it_came_from(score, saved, tmp_path, content, start):
    score(saved("in.csv", content), "--out", tmp_path / "out")
    header, row = (tmp_path / "out").read_text("utf-8").splitlines()
    assert header[:4] == content[:4]
    assert row.startswith(start)


def test_a_workbook_keeps_its_cells_and_their_types(score, tmp_path):
    rows = [["id", "text", "day", "n"], ["007", "=good", date(2024, 2, 1), 3]]
    with xlsxwriter.Workbook(tmp_path / "in.xlsx", {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet("Reviews")
        sheet.write(0, 0, "Spring")
        sheet.write_row(1, 0, rows[0])
        sheet.write_row(2, 0, rows[1])
        sheet.write(2, 2, rows[1][2], book.add_format({"num_format": 14}))
        book.add_worksheet("Notes").write_row(0, 0, ["id", "none"])
    chosen = (tmp_path / "in.xlsx",)
    assert "'Reviews', 'Notes'. Name one with --sheet" in score(*chosen, "--text", "id").stderr
    assert rows_of(score(*chosen, "--text", "id", "--sheet", "Notes"))[0][1] == "none"
    assert rows_of(score(*chosen))[1][:4] == ["007", "'=good", "2024-02-01", "3"]
    score(*chosen, "--out", tmp_path / "out.xlsx")
    written = (
        CalamineWorkbook.from_path(tmp_path / "out.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [row[:4] for row in written] == rows
    assert written[1][4] > 0


def test_a_json_array_stays_one_and_keys_match_in_any_case(score, saved):
    first, second = json.loads(
        score(saved("a.json", '[{"Text": "good"},\n{"text": "bad"}]')).stdout
    )
    assert first["valence"] > 0 > second["valence"]


def test_half_an_emoji_in_json_is_kept(score):
    assert score("--format", "jsonl", input='{"text": "ok \\ud83d"}').stdout.startswith(
        '{"text": "ok \\ud83d", '
    )


def test_parquet_values_survive(score, tmp_path):
    cells = {"text": "good", "x": float("nan"), "b": b"\xff", "d": Decimal("1.10")}
    table = pa.Table.from_pylist([cells | {"end": datetime(9999, 12, 31)}])
    pq.write_table(table, tmp_path / "in.parquet", use_deprecated_int96_timestamps=True)
    assert score(tmp_path / "in.parquet", "--to", "jsonl").stdout.startswith(
        '{"text": "good", "x": null, "b": "/w==", "d": 1.10, "end": "9999-12-31 00:00:00'
    )
    assert "holds no text" in score(tmp_path / "in.parquet", "--text", "x").stderr


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["1.5", "true"], "'v' do not fit"),
        (["[1.5]", "[false]"], "'v' do not fit"),
        (["12345678901234567", "1.5"], "'v' do not fit"),
        (["{}"], "'v' with no child"),
    ],
)
def test_json_that_parquet_cannot_hold_is_refused(score, saved, values, message):
    lines = "".join(f'{{"text": "ok", "v": {value}}}\n' for value in values)
    assert message in score(saved("in.jsonl", lines), "--to", "parquet").stderr


def test_long_texts_in_parquet_come_in_small_batches(tmp_path):
    pq.write_table(pa.table({"text": ["word " * 8000] * 1000}), tmp_path / "in.parquet")
    batches = reader.read_columns(Source(tmp_path / "in.parquet"), {"--text": None})
    sizes = [len(texts) for [texts] in batches]
    assert (sum(sizes), max(sizes)) == (1000, 128)


def test_dev_stdout_is_appended_to(saved, lexicon_dir):
    with saved("all.csv", "earlier\n").open("a+") as everything:
        arguments = ["--lexicon", lexicon_dir, "--out", "/dev/stdout"]
        subprocess.run([*SCORE, *arguments], input=b"good\n", stdout=everything, check=True)
        everything.seek(0)
        assert [line[:4] for line in everything] == ["earl", "text", "good"]


def test_sigterm_leaves_no_draft(tmp_path, lexicon_dir):
    arguments = ["--lexicon", lexicon_dir, "--out", tmp_path / "out.csv"]
    with subprocess.Popen([*SCORE, *arguments], stdin=subprocess.PIPE) as process:
        process.stdin.write(b"good\n" * 10)
        process.stdin.flush()
        while not any(tmp_path.glob(".lisa-*/out.csv")) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 143
    assert not any(tmp_path.iterdir())
