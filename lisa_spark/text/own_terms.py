"""A user's own words as terms of running text, in every inflection."""

import re
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from lisa_spark.errors import all_problems
from lisa_spark.graph.morphology import Inflector
from lisa_spark.lexicon.forms import RESERVED, UNKNOWN
from lisa_spark.lexicon.own_words import OwnWords, completed
from lisa_spark.text.classes import mask
from lisa_spark.text.passage import PLAIN
from lisa_spark.text.reading.tokens import Tokenizer
from lisa_spark.text.shifts import Shifts
from lisa_spark.text.terms import Terms

_PLAIN_WORD = re.compile(r"(?<![\w'])\w+(?![\w'])")
_LONGEST_HIDING_PHRASE = 4


def with_own_words(terms: Terms, own: OwnWords, inflector: Inflector | None) -> Terms:
    """The user's scores count as they are, untoned. `inflector` is for English."""
    entries = list(own.scores)
    terms, ids, owners = _with_entries(terms, entries, inflector)
    given = [own.scores[entries[owner]] for owner in owners.tolist()]
    ignored = np.array([each is None for each in given], bool)
    scores, columns = terms.table[terms.rows[ids]], terms.vocabulary.columns
    for row, each in zip(scores, given, strict=True):
        for name, value in completed(each or {}).items():
            row[columns.index(name)] = value
    # A word of the grammar that is given scores, or is ignored, no longer triggers its rule.
    plain = ids[ignored | ~mask("CONTENT ASIDE")[terms.kinds[ids]]]
    terms = terms.with_scores(ids, scores).without(ids[ignored]).by_part_of_speech(plain)
    owner = np.full(len(terms.rows), -1, np.int32)
    owner[ids] = owners
    terms = _without_hiding_phrases(replace(terms, owner=owner))
    if not own.shifts:
        return terms
    terms = terms.with_forms(_new_words(terms, (each for each in own.shifts if each[0] != "(")))
    return replace(terms, shifts=Shifts(own.shifts, terms.vocabulary))


def _new_words(terms: Terms, entries: Iterable[str]) -> list[str]:
    vocabulary = terms.vocabulary
    words = dict.fromkeys(word for entry in entries for word in _PLAIN_WORD.findall(entry))
    return [w for w in words if w not in vocabulary.forms.words and w not in vocabulary.respellings]


def _with_entries(
    terms: Terms, entries: list[str], inflector: Inflector | None
) -> tuple[Terms, np.ndarray, np.ndarray]:
    """The terms with every entry's forms, the ids of those, and each one's entry."""
    entries = [entry.removeprefix("#") or entry for entry in entries]
    unspaced = [entry for entry in entries if " " not in entry]
    parted = [entry.replace("'", " ") for entry in entries]  # c'est nul
    terms = terms.with_forms([*unspaced, *_new_words(terms, parted)])
    spelled = _as_read(terms, entries)
    made = {
        form: at
        for at, entry in enumerate(spelled)
        for form in _inflections(entry, terms, inflector)
        if entry[-1].isalpha()
    }
    known = terms.vocabulary.ids(made)
    taken = (known != UNKNOWN) & terms.vocabulary.whole[known]
    made = {
        form: at
        for (form, at), old in zip(made.items(), taken.tolist(), strict=True)
        if not old and form not in terms.vocabulary.respellings
    }
    terms = terms.with_forms([*spelled, *made])

    vocabulary = terms.vocabulary
    exact, inflected = vocabulary.ids(spelled), vocabulary.ids(made)
    vocabulary.base[inflected] = exact[list(made.values())]
    owner = np.full(len(vocabulary), -1, np.int32)
    # `crashed` follows `crash` though WordNet lists it apart, but `born` does not follow `bear`.
    forms, of = vocabulary.forms_of(spelled)
    pairs = zip(vocabulary.spellings(forms).to_pylist(), of.tolist(), strict=True)
    regular = np.array([form.startswith(spelled[at][:-1]) for form, at in pairs], bool)
    owner[forms[regular]] = of[regular]
    owner[exact] = np.arange(len(exact))
    owner = np.where(owner >= 0, owner, owner[vocabulary.base])
    return terms, np.flatnonzero(owner >= 0), owner[owner >= 0]


def _inflections(entry: str, terms: Terms, inflector: Inflector | None) -> list[str]:
    if inflect := terms.vocabulary.inflect:
        return [form for pos in "nva" for form in inflect(entry, pos)]
    return [form for pos in "nv" for form, _ in inflector.forms(entry, pos)] if inflector else []


def _as_read(terms: Terms, entries: list[str]) -> list[str]:
    """Each entry as the tokenizer spells it: `can't stand` is `can not stand`."""
    tokens, spell = Tokenizer(terms.vocabulary).read(entries), terms.vocabulary.forms.spelling
    read = [forms[:-1].tolist() for forms in np.split(tokens.form, tokens.first[1:-1])]
    read = read[: len(entries)]
    if lost := [e for e, ids in zip(entries, read, strict=True) if min(ids or [0]) < len(RESERVED)]:
        cause = "texts are read without links, @names and most symbols, so it would never match."
        raise all_problems("The words", [f"{entry!r}: {cause}" for entry in lost])
    return [" ".join(map(spell, ids)) for ids in read]


def _without_hiding_phrases(terms: Terms) -> Terms:
    """A phrase with no feeling, such as `battery life`, must not hide the user's `battery`."""
    assert terms.owner is not None
    vocabulary, theirs = terms.vocabulary, terms.owner >= 0
    holds = theirs & (terms.rows != PLAIN)
    for _ in range(1, _LONGEST_HIDING_PHRASE):
        holds |= holds[vocabulary.forms.heads] | holds[vocabulary.forms.lasts]
    hiding = holds & ~theirs & (terms.rows == PLAIN) & mask("CONTENT")[terms.kinds]
    return replace(terms, vocabulary=replace(vocabulary, whole=vocabulary.whole & ~hiding))
