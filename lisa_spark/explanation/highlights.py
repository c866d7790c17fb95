"""A text cut at the terms that scored, for showing them in colour."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from lisa_spark.scores import NOTICEABLE


class Piece(NamedTuple):
    text: str
    term: Mapping[str, Any] | None = None

    @property
    def side(self) -> str | None:
        if self.term is None or abs(self.term["valence"]) < NOTICEABLE:
            return None
        return "positive" if self.term["valence"] > 0 else "negative"


def pieces(text: str, terms: Iterable[Mapping[str, Any]]) -> Iterator[Piece]:
    """They join to `text`. Of terms that share characters, as in a hashtag, the first has them."""
    done = 0
    for term in terms:
        piece = Piece(text[max(term["start"], done) : term["end"]], term)
        if piece.side and piece.text:
            yield Piece(text[done : max(term["start"], done)])
            yield piece
            done = term["end"]
    yield Piece(text[done:])
