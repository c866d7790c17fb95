"""Cutting a chunk, the characters between two spaces, into pieces: words, marks, links and tags."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import groupby

_SITES = "com|org|net|edu|gov|io|info|biz|co|ly|uk|de|fr|ca|au|eu"
_FILES = "pdf|png|jpe?g|gif|svg|txt|md|csv|json|xml|html?|docx?|xlsx?|zip|py|js|exe|mp[34]"
_KINDS = {
    "link": rf"""(?i:https?:/|ftp://|www\.)[^\s<>"]*+ | \b[A-Za-z]:\\\S++ | \\\\\w++\\\S++
        | (?<![\w.+-])[\w.+-]{{1,64}}+@[\w-]{{1,64}}+(?:\.[\w-]++)++
        | (?<![\w.-])(?:[\w-]{{1,64}}+\.){{1,4}}
            (?:(?:{_SITES})\b(?!\.?\w)|[a-z]{{2,4}}(?=/\w))(?:/\S*+)?
        | (?<![^\s("'])(?:~|\.\.?)?(?:/[\w.-]++){{2,}}+
        | (?<![\w/-])[\w/-]{{1,80}}+\.(?:{_FILES})\b""",
    "mention": r"(?<![^\W_])@\w++ | \b[ru]/\w{3,}+",
    "hashtag": r"\#[^\W_]\w*+(?:'[^\W_]++)?",
    "stop": r"</?(?i:br|p|li|div|tr|h\d)(?![a-zA-Z])/?>? | [\n\r\f\v\x85\u2028\u2029]++",
    "markup": r"</?[a-z]{1,8}/?> | ^/>",
    "code": r":(?:[a-zA-Z][\w-]{0,60}+|[+-]1|100):",
    "masked": r"""(?<![^\W_])(?:[a-zA-Z]{1,12}+
        (?:(?:[*@$\#%!]{1,8}+[a-zA-Z]{1,12}+){1,3}+|[*$]{2,8}+) | \$[a-z]{3,8}+)(?![\w*])""",
    "word": r"""\d++(?:[.,:/]\d++)++ | \b(?:[a-zA-Z]\.){1,8}[a-zA-Z]\b | \b[a-zA-Z]/[a-zA-Z]\b
        | [^\W_]++(?:'[^\W_]++)*+ | ^'(?i:s|m|d|ll|re|ve)$""",
    "mark": r""">?[:;=]['^-]?(?:[)\]]++|[(\[]++(?!\w)|[DPpO/\\|*]++(?![\w/]))
        | </?3++(?![\d.,]\d|\d) | \^_*+\^ | -_++-
        | [!?]++ | \.++ | --++ | (?<!\w)-(?!\w) | [^\w\s'-]""",
}
# Tried first, as most pieces are one of these and can be nothing else
_PLAIN = r"""[A-Za-z]++(?![\w'*@$\#%+/:]|[.!-][\w*]) | [,"(] | [.!]$
    | \d++(?:[.,]\d++)*+(?=[,.)%]*+$) | [)%“”—\U0001f300-\U0001faff]"""

PIECE = re.compile("|".join([_PLAIN, *_KINDS.values()]), re.VERBOSE)
KIND = re.compile("|".join(f"(?P<{kind}>{each})" for kind, each in _KINDS.items()), re.VERBOSE)
# Words among marks that belong to no link or face, as most chunks are. Arrow reads this one too.
WORDS_AMONG_MARKS = (
    r"""(?:[("]*|“|'+[A-Za-z]{2})[A-Za-z]+(?:(?:--?|\.\.+|,|—)[A-Za-z]+)*"""
    r"""(?:[,.!?;:"']*\)*[,.!?"']*|[,.!?]?”)"""
)
# Chunks that are one piece, and need no cleaning
CLEAN_PIECE = re.compile(r"(?P<word>[A-Za-z]{2,}+(?:'[A-Za-z]++)?)|(?P<hashtag>#[A-Za-z0-9]++)")
PLAIN_CHUNK = re.compile(WORDS_AMONG_MARKS)
PLAIN_WORD = re.compile(r"[^\W_]++(?:'[^\W_]++)*+")
RUN = re.compile(r"[A-Za-z]+|--|[^A-Za-z-]+")
# Of something that was not what it looked like: `great!Thanks`, `:note:`
PLAIN_PIECE = re.compile(r"[^\W_]++|!++|:")

_NOSE = re.compile(r"['^-]")


def plain_mark(mark: str, listed: Container[str]) -> str:
    """Punctuation or an emoticon as the tables write it: `!!` for `?!?!`, and `:)` for `:-)))`."""
    if mark[0] in "!?":
        return "?" if "!" not in mark else "!!" if len(mark) > 1 else "!"
    if mark[0] in ".…":
        return "…" if mark != "." and "…" in listed else "."
    if len(mark) == 1 or mark.startswith("--"):
        return mark[:2]
    face = "".join([character for character, _ in groupby(mark.lower())])
    return face if face in listed else _NOSE.sub("", face) or "^^"


def emoji_named(code: str) -> Iterator[str]:
    """What Unicode calls by a short code's name, such as :pouting_face: or :thumbs_up:."""
    name = code.strip(":").replace("_", " ")
    for official in (name, f"{name} sign", f"{name} face") if " " in name else ():
        try:
            yield unicodedata.lookup(official)
        except KeyError:
            continue
