"""Cutting texts into sentences or paragraphs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.lexicon.columns import number_column
from lisa_spark.text.reading.cleaning import BREAK, WRAPPED, on_one_line

PARTS = ("sentence", "paragraph")
PLACE = [pa.field(name, pa.int64()) for name in ("row", "start", "end")]

_BLANK_LINE = re.compile(r"(?:\r\n?+|\n)[ \t]*+(?:\r\n?+|\n)|[\f\u2029]")
_LINE = re.compile(r"[^\r\n]++")
_UNBROKEN = re.compile(f"[^{BREAK}\u2028\x85]++")
_HALF_EMOJI = re.compile("[\ud800-\udfff]")

Span = tuple[int, int]


class Parts(NamedTuple):
    texts: list[str]  # with their lines joined
    places: np.ndarray  # for each: its text's position, its start and its end


def check_by(by: str) -> None:
    if by not in PARTS:
        raise InputError(f"by must be {' or '.join(PARTS)}, not {by!r}.")


def parts_of(texts: list[str], by: str) -> Parts:
    """The parts of all the texts in order, with no space around them. An empty text has none."""
    parts, places = [], []
    for row, text in enumerate(texts):
        line = on_one_line(text)
        for start, end in _sentences(line) if by == "sentence" else _paragraphs(text):
            if part := line[start:end].strip():
                start = line.index(part, start)
                parts.append(part)
                places.append((row, start, start + len(part)))
    return Parts(parts, np.array(places, np.int64).reshape(-1, 3))


def placed(scores: pa.Table, places: np.ndarray) -> pa.Table:
    """The parts' scores after their `places`, and with their terms' places in the whole text."""
    if "terms" in scores.column_names:
        terms = _shifted(scores["terms"].combine_chunks(), places[:, 1])
        scores = scores.set_column(scores.column_names.index("terms"), "terms", terms)
    columns = [*map(number_column, places.T), *scores.columns]
    return pa.Table.from_arrays(columns, schema=pa.schema([*PLACE, *scores.schema]))


def _sentences(line: str) -> Iterator[Span]:
    from sentencex import get_sentence_boundaries  # which executors need only for this

    for run in _UNBROKEN.finditer(line):
        for found in get_sentence_boundaries("en", _HALF_EMOJI.sub("\ufffd", run[0])):
            yield run.start() + found["start_index"], run.start() + found["end_index"]


def _paragraphs(text: str) -> Iterator[Span]:
    """Blank lines part them. Where the lines are too long to have been wrapped, each is one."""
    start = 0
    for end, following in (*(gap.span() for gap in _BLANK_LINE.finditer(text)), (len(text), 0)):
        lines = [line.span() for line in _LINE.finditer(text, start, end)]
        yield from lines if any(b - a > WRAPPED.stop for a, b in lines) else [(start, end)]
        start = following


def _shifted(terms: pa.ListArray, starts: np.ndarray) -> pa.ListArray:
    by = number_column(starts).take(pc.list_parent_indices(terms))
    fields = list(terms.type.value_type)
    columns = [
        pc.add(column, by.cast(field.type)) if field.name in ("start", "end") else column
        for field, column in zip(fields, terms.values.flatten(), strict=True)
    ]
    found = pa.StructArray.from_arrays(columns, fields=fields)
    return pa.ListArray.from_arrays(terms.offsets, found, terms.type)
