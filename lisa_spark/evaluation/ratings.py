"""A table of human ratings, read onto the lexicon's scales."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path
from statistics import median

import numpy as np

from lisa_spark.errors import InputError
from lisa_spark.evaluation.labels import names_beside, read_labels
from lisa_spark.evaluation.layout import Hints, Layout, find_layout
from lisa_spark.evaluation.long_form import widened
from lisa_spark.evaluation.micrownop import is_micrownop, parse_micrownop
from lisa_spark.evaluation.scales import Floats, Scale, infer_scale, scale_beside, scale_of
from lisa_spark.graph.keys import Sense, key_reader, looks_like_key
from lisa_spark.scores import POLES
from lisa_spark.storage.locations import Location
from lisa_spark.storage.tabular.formats import Source
from lisa_spark.storage.tabular.sheets import Row, Sheet, Table, read_sheet
from lisa_spark.storage.tabular.streams import open_input

_SENSE_CUE = re.compile(r"(?<=\S) *\([^()]*\)$")
# ANEW repeats its words for each sex, after the ratings of all subjects.
_ONE_SEX = re.compile(r"(fe)?male subjects", re.IGNORECASE)
_STEVENSON = b"word\tANEW #\tcategory\tmean_hap"


@dataclass(frozen=True)
class Ratings:
    name: str
    kind: str  # words, synsets or texts
    items: list[str]  # as the file has them
    values: dict[str, Floats]  # each on the range of its score; NaN where unrated
    scaled: bool = True  # False: the scale is unknown, and the values only keep their order
    notes: list[str] = field(default_factory=list)  # how the file was read

    @property
    def queries(self) -> list[str]:
        """What a lexicon is asked for: `bank` for `bank (river)`."""
        if self.kind != "words":
            return self.items
        return [_SENSE_CUE.sub("", item) for item in self.items]

    def without_sense_cues(self) -> "Ratings":
        keep = [item == query for item, query in zip(self.items, self.queries, strict=True)]
        notes = [note for note in self.notes if "sense cue" not in note]
        return replace(
            self,
            items=[item for item, kept in zip(self.items, keep, strict=True) if kept],
            values={dimension: values[keep] for dimension, values in self.values.items()},
            notes=[*notes, f"Left out {keep.count(False):,} words with a bracketed sense cue."],
        )


def read_ratings(path: Source | Location, hints: Hints | None = None) -> Ratings:
    hints = hints or Hints()
    source = _as_published(path if isinstance(path, Source) else Source(path))
    sheet = read_sheet(source, hashtags=True)
    if not (hints.item or hints.ratings) and is_micrownop(sheet):
        return _micrownop(sheet)
    layout = find_layout(sheet if hints.ratings else widened(sheet), hints)
    table = layout.table
    section = list(takewhile(lambda row: not _ONE_SEX.fullmatch(" ".join(row.cells)), table.rows))
    rows = _rated_rows(layout, section)
    items = [row[layout.item] for row in rows]
    if layout.kind == "synsets" and all(item.isdecimal() for item in items):
        items = list(map(_name, map(key_reader(table), rows)))  # sense numbers or offsets
    kind = hints.kind or _kind_of(items, layout.kind)
    if kind == "words":
        # Stevenson et al. keep a spreadsheet from reading `false` as a truth value with `false .`
        items = [re.sub(r"\s\.$", "", item) for item in items]
    columns = ", ".join(f"{name} from {table.header[at]!r}" for name, at in layout.ratings.items())
    notes = [f"Read {kind} from {table.header[layout.item]!r}; {columns}."]

    values, scaled = _labels(layout, rows, hints, source.encoding), True
    if values:
        notes = [f"Read {kind} from {table.header[layout.item]!r}, rated with labels."]
    else:
        values, scaled, note = _numbers(layout, rows, hints)
        notes.append(note)
    if len(section) < len(table.rows):
        notes.append("Used the ratings of all subjects, not those of one sex.")
    if skipped := sorted({row.line for row in section} - {row.line for row in rows}):
        lines = ", ".join(map(str, skipped[:5])) + (
            f" and {len(skipped) - 5:,} more" if skipped[5:] else ""
        )
        notes.append(f"Passed over headings, totals and rows with no item or rating: line {lines}.")
    ratings = Ratings(sheet.name, kind, items, values, scaled, notes)
    if cued := sum(item != query for item, query in zip(items, ratings.queries, strict=True)):
        notes.append(f"{cued:,} words have a bracketed sense cue, and are scored without it.")
    return ratings


def _as_published(source: Source) -> Source:
    """Stevenson et al. published their table in Mac Roman, and it is known by its header."""
    if source.encoding or not Path(source.location).is_file():
        return source
    with open_input(source) as stream:
        theirs = stream.read(len(_STEVENSON)) == _STEVENSON
    return replace(source, encoding="mac_roman") if theirs else source


def _micrownop(sheet: Sheet) -> Ratings:
    synsets, *scores = zip(*parse_micrownop(sheet), strict=True)
    positive, negative = np.array(scores)
    values = {"valence": positive - negative, "positive": positive, "negative": negative}
    note = "Read Micro-WNOp: the raters' means, with valence as positive minus negative."
    return Ratings(sheet.name, "synsets", list(synsets), values, notes=[note])


def _rated_rows(layout: Layout, section: list[Row]) -> list[Row]:
    columns = layout.ratings.values()
    rows = [row for row in section if row[layout.item] and any(row[at] for at in columns)]
    if layout.table.ends_in_totals(rows, next(iter(columns))):
        rows.pop()
    if not rows:
        raise InputError(f"{layout.table.name} has no row with both an item and a rating.")
    return rows


def _name(key: str | Sense) -> str:
    return key if isinstance(key, str) else f"{key.word}.{key.pos}.{key.number}"


def _kind_of(items: list[str], by_header: str | None) -> str:
    if all(map(looks_like_key, items)):
        return "synsets"
    return by_header or ("texts" if median(len(item.split()) for item in items) > 2 else "words")


def _labels(
    layout: Layout, rows: list[Row], hints: Hints, encoding: str | None
) -> dict[str, Floats] | None:
    column, *others = layout.ratings.values()
    if others or hints.scale:
        return None
    numbered = all(re.fullmatch(r"[\d, ]+", row[column]) for row in rows)
    names = hints.labels or (names_beside(Path(layout.table.name)) if numbered else None)
    return read_labels(
        layout.table, rows, column, Source(names, encoding=encoding) if names else None
    )


def _column(table: Table, rows: list[Row], column: int) -> Floats:
    return np.array([table.number(row, column) for row in rows], float)


def _numbers(layout: Layout, rows: list[Row], hints: Hints) -> tuple[dict[str, Floats], bool, str]:
    raw = {name: _column(layout.table, rows, at) for name, at in layout.ratings.items()}
    raw = {name: values for name, values in raw.items() if not np.isnan(values).all()}
    if not raw:
        raise InputError(f"{layout.table.name} has no number in its rating columns.")
    values, scaled, notes = {}, True, []
    of_valence = None
    # Emotions are rated on one scale, which the signed scores need not share.
    for group in (["valence"], ["arousal", "dominance"], [n for n in raw if n not in POLES]):
        if not (names := [name for name in group if name in raw]):
            continue
        pooled = np.concatenate([raw[name] for name in names])
        observed = Scale(np.nanmin(pooled), np.nanmax(pooled))
        if of_valence and "arousal" in group:
            scale, note = _scale_beside(of_valence, observed, names, hints.prefix)
        else:
            scale, note = _scale(layout, hints, observed)
            scaled &= scale is not None
            scale = scale or observed
        notes.append(note)
        if scale is None:
            continue
        if "valence" in group and scaled:
            of_valence = scale
        for name in names:
            _check_range(layout.table, rows, raw[name], scale, hints.prefix)
            values[name] = scale.convert(raw[name], scale_of(name))
    return values, scaled, " ".join(dict.fromkeys(filter(None, notes)))


def _scale_beside(
    of_valence: Scale, observed: Scale, names: list[str], prefix: str
) -> tuple[Scale | None, str]:
    scale, which = scale_beside(of_valence, observed), " and ".join(names)
    if scale is None:
        return None, (
            f"Left out {which}, whose values of {observed} fit several scales. To measure one, "
            f"give {prefix}column {names[0]}=COLUMN and {prefix}scale LOW HIGH."
        )
    return scale, "" if scale == of_valence else f"Scale {scale} for {which}, inferred."


def _scale(layout: Layout, hints: Hints, observed: Scale) -> tuple[Scale | None, str]:
    if hints.scale:
        return hints.scale, f"Scale {hints.scale}, as given."
    if layout.published:
        name, scale = layout.published
        return scale, f"Scale {scale}, as published for {name.rstrip('.')}."
    if inferred := infer_scale(*observed):
        return inferred, (
            f"Scale {inferred}, inferred from values of {observed}; "
            f"{hints.prefix}scale LOW HIGH overrides it."
        )
    return None, (
        f"Values of {observed} fit several scales, so only figures that need none are given. "
        f"Name it with {hints.prefix}scale LOW HIGH."
    )


def _check_range(table: Table, rows: list[Row], values: Floats, scale: Scale, prefix: str) -> None:
    for at in np.flatnonzero((values < scale.low) | (values > scale.high)):
        raise table.error(
            rows[at],
            f"{values[at]:g} is outside the scale {scale}. "
            f"Correct it, or name the scale with {prefix}scale LOW HIGH.",
        )
