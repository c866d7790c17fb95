import csv
import re
from html.parser import HTMLParser

import pytest

ROWS = [
    ("The battery is terrible but the delivery was great", "2024-01-01"),
    ("The battery is awful", "2024-01-02"),
    ("The battery is dreadful", "2024-01-02"),
    ('A wonderful <script>alert(1)</script> "day" & <img src=x>', "2024-01-04"),
    ("", ""),
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.marked, self.text = [], [], ""
        self.feed(html)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.inside = tag

    def handle_endtag(self, tag):
        self.inside = None
        self.text += " " * (tag not in ("mark", "code"))

    def handle_data(self, data):
        self.text += data
        if getattr(self, "inside", None) == "mark":
            self.marked.append(data)


@pytest.fixture
def report(lisa, lexicon_dir, tmp_path):
    with (tmp_path / "<b>.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("body", "day"), *ROWS])

    def run(*options, source=file.name):
        result = lisa(
            "report", source, "--lexicon", lexicon_dir, "-o", tmp_path / "r.html", *options
        )
        assert result.exit_code == 0, result.output
        return Page((tmp_path / "r.html").read_text("utf-8"))

    return run


def test_it_shows_shares_course_words_and_quotes(report):
    page = report("--text", "body", "--time", "day")
    for shown in ("4 texts", "positive 50%", "negative 50%", "Along day, by day", "awful 1×"):
        assert shown in page.text
    assert re.search(r"2024-01-02: -0\.\d\d over 2", page.text)
    assert {"wonderful", "dreadful"} <= set(page.marked)
    assert "battery 100% 3×" in page.text  # suggested, and all negative


def test_users_text_stays_text_and_the_page_needs_nothing_else(report):
    page = report("--text", "body", "--aspects", "<i>,delivery")
    assert not {"script", "img", "link", "b", "i"} & set(page.tags)
    assert ROWS[3][0] in page.text
    assert "<i> 0×" in page.text
    assert "delivery 100% 1×" in page.text


def test_a_hard_wrapped_book_is_read_by_paragraph(report, tmp_path):
    wrapped = "The long road that runs out of the town was in those days not\nat all pleasant.\n\n"
    (book := tmp_path / "book.txt").write_text(wrapped * 2 + "Then came a joyful spring.\n")
    page = report("--by", "paragraph", source=book)
    for shown in ("3 texts", "negative 67%", "Along the paragraphs, in order"):
        assert shown in page.text


def test_texts_in_another_language_are_counted_or_read(report, tmp_path):
    (file := tmp_path / "a.txt").write_text(
        "A fine day\nLa comida estaba muy mala y el servicio fue peor\n"
    )
    assert "1 in another language" in report(source=file).text
    assert "negative 50%" in report("--lang", "auto", source=file).text


def test_a_failure_leaves_the_last_report(lisa, tmp_path):
    (out := tmp_path / "r.html").write_text("old")
    (file := tmp_path / "a.csv").write_text("text,day\ngood,01/02/2024\n")
    result = lisa("report", file, "--time", "day", "--out", out)
    assert "--time-format" in result.stderr
    assert (result.exit_code, out.read_text()) == (1, "old")
