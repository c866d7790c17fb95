import csv
import io

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular import sheets
from lisa_spark.storage.tabular.delimited import detect_delimiter
from lisa_spark.storage.tabular.formats import Source, Target
from lisa_spark.storage.tabular.numbers import parse_number
from lisa_spark.storage.tabular.sheets import read_sheet, read_table
from lisa_spark.storage.tabular.writer import Writer


def pairs(tmp_path, data, **how):
    path = tmp_path / "table.csv"
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    table = read_table(Source(path, **how), ("word", "term"), "valence")
    word, valence = table.column("word", "term"), table.column("valence")
    return [(row[word], table.number(row, valence)) for row in table.rows]


@pytest.mark.parametrize(
    "data",
    [
        "word,valence\ncafé,6.5\nsad,1.125\n",
        "\ufeffWord ; VALENCE\r\ncafé;6,5\r\n;\r\nsad;1,125\r\n",
        "valence\tterm\r6.5\tcafe\u0301\r1.125\tsad\t\ta note\r\0\0",
        'Ratings, 2024\n\n# a comment\n"word", "valence",\n"café", 6.5,\n#glad,7\nsad,1125e-3,',
        "sep=;\nword;valence;note\ncafé;6,5\nsad;1,125;low, very low\n",
        "word,valence\ncafé,6.5\nsad,1.125\n".encode("utf-16"),
        "word,valence\ncafé,6.5\nsad,1.125\n".encode("utf-32"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, data):
    assert pairs(tmp_path, data) == [("café", 6.5), ("sad", 1.125)]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "is empty"),
        ("word,score\nsad,1\n", "word or term, valence"),
        ("word,valence,Valence\nsad,1,2\n", "two columns"),
        ("word,valence\n\nsad,1,5\nglad,7\n", "line 3: it has 3 cells"),
        ('word,valence\n"two\nlines",1\nsad,low\n', "line 4: 'low' is not a number"),
        ("word;valence\nsad;1,125\n", "line 2: '1,125' could be 1.125 or 1125"),
        ("word;valence\nglad;7,5\nsad;1.125\n", "line 3: '1.125' could be"),
        ('word,valence\nglad,7\n"sad,1\nmad,2\n', "line 3: .* quote"),
        ("word,valence\ncafé,1\n".encode("cp1252"), "--encoding cp1252"),
        ("word,valence\nsad,1\n".encode("utf-16-le"), "--encoding"),
        ('word\tvalence\n"so good\t9\nbad\t1\nit is 5"\t5\n', "line 2: a pair of quotes"),
        ('word,valence\n"so good,9\nbad,1\nit is 5",5\n', "line 2: a pair of quotes"),
        ('word\tvalence\tnote\nbear\t-1\t"\ncrash\t-1\t"\n', "line 2: a pair of quotes"),
        ('word;note;valence\nbear;";-1\ncrash;";-1\n', "line 2: a pair of quotes"),
        ("word,valence,note\nglad,7.5,often\nbull,8,5\n", "line 3: 8,5 could be one number"),
        ("word,valence,sector\nbear,-0,9\n", "line 2: -0,9 could be one number"),
        (b"PK\x03\x04 a workbook", "not a text file"),
    ],
)
def test_a_fault_is_named(tmp_path, data, message):
    with pytest.raises(InputError, match=message):
        pairs(tmp_path, data)


@pytest.mark.parametrize("saved_as", ["cp1250", "utf-8", "utf-16"])
def test_an_encoding_garbles_no_file_that_shows_its_own(tmp_path, saved_as):
    data = "word,valence\nmiłość,9\n".encode(saved_as)
    assert pairs(tmp_path, data, encoding="cp1250") == [("miłość", 9)]


@pytest.mark.parametrize("kind", ["xlsx", "json", "jsonl", "parquet", "tsv"])
def test_every_format_gives_the_same_table(tmp_path, kind):
    written = pa.table({"word": ["café", "sad"], "valence": [6.5, None]})
    Writer(Target(str(tmp_path / "written"), kind)).write([written])
    data = (tmp_path / "written").read_bytes()
    assert pairs(tmp_path, data, format=kind) == [("café", 6.5), ("sad", None)]


def test_whole_numbers_may_stand_side_by_side(tmp_path):
    assert pairs(tmp_path, "word,valence,raters\nglad,8,25\n") == [("glad", 8)]


def test_a_file_over_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        pairs(tmp_path, "word,valence\nsad,1\n")


def test_quotes_in_an_unquoted_tab_file_are_text(tmp_path):
    assert pairs(tmp_path, 'word\tvalence\n"so" sad\t1\n"oh\t2\n') == [('"so" sad', 1), ('"oh', 2)]


def test_utf8_is_not_taken_for_a_likelier_looking_encoding(tmp_path):
    assert pairs(tmp_path, "word\tvalence\nNo. Another bad one.\t−3.44\n")[0][1] == -3.44


def test_hashtags_can_be_data(tmp_path):
    (tmp_path / "t").write_text("#title\n# word,score\n#happy,1\n")
    assert [row.cells for row in read_sheet(tmp_path / "t", hashtags=True).rows] == [
        ["#happy", "1"]
    ]


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("id,text\n1,a; b\n2,c; d\n", ","),
        ("1\ta, b\n2\tc, d\n", "\t"),
        ("sad;1,5\nglad;7,5\n", ";"),
        ('id,text\n1,"a\tb\tc\nd\te\nf\tg\nh\ti"\n', ","),
        ("text\nhello\n", None),
    ],
)
def test_detect_delimiter(sample, expected):
    assert detect_delimiter(sample) == expected


@pytest.mark.parametrize(
    ("cell", "expected"), [("−0,5", -0.5), ("0,125", 0.125), ("８.２", 8.2), ("N/A", None)]
)
def test_parse_number(cell, expected):
    assert parse_number(cell) == expected


@pytest.mark.parametrize("cell", ["inf", "1e999", "1_0", "1.234,5", "5%"])
def test_what_is_no_plain_number_is_refused(cell):
    with pytest.raises(ValueError, match="not a number"):
        parse_number(cell)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    rows=st.lists(
        st.tuples(
            st.text('abé ,;"\n', max_size=8).map(lambda text: f"x{text}x"),
            st.integers(-900, 900).map(lambda number: number / 100),
        ),
        min_size=1,
        max_size=6,
    ),
    delimiter=st.sampled_from(",;\t"),
    newline=st.sampled_from(["\n", "\r\n"]),
)
def test_what_csv_writes_is_read_back(tmp_path_factory, rows, delimiter, newline):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=newline)
    writer.writerows([("word", "valence"), *rows])
    assert pairs(tmp_path_factory.mktemp("table"), text.getvalue()) == rows
