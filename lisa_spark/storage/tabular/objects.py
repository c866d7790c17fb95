"""JSON, read and written so that each value stays as it was."""

import base64
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import simplejson

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular.formats import Source


def json_kind(named: str | None, sample: Sequence[str]) -> str | None:
    """`json` for an array and `jsonl` for an object on each line. Both go by the name .json."""
    start = "".join(line[:200] for line in sample[:20]).lstrip()
    if named in ("json", "jsonl") or (named is None and re.match(r'(\[\s*)?\{\s*["}]', start)):
        return "json" if start.startswith("[") else "jsonl"
    return None


def parse_objects(lines: Iterable[tuple[int, str]], source: Source) -> list[dict[str, Any]]:
    """An object from each numbered line. Line 0 is a whole file, which holds an array."""
    decode = simplejson.JSONDecoder(parse_float=simplejson.RawJSON, allow_nan=True).decode
    objects: list[dict[str, Any]] = []
    for number, line in lines:
        try:
            values = [decode(line)] if number else decode(line)
            if set(map(type, values)) - {dict}:
                raise ValueError("a row is not an object")
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{source}, line {number or getattr(error, 'lineno', 1)}: "
                f"{getattr(error, 'msg', error)}. Give an array of objects, or one on each line."
            ) from None
        objects += values
    return objects


def json_encoder() -> Callable[[Any], str]:
    """NaN and the infinities become null, and bytes Base64."""

    def other(value: Any) -> str:
        return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)

    return simplejson.JSONEncoder(
        ensure_ascii=False, ignore_nan=True, encoding=None, default=other
    ).encode
