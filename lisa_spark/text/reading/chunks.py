"""Reading one chunk, the characters between two spaces, into words and marks."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from lisa_spark.lexicon.forms import HASH, LINK, MENTION, NUMBER
from lisa_spark.text.reading.cleaning import cleaned
from lisa_spark.text.reading.hashtags import hashtag_words
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.reading.words import LONGEST_WORD, Shape, WordReader

# form, shape, derivation, whether it is in a hashtag, start, end
Piece = tuple[int, int, int, bool, int, int]

_SITES = "com|org|net|edu|gov|io|info|biz|co|ly|uk|de|fr|ca|au|eu"
_PIECE = re.compile(
    rf"""(?P<link> (?i:https?:/|ftp://|www\.)[^\s<>"]*+ | \b[A-Za-z]:\\\S++ | \\\\\w++\\\S++
        | (?<![\w.+-])[\w.+-]{{1,64}}+@[\w-]{{1,64}}+(?:\.[\w-]++)++
        | (?<![\w.-])(?:[\w-]{{1,64}}+\.){{1,4}}
            (?:(?:{_SITES})\b(?!\.?\w)|[a-z]{{2,4}}(?=/\w))(?:/\S*+)?
        | (?<![^\s("'])(?:~|\.\.?)?(?:/[\w.-]++){{2,}}+ )
    | (?P<mention> (?<![^\W_])@\w++ | \b[ru]/\w{{3,}}+ )
    | (?P<hashtag> \#[^\W_]\w*+(?:'[^\W_]++)? )
    | (?P<stop> </?(?i:br|p|li|div|tr|h\d)(?![a-zA-Z])/?>? | [\n\r\f\v\x85\u2028\u2029]++ )
    | (?P<tag> </?[a-z]{{1,8}}/?> | ^/> )
    | (?P<code> :(?:[a-zA-Z][\w-]{{1,60}}+|[+-]1|100): )
    | (?P<masked> (?<![^\W_])(?=[a-zA-Z]{{0,12}}+[*@$!\#%]) [a-zA-Z]++
        (?:[*@$\#%!]{{1,8}}+[a-zA-Z]{{1,12}}+|[*$]{{2,8}}+)(?![\w*]) )
    | (?P<word> \d++(?:[.,:/]\d++)++ | \b(?:[a-zA-Z]\.)+[a-zA-Z]\b | \b[a-zA-Z]/[a-zA-Z]\b
        | [^\W_]++(?:'[^\W_]++)*+ | ^'(?i:s|m|d|ll|re|ve)$ )
    | (?P<mark> >?[:;=]['^-]?(?:[)\]]++|[(\[]++(?!\w)|[DPpO/\\|*]++(?![\w/]))
        | </?3++(?![\d.,]\d|\d)
        | \^_*+\^ | -_++- | [!?]++ | \.++ | --++ | (?<!\w)-(?!\w) | [^\w\s'-] )""",
    re.VERBOSE,
)
_NOSE = re.compile(r"['^-]")
_LONGEST_FACE = 8


class ChunkReader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._ids = vocabulary.forms.words
        self.words = WordReader(vocabulary)

    def pieces(self, chunk: str) -> list[Piece]:
        """Each token of `chunk`, with its place there."""
        text, starts, ends = cleaned(chunk)
        found = list(self._listed_whole(text) or self._cut(text))
        if text is chunk:
            return found
        return [(*token, starts[start], ends[end - 1]) for *token, start, end in found]  # type: ignore[misc]

    def _listed_whole(self, text: str) -> list[Piece]:
        """What only a table could tell from punctuation: ^.^, w/, b-)."""
        if len(text) > _LONGEST_FACE or text[-1:].isalpha() == text[:1].isalpha() is True:
            return []
        lower = text.lower()
        forms = self._vocabulary.respellings.get(lower) or [lower] * (lower in self._ids)
        return [(self._ids[form], Shape.LOWER, 0, False, 0, len(text)) for form in forms]

    def _cut(self, text: str) -> Iterator[Piece]:
        for match in _PIECE.finditer(text):
            kind, piece, (start, end) = match.lastgroup, match[0], match.span()
            if kind == "word":
                yield from self._word(piece, start)
            elif kind == "mark":
                yield from self._plain(self._mark(piece), start, end)
            elif kind in ("link", "mention"):
                yield LINK if kind == "link" else MENTION, Shape.LOWER, 0, False, start, end
            elif kind == "hashtag":
                yield HASH, Shape.LOWER, 0, True, start, start + 1
                for at, word in hashtag_words(piece[1:], self.words):
                    yield from self._word(word, start + 1 + at, hashtag=True)
            elif kind == "stop":
                yield from self._plain(".", start, end)
            elif kind == "code":
                yield from self._short_code(piece, start, end)
            elif kind == "masked":
                yield from self._masked(piece, start, end)

    def _word(self, word: str, start: int, hashtag: bool = False) -> list[Piece]:
        end = start + len(word)
        if word[0].isdigit() and word.lower() not in self._ids:
            return [(NUMBER, Shape.LOWER, 0, hashtag, start, end)]
        return [(*token, hashtag, start, end) for token in self.words.read(word, hashtag)]

    def _plain(self, form: str, start: int, end: int) -> list[Piece]:
        """A mark or an emoji. One that no table lists is passed over."""
        forms = self._vocabulary.respellings.get(form) or [form] * (form in self._ids)
        return [(self._ids[each], Shape.LOWER, 0, False, start, end) for each in forms]

    def _mark(self, mark: str) -> str:
        if mark[0] in "!?":
            return "?" if "!" not in mark else "!!" if len(mark) > 1 else "!"
        if mark[0] in ".…":
            return "…" if mark != "." and "…" in self._ids else "."
        if len(mark) == 1 or mark.startswith("--"):
            return mark[:2]
        face = "".join([character for character, _ in groupby(mark.lower())])
        return face if face in self._ids else _NOSE.sub("", face) or "^^"

    def _short_code(self, code: str, start: int, end: int) -> list[Piece]:
        """An emoji by its name in chat programs or in Unicode; or else the words between colons."""
        if found := self._plain(code.lower(), start, end):
            return found
        name = code.strip(":").replace("_", " ")
        for official in (name, f"{name} sign", f"{name} face") if " " in name else ():
            try:
                return self._plain(unicodedata.lookup(official), start, end)
            except KeyError:
                continue
        return self._parts(code, start)

    def _masked(self, word: str, start: int, end: int) -> list[Piece]:
        if len(word) <= LONGEST_WORD and (tokens := self.words.unmasked(word)):
            return [(*token, False, start, end) for token in tokens]
        return self._parts(word, start)

    def _parts(self, text: str, start: int) -> list[Piece]:
        """The words and marks of something that was not what it looked like: `great!Thanks`."""
        found = []
        for match in re.finditer(r"([^\W_]+)|!+|:", text):
            at, end = start + match.start(), start + match.end()
            found += (
                self._word(match[0], at) if match[1] else self._plain(self._mark(match[0]), at, end)
            )
        return found
