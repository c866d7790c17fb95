"""The options of every command that reads or writes a user's table."""

import codecs
import functools
import re
from collections.abc import Callable
from typing import Any

import click

from lisa_spark.storage.tabular.formats import (
    READ_FORMATS,
    STANDARD_STREAM,
    WRITTEN_FORMATS,
    Source,
    Target,
)

Command = Callable[..., Any]


def _delimiter(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    value = "\t" if value in ("tab", r"\t") else value
    if value is not None and not re.fullmatch(r'[^\w"\r\n.-]', value):
        raise click.BadParameter("give one punctuation mark, or `tab`.")
    return value


def _encoding(_context: click.Context, _option: click.Parameter, value: str | None) -> str | None:
    try:
        "".encode(value or "utf-8")
    except LookupError:
        raise click.BadParameter("try utf-8, utf-16, cp1252 or latin-1.") from None
    return None if codecs.lookup(value or "utf-8").name.startswith("utf-8") else value


encoding = click.option(
    "--encoding",
    metavar="NAME",
    callback=_encoding,
    help="The encoding of a table that is not UTF-8, such as cp1252.",
)
_READING = (
    click.option("--format", type=click.Choice(READ_FORMATS), help="[default: by FILE's name]"),
    encoding,
    click.option("--delimiter", metavar="CHAR", callback=_delimiter, help="[default: detected]"),
    click.option("--quotes/--no-quotes", default=None, help="Whether a quote can enclose a cell."),
    click.option("--no-header", is_flag=True, help="The first row is data; number the columns."),
    click.option("--sheet", metavar="NAME", help="Which sheet of a workbook to read."),
)
_WRITING = (
    click.option("-o", "--out", metavar="FILE", help="[default: standard output]"),
    click.option("--to", type=click.Choice(WRITTEN_FORMATS), help="[default: by --out's name]"),
    click.option("--verbatim", is_flag=True, help="In CSV, put no ' before text such as =1+1."),
    click.option(
        "--decimal-comma/--decimal-point",
        default=None,
        help="How CSV shows fractions. [default: as the input]",
    ),
)


def reads_table(command: Command) -> Command:
    """Add the options that describe the argument `source`, which arrives as a `Source`."""

    @functools.wraps(command)
    def run(source: str, no_header: bool, **given: Any) -> Any:
        how = {
            key: given.pop(key) for key in ("format", "encoding", "delimiter", "quotes", "sheet")
        }
        return command(source=Source(source, header=not no_header, **how), **given)

    return functools.reduce(lambda inner, option: option(inner), reversed(_READING), run)


def writes_table(command: Command) -> Command:
    """Add --out and its options, which arrive as the `Target` `target`."""

    @functools.wraps(command)
    def run(out: str | None, to: str | None, verbatim: bool, **given: Any) -> Any:
        target = Target(out or STANDARD_STREAM, to, verbatim, given.pop("decimal_comma"))
        return command(target=target, **given)

    return functools.reduce(lambda inner, option: option(inner), reversed(_WRITING), run)


def report_formulas(count: int) -> None:
    if count:
        click.echo(
            f"Cells given a leading ', so that no spreadsheet runs them as formulas: {count:,}. "
            "--verbatim leaves them as they are.",
            err=True,
        )
