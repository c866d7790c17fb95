"""A batch of a user's rows, and its cells as JSON, as text or in typed columns."""

import json
from collections.abc import Iterator
from typing import Any, TypeAlias

import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular.columns import name_key, no_column, text_column
from lisa_spark.storage.tabular.objects import json_encoder

# JSON's objects stay objects, since their keys and types may differ from row to row.
Batch: TypeAlias = pa.Table | list[dict[str, Any]]


def names_of(batch: Batch) -> list[str]:
    if isinstance(batch, pa.Table):
        return batch.column_names
    return list({name: None for each in batch for name in each})


def column_of(batch: Batch, wanted: str, option: str, required: bool) -> Any:
    """In objects the key may change its letter case, and be missing unless it is `required`."""
    if isinstance(batch, pa.Table):
        return batch.column(text_column(batch.column_names, wanted, option))
    names = names_of(batch)
    keys = [name for name in names if name_key(name) == name_key(wanted)]
    if required and not keys:
        raise no_column(names, wanted, option)
    keys.sort(key=lambda name: name != wanted)
    return [next((each[key] for key in keys if key in each), None) for each in batch]


def without_column(batch: Batch, wanted: str) -> tuple[str, Batch]:
    """The name of the column that `column_of` gives, and all the others."""
    if isinstance(batch, pa.Table):
        at = text_column(batch.column_names, wanted)
        return batch.column_names[at], batch.remove_column(at)
    key = name_key(wanted)
    return wanted, [{k: v for k, v in each.items() if name_key(k) != key} for each in batch]


def as_table(batch: Batch, typed: bool = False) -> pa.Table:
    """Objects' keys become columns: of text, or with `typed` of their values' one type."""
    if isinstance(batch, pa.Table):
        return batch
    columns = {}
    for name in names_of(batch):
        values = [each.get(name) for each in batch]
        try:
            columns[name] = _typed(values) if typed else text_array(values)
        except (pa.ArrowException, OverflowError, ValueError) as error:
            raise InputError(
                f"The values of {name!r} do not fit one column ({error}). Write JSON Lines instead."
            ) from None
    return pa.table(columns)


def as_objects(batch: Batch) -> list[dict[str, Any]]:
    if not isinstance(batch, pa.Table):
        return batch
    check_unique(batch.column_names, "JSON")
    columns = [as_text(each) if pa.types.is_temporal(each.type) else each for each in batch.columns]
    return pa.table(columns, batch.column_names).to_pylist()


def as_text(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    """Lists and records become JSON, and bytes that are no text Base64."""
    try:
        return column.cast(pa.string())
    except pa.ArrowException:
        return text_array(column.to_pylist())


def text_array(values: list[Any]) -> pa.Array:
    as_json = json_encoder()
    texts = [v if v is None or type(v) is str else as_json(v).strip('"') for v in values]
    return pa.array(texts, pa.string())


def check_unique(names: list[str], format_name: str) -> None:
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"{format_name} cannot hold two columns named {twice!r}. Rename one.")


def _typed(values: list[Any]) -> pa.Array:
    plain = json.loads(json_encoder()(values))
    column = pa.array(plain)
    if sum(_booleans(plain)) != sum(_booleans(column.to_pylist())):  # Arrow makes true 1.0
        raise ValueError("true or false is among numbers")
    return column


def _booleans(value: Any) -> Iterator[bool]:
    if isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _booleans(each)
    yield isinstance(value, bool)
