"""Undoing what happened to a text on its way here, while keeping each character's place."""

import html
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import NamedTuple

# What a line break that ends a sentence becomes, so that the text keeps its length.
BREAK = "\u2029"

_HARD_BREAK = re.compile(
    r"""\n(?=[ \t\r]{0,8}(?:[\n*•-]|\d+[.)]\s))  # before a blank line or an item
    | \r(?!\n)""",
    re.VERBOSE,
)
_BEFORE_CAPITAL = re.compile(r"\n(?=[ \t]{0,8}[A-Z])")
# Text is wrapped at some 60 to 100 columns. A line of another length was ended by its writer.
_WRAPPED = range(50, 101)

_BYTES_LITERAL = re.compile(r"""^[bu](?=['"]\w\w|['"][@#\\Iia]|['"].$)""")
_ESCAPED_BYTES = re.compile(r"(?:\\{1,2}x[0-9a-f]{2}|<[0-9a-f]{2}>)+", re.IGNORECASE)
_ESCAPED_POINTS = re.compile(
    r"(?:\\{1,2}(?:u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})|<U\+[0-9A-F]{4,8}>)+"
)
_ESCAPED_MARK = re.compile(r"""\\{1,2}(r\\{1,2}n|[nrt'"/])""")
_WINDOWS_PATH = re.compile(r"""\W*([A-Za-z]:\\|\\\\\w+\\)""")
_HEX = re.compile(r"[0-9a-f]{2,}", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)*(?:#\d{1,7};?|#x[0-9a-fA-F]{1,6};?|[a-zA-Z]{2,8};|amp\b)")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{2,}")
# Latin letters, punctuation, symbols and emoji: what mis-decoded text is taken to have been.
_LIKELY = re.compile("[\u00a0-\u017f\u02bc\u2000-\u2bff\ufe0f\ufeff\U0001f000-\U0001faff]+")
# Windows-1252 read leniently, or Latin-1: each character's byte.
_WESTERN = {ord(bytes([b]).decode("cp1252", "ignore") or chr(b)): b for b in range(0x80, 0xA0)}
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]+|\x1b\\[[0-9;]{0,20}m")
_PLAIN_MARKS = str.maketrans("’‘ʼ`´′“”„«»‐‑。｡", "''''''\"\"\"\"\"--..")
# A letter and a few of its marks. Unicode sorts a run of marks in quadratic time.
_COMPOSED = re.compile(r"[^\x00-\x7f…][\u0300-\u036f]{0,3}+[\u0300-\u036f]*+|.[\u0300-\u036f]++")
_MOST_MARKS = 3


class Cleaned(NamedTuple):
    """A text, and where each of its characters starts and ends in the original."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def replaced(self, pattern: re.Pattern[str], by: Callable[[str], str]) -> "Cleaned":
        parts, starts, ends, done = [], list[int](), list[int](), 0
        for match in pattern.finditer(self.text):
            if (new := by(match[0])) != match[0]:
                start, end = match.span()
                parts += [self.text[done:start], new]
                starts += [*self.starts[done:start], *[self.starts[start]] * len(new)]
                ends += [*self.ends[done:start], *[self.ends[end - 1]] * len(new)]
                done = end
        if not parts:
            return self
        text = "".join([*parts, self.text[done:]])
        return Cleaned(text, [*starts, *self.starts[done:]], [*ends, *self.ends[done:]])


def on_one_line(text: str) -> str:
    """`text` with a space for each line break, or BREAK where a sentence ends there."""

    def before_capital(match: re.Match[str]) -> str:
        length = match.start() - text.rfind("\n", 0, match.start()) - 1
        return " " if length in _WRAPPED else BREAK

    lines = _BEFORE_CAPITAL.sub(before_capital, _HARD_BREAK.sub(BREAK, text))
    return lines.replace("\n", " ").replace("\r", " ").replace("\0", " ")


def cleaned(chunk: str) -> Cleaned:
    """Without escapes, entities and mis-decoding, and with plain letters and marks."""
    text = Cleaned(chunk, range(len(chunk)), range(1, len(chunk) + 1))
    if chunk[:2] in ("b'", 'b"', "u'", 'u"'):
        text = text.replaced(_BYTES_LITERAL, lambda _: "")
    if ("\\" in chunk or "<" in chunk) and not _WINDOWS_PATH.match(chunk):
        text = text.replaced(_ESCAPED_BYTES, _unescaped_bytes)
        text = text.replaced(_ESCAPED_POINTS, _unescaped_points)
        text = text.replaced(_ESCAPED_MARK, _unescaped_mark)
    if "&" in chunk:
        text = text.replaced(_ENTITY, _unescaped_entity)
    if not text.text.isascii() or "`" in chunk or "\x1b" in chunk:
        text = text.replaced(_NOT_ASCII, _decoded).replaced(_INVISIBLE, lambda _: "")
        text = Cleaned(text.text.translate(_PLAIN_MARKS), text.starts, text.ends)
        if not text.text.isascii():
            text = text.replaced(_COMPOSED, _composed)
    return text


def _unescaped_bytes(escaped: str) -> str:
    r"""Python's \xe2\x80\x99, and R's <e2><80><99>."""
    raw = bytes.fromhex("".join(_HEX.findall(escaped)))
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw.decode("cp1252", "ignore") if len(raw) == 1 else raw.decode(errors="ignore")


def _unescaped_points(escaped: str) -> str:
    r"""JSON's \ud83d\ude00, Python's \U0001f600 and R's <U+0001F600>."""
    points = "".join(chr(min(int(digits, 16), 0x10FFFF)) for digits in _HEX.findall(escaped))
    return points.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _unescaped_mark(escaped: str) -> str:
    return {"n": BREAK, "r": BREAK, "t": " "}.get(escaped[-1], escaped[-1])


def _unescaped_entity(entity: str) -> str:
    return html.unescape(re.sub("(amp;)+(?=.)", "", entity, count=1))


def _decoded(run: str) -> str:
    """UTF-8 that was read as Windows-1252, Latin-1 or Mac Roman, perhaps more than once."""
    for text, codec in ((run.translate(_WESTERN), "latin-1"), (run, "mac-roman")):
        try:
            meant = text.encode(codec).decode()
        except UnicodeError:
            continue
        if _LIKELY.fullmatch(meant := _decoded(meant)):
            return meant
    return run


def _composed(letter: str) -> str:
    return unicodedata.normalize("NFKC", letter[: 1 + _MOST_MARKS])
