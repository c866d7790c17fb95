"""Streaming XML with stated limits. No entity is expanded and no DTD is fetched."""

from collections.abc import Callable
from typing import IO
from xml.parsers import expat

from lisa_spark.errors import InputError

MAX_DEPTH = 32
# Expat holds a tag whole, and may scan it again as each block arrives.
MAX_TAG_BYTES = 16 * 2**20
_BLOCK = 2**20

Attributes = dict[str, str]


class ContentError(Exception):
    """Raised by a handler; `parse_xml` adds the file and the line."""


def attribute(tag: str, attributes: Attributes, name: str) -> str:
    if not (value := attributes.get(name)):
        raise ContentError(f"<{tag}> has no `{name}`. Add one, or remove the element")
    return value


def parse_xml(
    stream: IO[bytes],
    source: str,
    start: Callable[[str, Attributes], None],
    end: Callable[[str, str], None] | None = None,
) -> None:
    """Call `start(tag, attributes)` and `end(tag, text)` for each element, keeping none."""
    depth = 0
    text: list[str] = []

    def opened(tag: str, attributes: Attributes) -> None:
        nonlocal depth
        depth += 1
        if depth > MAX_DEPTH:
            raise ContentError(f"elements nest deeper than the limit of {MAX_DEPTH}. Flatten them")
        text.clear()
        start(tag, attributes)

    def closed(tag: str) -> None:
        nonlocal depth
        depth -= 1
        if end:
            end(tag, "".join(text))
        text.clear()

    def entity(name: str, *_: object) -> None:
        raise ContentError(f"the entity `{name}` is declared. Write its text in place instead")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, entity
    size = 0
    try:
        while block := stream.read(_BLOCK):
            size += len(block)
            parser.Parse(block)
            if size - parser.CurrentByteIndex > MAX_TAG_BYTES:
                raise ContentError(f"a tag passes the limit of {MAX_TAG_BYTES >> 20} MB. Trim it")
        parser.Parse(b"", True)
    except ContentError as error:
        raise InputError(f"{source}, line {parser.CurrentLineNumber}: {error}.") from error
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise InputError(
            f"{source} is not well-formed XML: {error}. Mend it there, or get a fresh copy."
        ) from error
