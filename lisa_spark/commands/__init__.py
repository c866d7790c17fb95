"""The `lisa` command. Each subcommand is a module here, imported only when it is run."""

import importlib
import io
import signal
import sys
import threading
import warnings
from typing import Any

import click

from lisa_spark.errors import LisaError, LisaWarning

COMMANDS = (
    "build",
    "export",
    "lookup",
    "explain",
    "navigate",
    "score",
    "report",
    "words",
    "fit",
    "evaluate",
    "polarity",
)


def _show_warning(message: Warning | str, category: type[Warning], *_: Any, **__: Any) -> None:
    label = "Note" if issubclass(category, LisaWarning) else category.__name__
    click.echo(f"{label}: {message}", err=True)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return importlib.import_module(f"{__name__}.{cmd_name}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on these
        except (LisaError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lisa-spark")
def main() -> None:
    """Build an emotion lexicon from WordNet, and score words and text with it."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a word that the terminal cannot show
        sys.stdout.reconfigure(errors="backslashreplace")
    if threading.current_thread() is threading.main_thread():  # so that drafts are cleared away
        signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
