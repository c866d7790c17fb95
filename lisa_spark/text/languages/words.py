"""A language's words: its table of senses, scored by whichever lexicon is open."""

from collections import defaultdict
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.graph.derivation import Derived
from lisa_spark.graph.morphology import Inflection
from lisa_spark.graph.resolver import LONGEST_WORD
from lisa_spark.graph.spelling import hyphenations, normalise
from lisa_spark.lexicon.columns import matrix_of, number_column, string_column
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.lexicon.words import Entries, Reading, WordIndex
from lisa_spark.text.languages.language import Language
from lisa_spark.text.languages.paradigms import Paradigms
from lisa_spark.text.languages.relatives import Relatives

_FREQUENCY = 10.0  # on the lexicon's scale, that of a common word
_LIKELIEST = "avnr"  # of a form that is several parts of speech
_MOST_WORDS = 6  # in a phrase of a text
_INFLECTED = Inflection.PLURAL  # any would do: the rules tell these apart only in English


class ForeignWords(WordIndex):
    """A form is a word of the table, or else an inflection, or else one typed without accents."""

    def __init__(self, store: LexiconStore, lang: str) -> None:
        self.language = Language.read(lang)
        self.paradigms = Paradigms(self.language.rows("inflections.tsv"))
        self._table = _with_translations(_scored(self.language, store), store, lang)
        self._pos = self._table["pos"].to_pylist()
        super().__init__(store, lang)

    def table(self, columns: list[str]) -> pa.Table:
        return self._table.select(columns)

    def entries(self, form: str, pos: str | None = None) -> Entries:
        if (rows := self._forms.get(self._listed(form))) is None:
            return super().entries(form, pos)
        return self._weighed([row for row in rows if pos in (None, self._pos[row])])

    def derived(self, form: str) -> Derived | None:
        word = self._listed(form)
        return None if word in self._forms else self._relatives.derived(word.replace("-", ""))

    def reading(self, form: str, pos: str | None = None) -> Reading:
        found = super().reading(form, pos)
        if not found[0] and not pos and (derived := self.derived(form)):
            return self.entries(derived.base), derived.derivation, None
        return found

    def readings(self) -> pa.Table:
        """Of every form that a text can hold, as `form_table` takes them."""
        words = list(map(_as_read, self._table["word"].to_pylist()))
        scored = (~np.isnan(self._scores[:, 0])).tolist()
        found = [
            (form, row, weight, Inflection.NONE if form == words[row] else _INFLECTED)
            for form, rows in self._forms.items()
            if rows and form.count(" ") < _MOST_WORDS
            for row, weight in self._weighed(rows)
            if scored[row]
        ]
        forms, *numbers = list(zip(*found, strict=True)) or [()] * 4
        columns = [string_column(forms), *(number_column(np.array(each)) for each in numbers)]
        return pa.Table.from_arrays(columns, ["form", "entry", "weight", "inflection"])

    def _listed(self, form: str) -> str:
        """The spelling of `form` that is listed, if any is: l'amour, tres-bien."""
        word = normalise(form).strip(".,;:!?¡¿\"'") if len(form) <= LONGEST_WORD else ""
        spellings = (*hyphenations(_as_read(word)), word.rpartition("'")[2])
        return next((each for each in spellings if each in self._forms), word)

    def _weighed(self, rows: list[int]) -> Entries:
        if len(rows) == 1:
            return [(rows[0], 1.0)]
        total = sum(self._share[row] for row in rows) or 1.0
        likeliest = sorted(rows, key=lambda row: _LIKELIEST.find(self._pos[row]))
        return [(row, self._share[row] / total) for row in likeliest]

    @cached_property
    def _forms(self) -> dict[str, list[int]]:
        """The rows that each form stands for. A plain word has none: `casa` is not `casar`."""
        own, inflected = defaultdict(list), defaultdict(list)
        for row, word in enumerate(map(_as_read, self._table["word"].to_pylist())):
            own[word].append(row)
            for form in self.paradigms.forms(word, self._pos[row]):
                inflected[form].append(row)
        plain = (
            word for *_, words in self.language.rows("plain.tsv") for word in words.split(", ")
        )
        forms = {**inflected, **{word: [] for word in plain}, **own}
        typed = {self.language.in_ascii(form): forms[form] for form in (*forms, *own)}
        return typed | forms

    @cached_property
    def _relatives(self) -> Relatives:
        valences: dict[str, float] = defaultdict(float)
        for row, word in enumerate(self._table["word"].to_pylist()):
            if self._share[row] and not np.isnan(self._scores[row, 0]):
                valences[word] += self._share[row] * float(self._scores[row, 0])
        return Relatives(self.language, valences)


def _as_read(word: str) -> str:
    """An apostrophe parts words: coup d'état."""
    return word.replace("'", " ").strip()


def _scored(language: Language, store: LexiconStore) -> pa.Table:
    """senses.tsv, laid out as a lexicon's `words`. A word's senses have equal shares."""
    words, names = zip(*language.rows("senses.tsv"), strict=True)
    senses = store.table("senses", ["name", "synset", "pos", *store.columns])
    senses = senses.filter(pc.is_in(senses["name"], string_column(names)))
    senses = senses.filter(senses["valence"].is_valid())
    row_of = {name: row for row, name in enumerate(senses["name"].to_pylist())}
    parts = senses["pos"].to_pylist()
    entries: dict[tuple[str, str], list[int]] = defaultdict(list)
    counts: dict[str, int] = defaultdict(int)
    for word, name in zip(words, names, strict=True):
        if name in row_of:
            entries[word, parts[row_of[name]]].append(row_of[name])
            counts[word] += 1
    rows = np.array([row for own in entries.values() for row in own], np.intp)
    sizes = np.fromiter(map(len, entries.values()), np.int32, len(entries))
    edges = np.append(0, sizes.cumsum()).astype(np.int32)
    sums = np.add.reduceat(matrix_of(senses.select(store.columns))[rows], edges[:-1])
    columns = {
        "word": string_column([word for word, _ in entries]),
        "pos": string_column([pos for _, pos in entries]),
        "share": number_column(sizes / np.array([counts[word] for word, _ in entries])),
        "frequency": number_column(np.full(len(entries), _FREQUENCY)),
        "synsets": _lists(edges, senses["synset"].take(number_column(rows)).combine_chunks()),
        "sense_shares": _lists(edges, number_column(1 / sizes.repeat(sizes))),
        **dict(zip(store.columns, map(number_column, sums.T / sizes), strict=True)),
    }
    return pa.Table.from_arrays(list(columns.values()), list(columns))


def _lists(edges: np.ndarray, values: pa.Array) -> pa.Array:
    return pa.ListArray.from_arrays(number_column(edges), values)


def _with_translations(ours: pa.Table, store: LexiconStore, lang: str) -> pa.Table:
    """A build's translations add the words that our table lacks. Format 1 had only those."""
    if lang not in store.manifest.languages:
        return ours
    theirs = store.table(f"translated_words/lang={lang}", ours.column_names).cast(ours.schema)
    first, second = (theirs, ours) if store.manifest.format_version == 1 else (ours, theirs)
    added = second.filter(pc.invert(pc.is_in(second["word"], first["word"].combine_chunks())))
    return pa.concat_tables([first, added]).combine_chunks()
