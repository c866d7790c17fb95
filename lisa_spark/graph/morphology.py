"""English inflections, undone by WordNet's exception lists and suffix rules."""

import re
from collections.abc import Mapping, Sequence

import pyarrow as pa

Exceptions = Mapping[str, Sequence[tuple[str, str]]]

# (inflected ending, base ending, part of speech)
SUFFIXES = (
    ("s", "", "n"),
    ("ses", "s", "n"),
    ("xes", "x", "n"),
    ("zes", "z", "n"),
    ("ches", "ch", "n"),
    ("shes", "sh", "n"),
    ("men", "man", "n"),
    ("ies", "y", "n"),
    ("s", "", "v"),
    ("ies", "y", "v"),
    ("es", "", "v"),
    ("ed", "e", "v"),
    ("ed", "", "v"),
    ("ing", "e", "v"),
    ("ing", "", "v"),
    ("er", "e", "a"),
    ("er", "", "a"),
    ("est", "e", "a"),
    ("est", "", "a"),
)
_ENDINGS = tuple({ending for ending, _, _ in SUFFIXES})
# Such a stem doubles its consonant (hopping), so `hoping` is not one of its forms.
_DOUBLES = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")


def exception_map(table: pa.Table) -> dict[str, list[tuple[str, str]]]:
    """The `exceptions` table as form -> [(base, pos)]."""
    exceptions: dict[str, list[tuple[str, str]]] = {}
    columns = (table[name].to_pylist() for name in ("form", "base", "pos"))
    for form, base, pos in zip(*columns, strict=True):
        exceptions.setdefault(form, []).append((base, pos))
    return exceptions


def base_candidates(form: str, exceptions: Exceptions) -> list[tuple[str, str]]:
    """Each (base, pos) that `form` could be an inflection of. The caller keeps those that exist.

    One rule applies once, so `caresses` gives `caress` and never `care`. In a phrase, the last
    word or the first may be inflected: `heart attacks`, `gave up`.
    """
    candidates = list(exceptions.get(form, ()))
    irregular = {pos for _, pos in candidates}
    first, space, rest = form.partition(" ")
    if space:
        head, _, last = form.rpartition(" ")
        candidates += [(f"{head} {base}", pos) for base, pos in base_candidates(last, exceptions)]
        candidates += [(f"{base} {rest}", pos) for base, pos in base_candidates(first, exceptions)]
    elif form.endswith(_ENDINGS):
        for ending, replacement, pos in SUFFIXES:
            if form.endswith(ending) and pos not in irregular:
                base = form[: -len(ending)] + replacement
                if _inflects(base, ending, replacement):
                    candidates.append((base, pos))
    return list(dict.fromkeys(candidates))


def _inflects(base: str, ending: str, replacement: str) -> bool:
    if len(base) < 2:
        return False
    if replacement:
        return True
    if ending == "s":
        return not base.endswith("s")
    if ending == "es":
        return base.endswith(_TAKES_ES)
    return not _DOUBLES.fullmatch(base)
