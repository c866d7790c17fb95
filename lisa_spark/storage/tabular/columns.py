"""Finding a column by the name that the user gave it."""

from collections.abc import Sequence
from itertools import chain, count

from lisa_spark.errors import InputError

DEFAULT_TEXT = "text"
_SHOWN = 50


def text_column(names: Sequence[str], wanted: str | None, option: str = "--text") -> int:
    """The position of `wanted`: a name in any letter case, or a number from 1. Else of `text`."""
    name = DEFAULT_TEXT if wanted is None else wanted
    found = [at for at, each in enumerate(names) if each == name]
    found = found or [at for at, each in enumerate(names) if name_key(each) == name_key(name)]
    if len(found) > 1:
        raise InputError(f"There are {len(found)} columns named {name!r}. Rename all but one.")
    if found:
        return found[0]
    if name.isdecimal() and 1 <= int(name) <= len(names):
        return int(name) - 1
    raise no_column(names, name, option)


def free_prefix(theirs: Sequence[str], ours: Sequence[str], prefix: str | None, option: str) -> str:
    """`prefix` for the names that we add; or by default none, or else the first that is free."""

    def clashing(prefix: str) -> list[str]:
        taken = {name_key(prefix + name) for name in ours}
        return [name for name in theirs if name_key(name) in taken]

    if prefix is None:
        prefixes = chain(["", "lisa_"], (f"lisa{number}_" for number in count(2)))
        return next(prefix for prefix in prefixes if not clashing(prefix))
    if names := clashing(prefix):
        raise InputError(
            f"The input has {', '.join(map(repr, names))}, and the scores would be named the "
            f"same. Give the scores another prefix, such as {option}score_"
        )
    return prefix


def no_column(names: Sequence[str], name: str, option: str) -> InputError:
    shown = ", ".join(repr(each[:60]) for each in names[:_SHOWN]) + ", ..." * (len(names) > _SHOWN)
    other = " If those are data, use --no-header and a column's number." * (option == "--text")
    return InputError(
        f"There is no column {name!r}. Name one of these with {option}: {shown}.{other}"
    )


def name_key(name: str) -> str:
    """Letter case is ignored, as Spark and SQL ignore it."""
    return name.strip().casefold()
