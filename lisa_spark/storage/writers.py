"""Each output format: the user's cells as they came, and then the scores."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from lisa_spark.commands.scoring.request import DECIMALS
from lisa_spark.errors import InputError
from lisa_spark.storage.dialect import Dialect

Scored = Iterable[tuple[pa.RecordBatch | list[str], pa.Table]]

as_json = partial(json.dumps, ensure_ascii=False, default=str)


def write_delimited(batches: Scored, stream: IO[bytes], dialect: Dialect) -> None:
    for at, table in enumerate(_tables((cells, _rounded(scores)) for cells, scores in batches)):
        if at == 0:
            _write_cells([pa.array([name]) for name in table.column_names], stream, dialect)
        _write_cells([_strings(column) for column in table.columns], stream, dialect)


def write_json_lines(batches: Scored, stream: IO[bytes]) -> None:
    for cells, scores in batches:
        objects = cells if isinstance(cells, list) else _objects(cells)
        fields = []
        for name, column in zip(scores.column_names, _rounded(scores).columns, strict=True):
            fields += [f', "{name}": ', _strings(column).fill_null("null")]
        endings = pc.binary_join_element_wise(*fields, "}\n", "").to_pylist()
        lines = (
            f"{start}{ending}" if (start := each[:-1].rstrip()) != "{" else f"{{{ending[2:]}"
            for each, ending in zip(objects, endings, strict=True)
        )
        stream.write("".join(lines).encode())
        stream.flush()


def write_parquet(batches: Scored, stream: IO[bytes]) -> None:
    tables = _tables(batches)
    first = next(tables)
    _check_unique(first.column_names, "Parquet")
    with pq.ParquetWriter(stream, first.schema) as writer:
        writer.write_table(first)
        for table in filter(len, tables):
            writer.write_table(table)


def _tables(batches: Scored) -> Iterator[pa.Table]:
    """Cells and scores side by side, every batch with the first one's columns."""
    schema = None
    for cells, scores in batches:
        table = pa.Table.from_batches([cells])
        if schema is None:
            schema = table.schema
        elif not len(table):
            continue
        elif table.schema != schema:
            table = _conformed(table, schema)
        for field, column in zip(scores.schema, scores.columns, strict=True):
            table = table.append_column(field, column)
        yield table


def _conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    try:
        both = pa.concat_tables([schema.empty_table(), table], promote_options="permissive")
        changed = [field.name for field in both.schema if field not in schema]
    except pa.ArrowException as error:
        changed = [str(error)]
    if changed:
        raise InputError(
            f"Later rows have other columns or types than the first ones: {', '.join(changed)}. "
            "Write JSON Lines, where rows may differ."
        )
    return both


def _rounded(scores: pa.Table) -> pa.Table:
    # Adding zero turns -0.0 into 0.0.
    columns = [
        pc.add(pc.round(column, DECIMALS), 0.0) if pa.types.is_floating(column.type) else column
        for column in scores.columns
    ]
    return pa.table(columns, scores.column_names)


def _strings(column: pa.ChunkedArray) -> pa.ChunkedArray | pa.Array:
    """A cell's text; JSON where it is a list or a record."""
    if pa.types.is_nested(column.type):
        values = column.to_pylist()
        return pa.array([None if v is None else as_json(v) for v in values], pa.string())
    try:
        return column.cast(pa.string())
    except pa.ArrowException:
        raise InputError(f"A column of {column.type} has no text form. Write Parquet.") from None


def _objects(cells: pa.RecordBatch) -> list[str]:
    _check_unique(cells.schema.names, "JSON")
    return [as_json(row) for row in cells.to_pylist()]


def _check_unique(names: list[str], format_name: str) -> None:
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"{format_name} cannot hold two columns named {twice!r}. Rename one.")


def _write_cells(columns: list[pa.Array], stream: IO[bytes], dialect: Dialect) -> None:
    # Arrow's CSV writer quotes every string, and the csv module leaves a lone CR unquoted.
    special = f'["\r\n{re.escape(dialect.delimiter)}]'
    cells = []
    for column in columns:
        if dialect.quotes and pc.any(needs := pc.match_substring_regex(column, special)).as_py():
            doubled = pc.replace_substring(column, '"', '""')
            column = pc.if_else(needs, pc.binary_join_element_wise('"', doubled, '"', ""), column)
        cells.append(column)
    lines = pc.binary_join_element_wise(*cells, dialect.delimiter, null_handling="replace")
    stream.write("\n".join([*lines.to_pylist(), ""]).encode())
    stream.flush()
