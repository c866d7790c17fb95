"""Undoing what happened to a text on its way here, while keeping each character's place."""

import html
import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress

# What a line break that ends a sentence becomes, so that the text keeps its length.
BREAK = "\u2029"

_HARD_BREAK = re.compile(
    r"""\n(?=[ \t\r]{0,8}(?:[\n*•-]|\d+[.)]\s))  # before a blank line or an item
    | \r(?!\n)""",
    re.VERBOSE,
)
_BEFORE_CAPITAL = re.compile(r"\n(?=[ \t]{0,8}[A-Z])")
# In a text with a sentence that runs over a line's end, lines of these lengths were wrapped.
_RUNS_ON = re.compile(r"\n[ \t]{0,8}[a-z]")
WRAPPED = range(30, 121)

_BYTES_LITERAL = re.compile(r"""^[bu](?=['"]\w\w|['"][@#\\Iia]|['"].$)""")
_ESCAPED_BYTES = re.compile(r"(?:\\{1,2}x[0-9a-f]{2}|<[0-9a-f]{2}>)+", re.IGNORECASE)
_ESCAPED_POINTS = re.compile(
    r"(?:\\{1,2}(?:u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})|<U\+[0-9A-F]{4,8}>)+"
)
_ESCAPED_OCTAL = re.compile(r"(?:\\[23][0-7]{2}){2,}")
_LOST_APOSTROPHE = re.compile(r"""(?<=[a-zA-Z]n)(?:%27|#39;|[?;"\ufffd]{1,3})(?=t\b)""")
_ESCAPED_MARK = re.compile(r"""\\{1,2}(r\\{1,2}n|[nrt'"/])""")
_WINDOWS_PATH = re.compile(r"""\W*([A-Za-z]:\\|\\\\\w+\\)""")
_HEX = re.compile(r"[0-9a-f]{2,}", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)*(?:#\d{1,7};?|#x[0-9a-fA-F]{1,6};?|[a-zA-Z]{2,8};|amp\b)")
_MISDECODED = re.compile("[\x80-\u25ff\uf8ff\ufb01\ufb02]{2,}")
# Latin letters, punctuation, symbols and emoji: what mis-decoded text is taken to have been.
_LIKELY = re.compile("[\u00a0-\u017f\u02bc\u2000-\u2bff\ufe0f\ufeff\U0001f000-\U0001faff]+")
# Windows-1252 read leniently, or Latin-1: each character's byte.
_WESTERN = {ord(bytes([b]).decode("cp1252", "ignore") or chr(b)): b for b in range(0x80, 0xA0)}
# Five bytes mean nothing in Windows-1252, and are often lost: as from ”, ❤, 😍 and 👍.
_WHOLE = {"â€": "â€\x9d", "â¤": "â\x9d¤", "ðŸ˜": "ðŸ˜\x8d", "ðŸ‘": "ðŸ‘\x8d", "ï¸": "ï¸\x8f"}
_LOST_BYTE = re.compile("(?:â€|ðŸ˜|ðŸ‘|ï¸)(?=[âðï]|$)|â¤")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]+|\x1b\\[[0-9;]{0,20}m")
_PLAIN_MARKS = str.maketrans("’‘ʼ`´′“”„«»‐‑。｡", "''''''\"\"\"\"\"--..")
# A letter and a few of its marks. Unicode sorts a run of marks in quadratic time.
_NOT_PLAIN = re.compile(
    r".[\u0300-\u036f]++"
    r"|[`\x80-\u2025\u2027-\u2121\u2460-\u24ff\u3000-\u303f\ufb00-\uffef\U0001d400-\U0001d7ff]"
)
_MOST_MARKS = 3


MAY_BE_LITERAL = """^[bu]['"]"""  # Arrow reads this one too
_UNCLEAN = re.compile(
    r"[\\<&`\x1b]|[^\x00-\x7f–—…\u2600-\u27bf\U0001f000-\U0001faff]|n[%#?;\"].|" + MAY_BE_LITERAL
)

Step = tuple[re.Pattern[str], Callable[[re.Match[str]], str]]


def on_one_line(text: str) -> str:
    """`text` with a space for each line break, or BREAK where a sentence ends there."""

    wrapped = WRAPPED if _RUNS_ON.search(text) else ()

    def before_capital(match: re.Match[str]) -> str:
        length = match.start() - text.rfind("\n", 0, match.start()) - 1
        return " " if length in wrapped else BREAK

    lines = _BEFORE_CAPITAL.sub(before_capital, _HARD_BREAK.sub(BREAK, text))
    return lines.replace("\n", " ").replace("\r", " ").replace("\0", " ")


needs_cleaning = _UNCLEAN.search


def cleaned(chunk: str) -> str:
    """Without escapes, entities and mis-decoding, and with plain letters and marks."""
    straight = chunk.replace("’", "'").replace("‘", "'").replace("“", '"').replace("”", '"')
    if not needs_cleaning(straight):  # by far the commonest case
        return straight
    for pattern, mend in _steps(chunk):
        chunk = pattern.sub(mend, chunk)
    return chunk


def places(chunk: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The cleaned chunk, and where each of its characters starts and ends in the original."""
    starts: Sequence[int] = range(len(chunk))
    ends: Sequence[int] = range(1, len(chunk) + 1)
    for pattern, mend in _steps(chunk) if needs_cleaning(chunk) else ():
        new_starts, new_ends, done = list[int](), list[int](), 0
        for match in pattern.finditer(chunk):
            if (mended := mend(match)) != match[0]:
                start, end = match.span()
                new_starts += [*starts[done:start], *[starts[start]] * len(mended)]
                new_ends += [*ends[done:start], *[ends[end - 1]] * len(mended)]
                done = end
        if done:
            chunk = pattern.sub(mend, chunk)
            starts, ends = [*new_starts, *starts[done:]], [*new_ends, *ends[done:]]
    return chunk, starts, ends


def _steps(chunk: str) -> list[Step]:
    steps: list[Step] = []
    if chunk[1:2] in ("'", '"'):
        steps.append((_BYTES_LITERAL, _nothing))
    if ("\\" in chunk or "<" in chunk) and not _WINDOWS_PATH.match(chunk):
        steps += [(_ESCAPED_BYTES, _unescaped_bytes), (_ESCAPED_POINTS, _unescaped_points)]
        steps += [(_ESCAPED_OCTAL, _unescaped_octal), (_ESCAPED_MARK, _unescaped_mark)]
    if "&" in chunk:
        steps.append((_ENTITY, _unescaped_entity))
    steps += [(_MISDECODED, _decoded), (_INVISIBLE, _nothing), (_NOT_PLAIN, _plain)]
    steps.append((_LOST_APOSTROPHE, lambda _: "'"))
    return steps


def _nothing(_: re.Match[str]) -> str:
    return ""


def _unescaped_bytes(escaped: re.Match[str]) -> str:
    r"""Python's \xe2\x80\x99, and R's <e2><80><99>."""
    raw = bytes.fromhex("".join(_HEX.findall(escaped[0])))
    try:
        return _paired(raw.decode(errors="surrogatepass"))
    except UnicodeDecodeError:
        return raw.decode("cp1252", "ignore") if len(raw) == 1 else raw.decode(errors="ignore")


def _unescaped_octal(escaped: re.Match[str]) -> str:
    return bytes(int(digits, 8) for digits in escaped[0].split("\\")[1:]).decode(errors="ignore")


def _unescaped_points(escaped: re.Match[str]) -> str:
    r"""JSON's \ud83d\ude00, Python's \U0001f600 and R's <U+0001F600>."""
    points = (min(int(digits, 16), sys.maxunicode) for digits in _HEX.findall(escaped[0]))
    return _paired("".join(map(chr, points)))


def _paired(text: str) -> str:
    """With the two halves of each emoji joined."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _unescaped_mark(escaped: re.Match[str]) -> str:
    return {"n": BREAK, "r": BREAK, "t": " "}.get(escaped[0][-1], escaped[0][-1])


def _unescaped_entity(entity: re.Match[str]) -> str:
    return html.unescape(re.sub("(amp;)+(?=.)", "", entity[0], count=1))


def _decoded(match: re.Match[str]) -> str:
    """UTF-8 that was read as Windows-1252, Latin-1 or Mac Roman, perhaps twice."""
    run = _LOST_BYTE.sub(lambda lossy: _WHOLE[lossy[0]], match[0])
    once = _redecoded(run)
    return next(filter(_LIKELY.fullmatch, filter(None, (_redecoded(once), once))), match[0])


def _redecoded(run: str) -> str:
    for text, codec in ((run.translate(_WESTERN), "latin-1"), (run, "mac-roman")):
        with suppress(UnicodeError):
            return text.encode(codec).decode()
    return ""


def _plain(match: re.Match[str]) -> str:
    letter = match[0][: 1 + _MOST_MARKS]
    return unicodedata.normalize("NFKC", letter.translate(_PLAIN_MARKS))
