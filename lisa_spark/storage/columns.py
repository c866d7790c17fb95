"""Which of the user's columns holds the text, and what ours may be called beside them."""

from collections.abc import Collection, Iterable, Sequence

from lisa_spark.errors import InputError

DEFAULT_TEXT = "text"
_SHOWN = 50


def text_column(names: Sequence[str], wanted: str | None, option: str = "--text") -> int:
    """The position of `wanted`, in any letter case. By default it is `text`."""
    name = DEFAULT_TEXT if wanted is None else wanted
    found = [at for at, each in enumerate(names) if each == name]
    found = found or [at for at, each in enumerate(names) if _key(each) == _key(name)]
    if len(found) > 1:
        raise InputError(f"There are {len(found)} columns named {name!r}. Rename all but one.")
    if found:
        return found[0]
    shown = ", ".join(repr(each[:60]) for each in names[:_SHOWN]) + ", ..." * (len(names) > _SHOWN)
    raise InputError(f"There is no column {name!r}. Name one of these with {option}: {shown}.")


def check_clash(theirs: Iterable[str], ours: Collection[str]) -> None:
    """Letter case is ignored, as Spark and SQL ignore it."""
    taken = set(map(_key, ours))
    if clashing := [name for name in theirs if _key(name) in taken]:
        raise InputError(
            f"The input already has {', '.join(map(repr, clashing))}, and the scores would be "
            "named the same. Give the scores a prefix, such as --prefix lisa_"
        )


def _key(name: str) -> str:
    return name.strip().casefold()
