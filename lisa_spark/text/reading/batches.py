"""Whatever callers pass as texts, as batches of strings."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any, TypeAlias

import pyarrow as pa

from lisa_spark.errors import InputError, check_listed

MAX_CHARACTERS = 20_000_000

# Larger batches are no faster, and take more memory.
_BATCH_TEXTS, _BATCH_CHARACTERS = 50_000, 5_000_000

Texts: TypeAlias = Iterable[Any] | pa.Array | pa.ChunkedArray


def batches(texts: Texts) -> Iterator[list[str]]:
    """`texts` as lists of strings, none too large. What is no text becomes an empty one."""
    check_listed(texts, "text")
    if isinstance(texts, pa.Array | pa.ChunkedArray):
        kind = getattr(texts.type, "value_type", texts.type)
        if pa.types.is_integer(kind) or pa.types.is_temporal(kind) or pa.types.is_boolean(kind):
            raise InputError(f"The column holds {texts.type}, not text. Name another.")
        starts = range(0, len(texts), _BATCH_TEXTS)
        groups: Iterable[list[Any]] = (_listed(texts.slice(at, _BATCH_TEXTS)) for at in starts)
    else:
        rest = iter(texts)
        groups = iter(lambda: list(itertools.islice(rest, _BATCH_TEXTS)), [])
    for group in groups:
        yield from _halved(checked(group))


def _listed(texts: pa.Array | pa.ChunkedArray) -> list[Any]:
    try:
        return texts.to_pylist()
    except UnicodeDecodeError:  # Spark's strings may hold any bytes
        raw = texts.cast(pa.large_binary()).to_pylist()
        return [text.decode(errors="replace") if text else None for text in raw]


def _halved(texts: list[str]) -> Iterator[list[str]]:
    if len(texts) == 1 or sum(map(len, texts)) <= _BATCH_CHARACTERS:
        yield texts
    else:
        yield from _halved(texts[: len(texts) // 2])
        yield from _halved(texts[len(texts) // 2 :])


def checked(texts: list[Any]) -> list[str]:
    return [t if type(t) is str and len(t) <= MAX_CHARACTERS else _as_text(t) for t in texts]


def _as_text(value: Any) -> str:
    if isinstance(value, pa.Scalar):
        value = value.as_py()
    if isinstance(value, str):
        if len(value) > MAX_CHARACTERS:
            raise InputError(
                f"A text of {len(value):,} characters is over the limit of {MAX_CHARACTERS:,}. "
                f"Split it into parts. It starts: {value[:40]!r}"
            )
        return value
    if isinstance(value, Iterable):
        cure = "Decode it" if isinstance(value, bytes) else "Give one string for each row"
        raise InputError(f"A text must be a string or null, not {type(value).__name__}. {cure}.")
    return ""  # None, NaN, NA, and the numbers and dates that stray into a column of text
