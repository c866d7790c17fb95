"""Open Multilingual Wordnet .tab files: other languages' lemmas for a wordnet's synsets."""

import contextlib
import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow.compute as pc

from lisa_spark.errors import InputError
from lisa_spark.graph.model import TRANSLATIONS, Wordnet, table_of
from lisa_spark.graph.offsets import OFFSET_ID, foreign_parts, synset_id
from lisa_spark.graph.operations import Table, collected, joined, mapped, rows, tally, with_columns
from lisa_spark.graph.readers import princeton
from lisa_spark.graph.readers.lemma_tables import normalise_column
from lisa_spark.graph.readers.taxonomy import parts_of_speech
from lisa_spark.graph.spelling import normalise
from lisa_spark.storage.tabular.formats import Source
from lisa_spark.storage.tabular.sheets import read_rows

Lemma = tuple[str, str, str]  # lang, word, synset id as the file gives it
Linked = tuple[Table, dict[str, Any]]  # the lemmas that found a synset, and a report

_LANGUAGE = r"[a-z]{2,3}(?:[-_][a-z0-9]+)*"
_TYPE = re.compile(rf"(?:({_LANGUAGE}):)?(lemma|def|exe)(:\w+)?")
_GAPS = ("GAP!", "PSEUDOGAP!")  # MultiWordNet's marks for a sense that has no word
# Below this share, the offsets that match do so by chance.
_LEAST_FOUND = 0.25
_MAX_LANGUAGES = 10_000
_IS_OFFSET = pc.match_substring_regex(pc.field("id"), f"^{OFFSET_ID.pattern}$")
_EXAMPLE = "`01148283-a`, `pol:lemma` and the word, separated by tabs"


def read(path: Path, source: str, encoding: str | None = None) -> list[Lemma]:
    lemmas = []
    language = None
    for number, cells in _rows(Source(path, encoding=encoding)):
        synset, kind, word = [*cells, "", "", ""][:3]
        if synset.startswith("#"):  # The header: # name, language, URL, licence.
            language = language or (kind if re.fullmatch(_LANGUAGE, kind) else None)
            continue
        offset, found = OFFSET_ID.fullmatch(synset.lower()), _TYPE.fullmatch(kind.lower())
        if not found or OFFSET_ID.fullmatch(word):
            if any(map(OFFSET_ID.match, cells)):  # Any other row is a title or a note.
                raise InputError(f"{source}, line {number}: expected a row like {_EXAMPLE}.")
        elif found[2] == "lemma" and not found[3] and word not in _GAPS and normalise(word):
            lang = found[1] or language
            if not lang:
                raise InputError(
                    f"{source}, line {number}: no language is named. Write `pol:lemma` for "
                    "`lemma`, or start the file with a line of `# name`, a tab and `pol`."
                )
            lemmas.append(
                (lang, normalise(word), synset_id(*offset.groups()) if offset else synset)
            )
    if not lemmas:
        raise InputError(f"{source} holds no lemmas. It needs rows like {_EXAMPLE}.")
    return list(dict.fromkeys(lemmas))


def link(lemmas: list[Lemma], wordnet: Wordnet, source: str) -> Linked:
    """Use the file's ids if they are this wordnet's, or else take them as WordNet 3.0's."""
    listed = {synset for *_, synset in lemmas}
    targets = {synset: synset for synset in parts_of_speech(wordnet, listed)}
    offsets = set(filter(OFFSET_ID.fullmatch, listed))
    way, known = "id", len(targets)
    if foreign_parts(offsets, targets) and not princeton.has_same_offsets(wordnet):
        keys = princeton.sense_keys(
            f"The offsets in {source} are not this wordnet's; mapping them takes WordNet 3.0."
        )
        way, targets = _from_princeton(keys, wordnet)
        known = len(listed.intersection(keys.values()))
    if offsets and known < _LEAST_FOUND * len(listed):
        raise InputError(
            f"Only {known:,} of the {len(listed):,} synset ids in {source} are this wordnet's or "
            "WordNet 3.0's. Pass --wordnet the wordnet that the file was made for."
        )
    if listed.isdisjoint(targets):
        raise InputError(
            f"No lemma in {source} finds its synset in this wordnet, by id or by WordNet 3.0's "
            "sense keys. Use the wordnet's own synset ids in the file."
        )
    return _linked(lemmas, targets, way, wordnet)


def carried_over(table: Table, wordnet: Wordnet) -> list[Linked]:
    """The translations that a user's own graph already holds, if any."""
    if not len(table):
        return []
    if len(languages := tally(table, "lang", _MAX_LANGUAGES + 1)) > _MAX_LANGUAGES:
        raise InputError(f"`translations` has over {_MAX_LANGUAGES:,} languages. Check `lang`.")
    parts = wordnet.synsets.select(["id", "pos"]).rename_columns(["synset", "pos"])
    lemmas = joined(table.select(["lang", "word", "synset"]), parts, "synset").drop_null()
    lemmas = mapped(lemmas, lambda part: with_columns(part, word=normalise_column(part["word"])))
    return [_reported(lemmas.select(TRANSLATIONS.names), len(table), languages, "id")]


def _linked(lemmas: list[Lemma], targets: dict[str, str], way: str, wordnet: Wordnet) -> Linked:
    parts = parts_of_speech(wordnet, set(targets.values()))
    found = [
        (lang, word, parts[targets[synset]], targets[synset])
        for lang, word, synset in lemmas
        if synset in targets
    ]
    return _reported(table_of(found, TRANSLATIONS), len(lemmas), {each[0] for each in lemmas}, way)


def _reported(linked: Table, given: int, languages: Iterable[str], way: str) -> Linked:
    return linked, {
        "languages": sorted(languages),
        "linked_by": way,
        "linked": len(linked),
        "dropped": given - len(linked),
    }


def _from_princeton(keys: dict[str, str], wordnet: Wordnet) -> tuple[str, dict[str, str]]:
    """How WordNet 3.0's synsets are found in `wordnet`, and its id for each."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for sense in rows(wordnet.lemmas.select(["key", "synset"]), "key", keys):
        votes[keys[sense["key"]]][sense["synset"]] += 1
    if votes:
        return "sense key", {old: new.most_common(1)[0][0] for old, new in votes.items()}
    # Without sense keys, a part of WordNet 3.0 still shows by its ids.
    listed = mapped(wordnet.synsets.select(["id"]), lambda part: part.filter(_IS_OFFSET))
    if len(listed) > len(keys):  # far more than WordNet 3.0 has
        return "id", {}
    ids = set(collected(listed)["id"].to_pylist())
    return "id", {} if foreign_parts(ids, set(keys.values())) else {name: name for name in ids}


def _rows(file: Source) -> Iterator[tuple[int, list[str]]]:
    """Line by line, since a quote in these files is usually just part of the text."""
    sheet = read_rows(replace(file, quotes=False))
    for row in sheet.rows:
        cells, line = row.cells, sheet.delimiter.join(row.cells)
        if '"' in line:  # A spreadsheet may have quoted the cells.
            with contextlib.suppress(csv.Error):
                cells = next(csv.reader([line], delimiter=sheet.delimiter, strict=True))
        yield row.line, [cell.strip() for cell in cells]
