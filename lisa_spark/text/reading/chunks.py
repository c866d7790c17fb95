"""The tokens of each chunk, the characters between two spaces. Most have been met before."""

from collections.abc import Iterator
from functools import lru_cache
from struct import pack

from lisa_spark.lexicon.forms import EDGE, HASH, LINK, MENTION, NUMBER
from lisa_spark.text.reading.cleaning import cleaned, needs_cleaning, places
from lisa_spark.text.reading.hashtags import Hashtags
from lisa_spark.text.reading.pieces import (
    CLEAN_PIECE,
    KIND,
    PIECE,
    PLAIN_CHUNK,
    PLAIN_PIECE,
    PLAIN_WORD,
    RUN,
    emoji_named,
    plain_mark,
)
from lisa_spark.text.reading.vocabulary import Vocabulary
from lisa_spark.text.reading.words import Token, WordReader, shape_of

# Tokens are remembered as bytes, which join faster than any arrays do.
TOKEN = [("form", "<i4"), ("shape", "u1"), ("derivation", "u1"), ("hashtag", "?"), ("pad", "u1")]
_TOKEN, _PLACE, TOKEN_SIZE = "<iBB?x", "<ii", 8

END = "\0"  # the chunk after each text
_HASH = pack(_TOKEN, HASH, 0, 0, True)
_LONGEST_REMEMBERED, _LONGEST_FACE, _TAGGED_WORDS = 64, 8, 20_000


class ChunkTokens(dict[str, bytes]):
    """From a chunk to its packed tokens. A chunk is one piece, or else the sum of its pieces."""

    __slots__ = ("_hashtags", "_ids", "_respellings", "_tagged", "_words")

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._ids, self._respellings = vocabulary.forms.words, vocabulary.respellings
        self._words, self._hashtags = WordReader(vocabulary), Hashtags(vocabulary)
        self._tagged = lru_cache(_TAGGED_WORDS)(lambda word: self._word(word, True))

    def __missing__(self, chunk: str) -> bytes:
        if clean := CLEAN_PIECE.fullmatch(chunk):
            is_word = clean.lastgroup == "word"
            tokens = _packed(self._words.read(chunk)) if is_word else self._hashtag(chunk)
        else:
            text = cleaned(chunk) if needs_cleaning(chunk) else chunk
            pieces, kind = self._pieces(text)
            tokens = self._piece(text, kind) if kind else b"".join(map(self.__getitem__, pieces))
        if len(chunk) <= _LONGEST_REMEMBERED:
            self[chunk] = tokens
        return tokens

    def _pieces(self, text: str) -> tuple[list[str], str | None]:
        """A clean chunk's pieces, and its kind if it is just one."""
        if PLAIN_CHUNK.fullmatch(text) and not text.isalpha():
            return RUN.findall(text), None
        if len(text) <= _LONGEST_FACE and self._is_listed(text.lower()):
            return [text], "listed"  # only a table can tell these from punctuation: ^.^, w/, b-)
        if PLAIN_WORD.fullmatch(text):
            return [text], "word"
        if (first := KIND.match(text)) and first.end() == len(text):
            return [text], first.lastgroup
        pieces = PIECE.findall(text)
        return pieces, "word" if pieces == [text] else None

    def placed(self, chunk: str) -> Iterator[tuple[int, int, int]]:
        """The number of tokens in each piece of a chunk, and where the piece starts and ends."""
        text, starts, ends = places(chunk)
        at = 0
        for piece in self._pieces(text)[0]:
            at = text.index(piece, at)
            for part, tokens in self._parts(piece, text):
                at = text.index(part, at) + len(part)
                yield len(tokens) // TOKEN_SIZE, starts[at - len(part)], ends[at - 1]

    def _parts(self, piece: str, text: str) -> list[tuple[str, bytes]]:
        """A piece that is cut further, with the tokens of each part; or else the whole of it."""
        pieces, kind = self._pieces(piece)
        if kind == "hashtag":
            return self._hashtag_parts(piece)
        if kind or piece == text:
            return [(piece, self[piece])]
        return [part for each in pieces for part in self._parts(each, piece)]

    def _piece(self, piece: str, kind: str) -> bytes:
        match kind:
            case "listed" if piece == END:
                return pack(_TOKEN, EDGE, 0, 0, False)
            case "listed":
                return _packed(self._words.listed(piece.lower(), shape_of(piece)))
            case "word":
                return self._word(piece)
            case "hashtag":
                return self._hashtag(piece)
            case "mark":  # one that no table lists is passed over
                return _packed(self._words.listed(plain_mark(piece, self._ids), 0))
            case "link":
                return pack(_TOKEN, LINK, 0, 0, False)
            case "mention":
                return pack(_TOKEN, MENTION, 0, 0, False)
            case "stop":
                return self["."]
            case "code":
                return self._or_plainly(piece, self[next(self._emoji(piece), "")])
            case "masked":
                return self._or_plainly(piece, _packed(self._words.unmasked(piece)))
        return b""

    def _word(self, word: str, in_hashtag: bool = False) -> bytes:
        if word[0].isdigit() and not self._is_listed(word.lower()):
            return pack(_TOKEN, NUMBER, 0, 0, in_hashtag)
        return _packed(self._words.read(word, may_be_name=in_hashtag), in_hashtag)

    def _hashtag(self, hashtag: str) -> bytes:
        return _HASH + b"".join(map(self._tagged, self._hashtags.words(hashtag[1:])))

    def _hashtag_parts(self, hashtag: str) -> list[tuple[str, bytes]]:
        words = self._hashtags.words(hashtag[1:])
        return [("#", _HASH), *zip(words, map(self._tagged, words), strict=True)]

    def _emoji(self, code: str) -> Iterator[str]:
        yield from self._respellings.get(code.lower(), ())
        yield from emoji_named(code)

    def _or_plainly(self, piece: str, tokens: bytes) -> bytes:
        return tokens or b"".join(map(self.__getitem__, PLAIN_PIECE.findall(piece)))

    def _is_listed(self, form: str) -> bool:
        return form in self._respellings or form in self._ids or form == END


class ChunkPlaces(dict[str, bytes]):
    """From a chunk to where each of its tokens starts and ends in it, packed."""

    __slots__ = ("_tokens",)

    def __init__(self, tokens: ChunkTokens) -> None:
        self._tokens = tokens

    def __missing__(self, chunk: str) -> bytes:
        count = len(self._tokens[chunk]) // TOKEN_SIZE
        if chunk.isalpha() or not count:
            found = pack(_PLACE, 0, len(chunk)) * count
        else:
            placed = self._tokens.placed(chunk)
            found = b"".join([pack(_PLACE, start, end) * n for n, start, end in placed])
            if len(found) != count * TOKEN_SIZE:  # a piece that reads otherwise on its own
                found = pack(_PLACE, 0, len(chunk)) * count
        if len(chunk) <= _LONGEST_REMEMBERED:
            self[chunk] = found
        return found


def _packed(tokens: list[Token], in_hashtag: bool = False) -> bytes:
    packed = b""  # a word has a few tokens at most
    for form, shape, derivation in tokens:
        packed += pack(_TOKEN, form, shape, derivation, in_hashtag)
    return packed
