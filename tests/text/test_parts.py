import textwrap

import pytest

from lisa_spark.errors import InputError
from lisa_spark.text.parts import parts_of

FIRST = (
    'Mr. Bell came home at 3.30 and was not Happy about the café. "Go away!" he said. '
    "Nobody there, not even Ann or Lucy, had a kind word for him."
)
SECOND = "The morning was lovely."


def shown(text, by):
    return [" ".join(text[start:end].split()) for _, start, end in parts_of([text], by).places]


@pytest.mark.parametrize("width", [40, 52, 72, 1000])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapping_changes_no_part(width, newline):
    book = f"  {textwrap.fill(FIRST, width)}\n \n{SECOND}\n".replace("\n", newline)
    assert shown(book, "paragraph") == [FIRST, SECOND]
    assert shown(book, "sentence") == [
        "Mr. Bell came home at 3.30 and was not Happy about the café.",
        '"Go away!" he said.',
        "Nobody there, not even Ann or Lucy, had a kind word for him.",
        SECOND,
    ]


def test_long_lines_are_paragraphs():
    assert shown(f"{FIRST}\n{SECOND}", "paragraph") == [FIRST, SECOND]


def test_a_part_scores_as_it_would_alone_and_keeps_its_place(lexicon):
    texts = [None, "é😍 I love it. It is \ud83d not\ngood at all.", " ", "Awful"]
    rows = lexicon.score_texts(texts, terms=True, by="sentence").to_pylist()
    assert [(row["row"], row["start"]) for row in rows] == [(1, 0), (1, 14), (3, 0)]
    assert rows[1]["valence"] == lexicon.score_text("It is not good at all.")["valence"] < 0
    assert "good" in [texts[1][term["start"] : term["end"]] for term in rows[1]["terms"]]


def test_no_parts_and_no_such_part(lexicon):
    assert len(lexicon.score_texts([""], terms=True, by="paragraph")) == 0
    with pytest.raises(InputError, match="sentence or paragraph"):
        lexicon.score_texts([], by="word")
