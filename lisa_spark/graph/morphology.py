"""English inflections, made and undone by WordNet's exception lists and one table of endings."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum
from functools import cache

import pyarrow as pa

Exceptions = Mapping[str, Sequence[tuple[str, str]]]


class Inflection(IntEnum):
    NONE = 0
    PLURAL = 1
    THIRD_PERSON = 2
    PAST = 3  # and the past participle
    ING = 4
    COMPARATIVE = 5
    SUPERLATIVE = 6


# A stem of one short syllable doubles its consonant (hopping), so `hoping` is not one of its forms.
_SHORT = "[^aeiou]*[aeiou][^aeiouwxy]"
_LONG = f"(?!{_SHORT}$)"
_GRADABLE = r"(?=\w{2,8}$)"  # only a short adjective is compared with an ending

# (part of speech, the base's ending, the inflected ending, the bases that take it)
_RULES = [
    ("n", "", "s", ".+[^s]"),
    *(("n", end, f"{end}es", "..+") for end in ("s", "x", "z", "ch", "sh")),
    ("n", "man", "men", ".+"),
    ("n", "y", "ies", ".*[^aeiou]y"),
    ("v", "", "s", ".+[^s]"),
    ("v", "", "es", ".+([sxzo]|[cs]h)"),
    ("v", "y", "ies", ".*[^aeiou]y"),
    ("v", "y", "ied", ".*[^aeiou]y"),
    ("v", "e", "ed", "..+"),
    ("v", "", "ed", f"{_LONG}.+[^e]"),
    ("v", "e", "ing", ".*[^e]e"),
    ("v", "", "ing", f"{_LONG}..+"),
    *(("v", end, end * 2 + ending, _SHORT) for end in "bdgmnpt" for ending in ("ed", "ing")),
    *(("a", "e", ending, f"{_GRADABLE}.+") for ending in ("er", "est")),
    *(("a", "", ending, f"{_GRADABLE}{_LONG}.+[^ey]") for ending in ("er", "est")),
    *(("a", "", ending, f"{_GRADABLE}(.*[aeiou]|..)y") for ending in ("er", "est")),
    *(("a", "y", ending, f"{_GRADABLE}.+[^aeiou]y") for ending in ("ier", "iest")),
]
_BY_POS, _BY_LAST_LETTER = defaultdict(list), defaultdict(list)
for _pos, _old, _new, _bases in _RULES:
    _BY_POS[_pos].append((_old, _new, re.compile(_bases)))
    _BY_LAST_LETTER[_new[-1]].append((_pos, _old, _new, re.compile(_bases)))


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
    if " " in form or "-" in form:
        head, last = _last_word(form)
        first, rest = _first_word(form)
        candidates += [(head + base, pos) for base, pos in base_candidates(last, exceptions)]
        candidates += [(base + rest, pos) for base, pos in base_candidates(first, exceptions)]
        return list(dict.fromkeys(candidates))
    irregular = [pos for _, pos in candidates]
    for pos, old, new, bases in _BY_LAST_LETTER.get(form[-1:], ()):
        if form.endswith(new) and pos not in irregular:
            base = form[: -len(new)] + old
            if bases.fullmatch(base):
                candidates.append((base, pos))
    return candidates


class Inflector:
    """`base_candidates` run forwards."""

    def __init__(self, exceptions: pa.Table) -> None:
        self._irregular: dict[tuple[str, str], list[str]] = {}
        self._listed: set[tuple[str, str]] = set()
        columns = (exceptions[name].to_pylist() for name in ("form", "base", "pos"))
        for form, base, pos in zip(*columns, strict=True):
            self._irregular.setdefault((base, pos), []).append(form)
            self._listed.add((form, pos))

    def forms(self, word: str, pos: str) -> list[tuple[str, Inflection]]:
        """A verb's first word is inflected (gave up), and a noun's last (heart attacks)."""
        forms = dict.fromkeys(self._spelled(word, pos))
        return [(form, _inflection(form, pos)) for form in forms if form != word]

    def _spelled(self, word: str, pos: str) -> list[str]:
        forms = list(self._irregular.get((word, pos), ()))
        if " " not in word and "-" not in word:
            forms += self._regular(word, pos)
        elif pos == "n" or (pos == "v" and " " not in word):  # and so `double-crossed`
            head, last = _last_word(word)
            forms += [head + form for form in self._spelled(last, pos)]
        elif pos == "v":
            first, rest = _first_word(word)
            forms += [form + rest for form in self._spelled(first, pos)]
        return forms

    def _regular(self, word: str, pos: str) -> list[str]:
        forms = [
            word.removesuffix(old) + new
            for old, new, bases in _rules_for(pos, word[-1:])
            if word.endswith(old) and bases.fullmatch(word)
        ]
        return [form for form in forms if (form, pos) not in self._listed]


@cache
def _rules_for(pos: str, last_letter: str) -> list[tuple[str, str, re.Pattern[str]]]:
    return [rule for rule in _BY_POS.get(pos, ()) if rule[0][-1:] in ("", last_letter)]


def _inflection(form: str, pos: str) -> Inflection:
    if pos == "n":
        return Inflection.PLURAL
    word = form.partition(" ")[0]
    if pos != "v":
        return Inflection.SUPERLATIVE if word.endswith("st") else Inflection.COMPARATIVE
    if word.endswith("ing"):
        return Inflection.ING
    return Inflection.THIRD_PERSON if word.endswith("s") and word != "was" else Inflection.PAST


def _first_word(phrase: str) -> tuple[str, str]:
    at = phrase.replace("-", " ").find(" ")
    return phrase[:at], phrase[at:]


def _last_word(phrase: str) -> tuple[str, str]:
    at = phrase.replace("-", " ").rfind(" ") + 1
    return phrase[:at], phrase[at:]
