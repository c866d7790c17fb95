"""Small tables as people save them: ratings, seeds, labels.

table = read_table("seeds.csv", ("word", "sense"), "valence")
for row in table.rows:
    word = row[table.column("word", "sense")]
    valence = table.number(row, table.column("valence"))
"""

import csv
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import charset_normalizer

from lisa_spark.errors import InputError
from lisa_spark.storage.locations import Location, open_file

MAX_BYTES = 64 * 2**20
# In order of precedence: commas also occur inside texts and numbers, tabs hardly ever.
DELIMITERS = ("\t", ";", ",")

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]
_BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1", b"\x1f\x8b")  # xlsx, xls, Parquet, gzip
_SAMPLE_CHARS = 65_536
_MAX_TITLE_ROWS = 200
_MISSING = frozenset({"", "-", ".", "na", "n/a", "#n/a", "nan", "null", "none"})
_QUOTED = re.compile(r"""(?<![^\t;,\r\n\ufeff]) ?"(?:[^"]|"")*+"(?![^\t;,\r\n])""")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?")
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where the row starts, from 1
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        """The cell, or "" where the row is short or the table lacks the column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    """Every row that is neither empty nor a comment, before a header has been looked for."""

    name: str
    delimiter: str
    rows: list[Row]


@dataclass(frozen=True)
class Table:
    name: str
    header: list[str]
    rows: list[Row]
    _marks: dict[int | None, set[str]] = field(default_factory=dict, repr=False, compare=False)

    def column(self, *names: str) -> int | None:
        """The position of the first of `names` that the header has, in any letter case."""
        keys = [header_key(name) for name in self.header]
        for name in map(header_key, names):
            if keys.count(name) > 1:
                raise InputError(f"{self.name} has two columns named {name!r}. Rename one.")
            if name in keys:
                return keys.index(name)
        return None

    def number(self, row: Row, column: int | None) -> float | None:
        """`parse_number` of a cell. The rest of its column settles what 1,234 means."""
        if column not in self._marks:
            self._marks[column] = decimal_marks(each[column] for each in self.rows)
        try:
            return parse_number(row[column], self._marks[column])
        except ValueError as error:
            raise self.error(row, str(error)) from None

    def error(self, row: Row, message: str) -> InputError:
        return InputError(f"{self.name}, line {row.line}: {message}")


def read_table(path: Location, *required: str | Sequence[str]) -> Table:
    """The rows below the first row that has every `required` name (or one of its alternatives)."""
    sheet = read_sheet(path)
    table = find_table(sheet, *required)
    if table is None:
        wanted = ", ".join(" or ".join(names) for names in _alternatives(required))
        raise InputError(
            f"{sheet.name} needs a header row with the columns: {wanted}. "
            f"Its first row is {sheet.rows[0].cells[:12]}."
        )
    return table


def find_table(sheet: Sheet, *required: str | Sequence[str]) -> Table | None:
    """As `read_table`, with None where no row is such a header."""
    wanted = [set(map(header_key, names)) for names in _alternatives(required)]
    for at, row in enumerate(sheet.rows[:_MAX_TITLE_ROWS]):
        if all(not names.isdisjoint(map(header_key, row.cells)) for names in wanted):
            return as_table(sheet, row.cells, sheet.rows[at + 1 :])
    return None


def as_table(sheet: Sheet, header: list[str], rows: list[Row]) -> Table:
    table = Table(sheet.name, header, [row for row in rows if row.cells != header])
    # Cells past the header are notes in the margin, unless the delimiter may have cut a value.
    if sheet.delimiter != "\t":
        for row in table.rows:
            if len(row.cells) > len(header):
                raise table.error(
                    row,
                    f"it has {len(row.cells)} cells and the header {len(header)}. "
                    f"Put quotes around any value that contains {sheet.delimiter!r}.",
                )
    return table


def read_sheet(path: Location, hashtags: bool = False) -> Sheet:
    """A row that starts with # is a comment. With `hashtags`, `#happy,0.9` is data."""
    name, text = str(path), read_text(path)
    if re.match(r'\W{,4}\{\s*"', text):
        raise InputError(f"{name} is JSON. Save it as CSV, with a header row.")
    delimiter = detect_delimiter(text[:_SAMPLE_CHARS]) or "\t"
    try:
        rows = list(_rows(name, text, delimiter, csv.QUOTE_MINIMAL))
    except InputError:
        if delimiter != "\t":
            raise
        # Many tab-separated files are written with no quoting, so a quote is part of the text.
        rows = list(_rows(name, text, delimiter, csv.QUOTE_NONE))
    kept = [row for row in rows if row.cells and not _is_comment(row, hashtags)]
    if not kept:
        raise InputError(f"{name} is empty. Save or export the table again.")
    for row in rows if hashtags else ():
        among = row.line > kept[0].line and len(row.cells) == len(kept[-1].cells) > 1
        if among and _is_comment(row, hashtags) and any(map(is_number, row.cells)):
            raise InputError(
                f"{name}, line {row.line} could be a comment or a rated item. "
                "Remove the line, or the space after its #."
            )
    return Sheet(name, delimiter, kept)


def read_text(path: Location) -> str:
    """The file's text, with composed accents and without NUL padding."""
    try:
        with open_file(path) as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is over the limit of {MAX_BYTES >> 20} MB. Use a part of it.")
    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # They come best first, but valid UTF-8 is UTF-8 however odd it looks.
    decoded = max(readings, key=lambda each: "utf_8" in each.could_be_from_charset, default=None)
    if decoded is None or data.startswith(_BINARY):
        raise InputError(f"{path} is not a text file. Save it as CSV in UTF-8.")
    return unicodedata.normalize("NFC", str(decoded)).replace("\0", "")


def detect_delimiter(sample: str) -> str | None:
    """The delimiter that cuts most rows of `sample`, outside quotes; None if none cuts any."""
    lines = [line for line in _QUOTED.sub("", sample).splitlines() if line[:2] != "# "]
    cut, regular = {}, {}
    for delimiter in DELIMITERS:
        widths = Counter(line.count(delimiter) for line in lines if delimiter in line)
        cut[delimiter], regular[delimiter] = widths.total(), max(widths.values(), default=0)
    # A ragged table still has its delimiter in every row, so it keeps its precedence.
    most = max(1, *regular.values())
    return next((delimiter for delimiter in DELIMITERS if cut[delimiter] >= most), None)


def parse_number(cell: str, marks: Iterable[str] = ()) -> float | None:
    """A number with a decimal point or comma; None for an empty cell, NA and the like.

    `marks` are the decimal marks that the cell's neighbours use. Raises ValueError.
    """
    text = _plain(cell)
    if text in _MISSING:
        return None
    if not _NUMBER.fullmatch(text) or math.isinf(value := float(text.replace(",", "."))):
        raise ValueError(f"{cell[:40]!r} is not a number. Correct it.")
    grouped = _MAYBE_THOUSANDS.fullmatch(text)
    if grouped and grouped[1] not in (set(marks) or {"."}):
        raise ValueError(
            f"{cell!r} could be {value:g} or {value * 1000:.0f}. "
            "Write the whole column with decimal points and no thousands separators."
        )
    return value


def is_missing(cell: str) -> bool:
    return _plain(cell) in _MISSING


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell)))


def decimal_marks(cells: Iterable[str]) -> set[str]:
    """The marks that `cells` use where they cannot be thousands separators."""
    clear = (cell for cell in cells if is_number(cell) and not _MAYBE_THOUSANDS.fullmatch(cell))
    return {mark for cell in clear for mark in ".," if mark in cell}


def header_key(name: str) -> str:
    """`Mean Valence`, `mean_valence` and `mean.valence` are one name."""
    return re.sub(r"[\s_.-]+", " ", name).strip().casefold()


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("\u2212", "-").strip().lower()


def _alternatives(required: Iterable[str | Sequence[str]]) -> list[Sequence[str]]:
    return [[names] if isinstance(names, str) else names for names in required]


def _is_comment(row: Row, hashtags: bool) -> bool:
    if not row[0].startswith(("#", "```")):
        return False
    return not hashtags or len(row.cells) == 1 or row[0].startswith("# ")


def _rows(name: str, text: str, delimiter: str, quoting: int) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {line}: {error}. Check that each quote is closed, "
            "and that quotes inside a quoted value are doubled."
        ) from error
