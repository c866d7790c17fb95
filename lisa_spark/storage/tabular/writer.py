"""The one writer of users' tables.

Writer(Target("words.xlsx")).write([table])
"""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain
from types import SimpleNamespace
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.storage.tabular.cells import Batch, as_objects, as_table, as_text, check_unique
from lisa_spark.storage.tabular.delimited import Dialect
from lisa_spark.storage.tabular.formats import Target, format_of
from lisa_spark.storage.tabular.objects import json_encoder
from lisa_spark.storage.tabular.reader import Reader
from lisa_spark.storage.tabular.streams import BYTE_ORDER_MARK, is_stream, open_output
from lisa_spark.storage.tabular.workbooks import write_workbook

_FORMULA = r"^(\s*[=+\-@]|[\t\r])"
_SIGNED_NUMBER = r"^[+-][0-9]*[.,]?[0-9]+([eE][+-]?[0-9]+)?$"


class Writer:
    """Where `target` does not say, a table is written `like` the one that it was made from."""

    def __init__(self, target: Target, like: Reader | None = None) -> None:
        read, dialect = (like.format, like.dialect) if like else (None, Dialect())
        self.format = target.format or format_of(target.location)
        if self.format == "json" and not target.format and read != "json" and like:
            self.format = "jsonl"  # which also goes by the name .json
        if not self.format:  # A workbook cannot be shown or piped.
            self.format = "csv" if read in (None, "lines", "document", "xlsx") else read
        self.same_format = self.format == read
        if not self.same_format:
            dialect = Dialect("\t" if self.format == "tsv" else ",")
        if target.decimal_comma is not None:
            dialect = dialect._replace(decimal_comma=target.decimal_comma)
        self.target, self.dialect = target, dialect
        self.marked = bool(like and like.marked) and not is_stream(target.location)
        self.as_read = 0  # how many columns, from the first, are cells of a file of this format
        self.formulas = 0  # cells that were kept from being run as one

    def write(self, batches: Iterable[Batch]) -> None:
        with open_output(self.target.location) as stream:
            if self.format == "parquet":
                _write_parquet(self.tables(batches), stream)
            elif self.format == "xlsx":
                write_workbook(self.tables(batches), stream)
            elif self.format == "json":
                rows = [row for batch in batches for row in as_objects(batch)]
                stream.write(_encoded([json_encoder()(rows)]))
            else:
                for lines in self._lines(batches):
                    stream.write(_encoded(lines))
                    stream.flush()

    def tables(self, batches: Iterable[Batch]) -> Iterator[pa.Table]:
        """Every batch with the first one's columns."""
        schema = None
        for batch in batches:
            table = as_table(batch, typed=self.format == "parquet")
            if schema is None:
                schema = table.schema
                yield table
            elif len(table):
                yield conformed(table, schema)

    def text_cells(self, table: pa.Table) -> pa.Table:
        """`table` as CSV holds it."""
        columns = []
        for at, column in enumerate(table.columns):
            cells = as_text(column)
            if pa.types.is_floating(column.type) or pa.types.is_integer(column.type):
                cells = (
                    pc.replace_substring(cells, ".", ",") if self.dialect.decimal_comma else cells
                )
            elif at >= self.as_read:
                cells = self._inert(cells)
            columns.append(cells)
        return pa.table(columns, table.column_names)

    def header(self, names: list[str]) -> list[str]:
        made = pa.array(names[self.as_read :], pa.string())
        return names[: self.as_read] + self._inert(made).to_pylist()

    def _inert(self, cells: pa.ChunkedArray) -> pa.ChunkedArray:
        """An apostrophe keeps a spreadsheet from running a text as a formula."""
        if (
            self.target.verbatim
            or not pc.any(runs := pc.match_substring_regex(cells, _FORMULA)).as_py()
        ):
            return cells
        runs = pc.and_not(runs, pc.match_substring_regex(cells, _SIGNED_NUMBER))
        self.formulas += pc.sum(runs).as_py()
        return pc.if_else(runs, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)

    def _lines(self, batches: Iterable[Batch]) -> Iterator[Iterable[str]]:
        if self.format == "jsonl":
            yield from (map(json_encoder(), as_objects(batch)) for batch in batches)
            return
        for at, table in enumerate(self.tables(batches)):
            if at == 0:
                [header] = self._delimited([self.header(table.column_names)])
                yield [BYTE_ORDER_MARK * self.marked + header]
            columns = self.text_cells(table).columns
            yield self._delimited(zip(*(column.to_pylist() for column in columns), strict=True))

    def _delimited(self, rows: Iterable[Iterable[str | None]]) -> list[str]:
        lines: list[str] = []
        quotechar = '"' if self.dialect.quotes else None
        try:
            csv.writer(
                SimpleNamespace(write=lines.append),
                delimiter=self.dialect.delimiter,
                quotechar=quotechar,
            ).writerows(rows)
        except csv.Error:
            raise InputError(
                "A new cell needs quotes, and the input has none. Use --to jsonl."
            ) from None
        # The module quotes a lone CR only while its own lines end in CRLF.
        return [line[:-2] for line in lines]


def conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    if table.schema == schema:
        return table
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


def _encoded(lines: Iterable[str]) -> bytes:
    # JSON may hold half of a surrogate pair, which this gives its escape again.
    return "\n".join([*lines, ""]).encode(errors="backslashreplace")


def _write_parquet(tables: Iterator[pa.Table], stream: IO[bytes]) -> None:
    import pyarrow.parquet as pq

    first = next(tables)
    check_unique(first.column_names, "Parquet")
    try:
        with pq.ParquetWriter(stream, first.schema) as writer:
            for table in chain([first], tables):
                writer.write_table(table)
    except pa.ArrowNotImplementedError as error:
        raise InputError(f"{error} Or write JSON Lines.") from None
