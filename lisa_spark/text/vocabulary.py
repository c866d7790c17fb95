"""Everything that a token can be, laid out in arrays so that scoring only has to index them."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.text import tables
from lisa_spark.text.entries import Entries, is_accidental, is_symbol, labelled, lexicon_entries
from lisa_spark.text.inflections import inflect
from lisa_spark.text.means import ScoreTable
from lisa_spark.text.phrases import Phrases
from lisa_spark.text.rules import TRAITS
from lisa_spark.text.runs import PlainWords
from lisa_spark.text.tables import Grammar, Label, Role
from lisa_spark.text.tokens import RESERVED, TEXT_EDGE, Tokenizer, packed_forms

_FIRST = ("valence", "positive", "negative")  # where the rules expect them


@dataclass(frozen=True)
class Vocabulary:
    """A form is a word or phrase as it is written. A term is what it scores; term 0 is none."""

    columns: tuple[str, ...]
    tokenizer: Tokenizer
    phrases: Phrases
    forms: pa.Array
    # By code
    meaningful: np.ndarray  # false for a stop word and an unknown one
    traits: np.ndarray
    rows: np.ndarray  # of `table`: twice the term
    # By term
    words: pa.Array
    synsets: pa.Array
    table: ScoreTable

    def codes(self, texts: list[str]) -> np.ndarray:
        """The texts' words, phrases and marks, without stop words, and an edge around each text."""
        codes = self.phrases.merge(self.tokenizer.read(texts))
        return codes.compress(self.meaningful.take(codes))


def build_vocabulary(store: LexiconStore) -> Vocabulary:
    columns = tuple(dict.fromkeys([*_FIRST, *store.columns]))
    words = store.table("words", ["word", "pos", "frequency", "share", "synsets", *columns])
    exceptions = store.table("exceptions")
    seeded = _seeded_forms(words, exceptions, store.manifest.user_seeds)
    labels = [label for label in tables.labels() if label.word not in seeded]
    grammar = tables.grammar()
    grammar = {
        form: rule for form, rule in grammar.items() if rule[0] != Role.STOP or form not in seeded
    }
    spellings = {form: words for form, words in tables.spellings().items() if form not in seeded}

    entries = lexicon_entries(words, columns, _unmeant(words, labels, grammar, seeded))
    entries = labelled(entries, labels, columns)
    inflected, bases = inflect(entries.words, entries.pos, exceptions)

    # Ids follow this order, and of two phrases with the same words the earlier wins.
    exact = dict.fromkeys(label.word for label in labels if not label.verb)
    listed = [*dict.fromkeys([*RESERVED, *exact, *grammar])]
    verbs = [label.word for label in labels if label.verb]
    first = pa.array([*listed, *verbs, *(word for words in spellings.values() for word in words)])
    written = pa.concat_arrays([first, entries.words, inflected])
    encoded = written.dictionary_encode()
    rows = np.concatenate([np.arange(len(entries.words)), bases])
    ids = encoded.indices.to_numpy()[len(first) :]
    forms, tokenizer, phrases = _split(encoded.dictionary, spellings)

    # A listed form means what the tables say. Neither it nor a word that the user has seeded is
    # also some other word's inflection.
    labelled_forms = len(RESERVED) + len(exact)
    own = np.arange(len(rows)) < len(entries.words)
    theirs = pc.is_in(forms, pa.array(store.manifest.user_words, pa.string()))
    meant = (ids >= len(listed)) | (own & (ids < labelled_forms))
    meant &= own | ~theirs.to_numpy(zero_copy_only=False)[ids]
    terms, heads, scores = _terms(entries, ids[meant], rows[meant], len(forms))

    gradable = pc.not_equal(entries.pos.take(heads), "n").fill_null(False)
    traits = _traits(terms, gradable.to_numpy(zero_copy_only=False), listed, labels, grammar)
    return Vocabulary(
        columns,
        tokenizer,
        phrases,
        forms,
        traits["role"] != Role.STOP,
        traits,
        (2 * terms).astype(np.int32).repeat(2),
        entries.words.take(heads),
        entries.synsets.take(heads),
        ScoreTable(scores),
    )


def _seeded_forms(words: pa.Table, exceptions: pa.Table, synsets: list[str]) -> set[str]:
    """The forms of the words that the user has seeded, which the tables must leave alone."""
    if not synsets:
        return set()
    seeded = pc.is_in(pc.list_flatten(words["synsets"]), pa.array(synsets))
    rows = words.take(pc.list_parent_indices(words["synsets"]).filter(seeded))
    rows = rows.filter(pc.invert(is_symbol(rows)))
    lemmas, pos = (rows[name].combine_chunks().cast(pa.string()) for name in ("word", "pos"))
    return {*lemmas.to_pylist(), *inflect(lemmas, pos, exceptions)[0].to_pylist()}


def _unmeant(
    words: pa.Table, labels: list[Label], grammar: Grammar, seeded: set[str]
) -> pa.ChunkedArray:
    """The lexicon's phrases that are to be read word by word."""
    plain = (label.word for label in labels if not any(label.scores.values()))
    literal = pc.is_in(words["word"], pa.array(tables.literal()))
    unmeant = pc.or_(literal, is_accidental(words, grammar, plain))
    return pc.and_not(unmeant, pc.is_in(words["word"], pa.array(seeded, pa.string())))


def _traits(
    terms: np.ndarray,
    gradable: np.ndarray,
    listed: list[str],
    labels: list[Label],
    grammar: Grammar,
) -> np.ndarray:
    """By code. `terms` is by form, and `gradable` by term."""
    traits = np.zeros(len(terms), TRAITS)
    roles, values = traits["role"], traits["value"]
    traits["term"], traits["gradable"], values[:] = terms > 0, gradable[terms], 1
    roles[:] = np.where(terms > 0, Role.TERM, Role.STOP)
    roles[TEXT_EDGE] = Role.EDGE
    asides = {label.word for label in labels if label.aside}
    for at, form in enumerate(listed):
        if form in asides:
            roles[at] = Role.ASIDE
        elif form in grammar and (not terms[at] or grammar[form][0] in (Role.DEGREE, Role.ENDER)):
            roles[at], values[at] = grammar[form]
    traits = traits.view(np.int64).repeat(2).view(TRAITS)
    traits["stressed"][1::2] = True
    return traits


def _split(forms: pa.Array, spellings: dict[str, list[str]]) -> tuple[pa.Array, Tokenizer, Phrases]:
    """`forms` and any further words that its phrases have; and how to find both kinds."""
    compound = pc.match_substring_regex(forms, r"^[\pL\d.]+( |-\pL|'s\b)")
    phrase_ids = pc.indices_nonzero(compound).to_numpy().astype(np.intp)
    # As the tokenizer reads them
    spelled = pc.replace_substring(
        pc.replace_substring(forms.filter(compound), "-", " "), "'s", " is"
    )
    words = pc.split_pattern(spelled, " ")
    single_ids = pc.indices_nonzero(pc.invert(compound)).to_numpy().astype(np.intp)
    encoded = pa.concat_arrays([forms.take(single_ids), words.flatten()]).dictionary_encode()
    further = encoded.dictionary[len(single_ids) :]
    ids = np.concatenate([single_ids, len(forms) + np.arange(len(further))])
    word_ids = ids[encoded.indices.to_numpy()[len(single_ids) :]]
    forms = pa.concat_arrays([forms, further])
    respelled = pc.is_in(encoded.dictionary, pa.array(list(spellings), pa.string()))
    as_written = ~respelled.to_numpy(zero_copy_only=False)
    return (
        forms,
        Tokenizer(
            packed_forms(encoded.dictionary.to_pylist(), ids, spellings),
            PlainWords(encoded.dictionary.filter(as_written), ids[as_written], TEXT_EDGE),
        ),
        Phrases(phrase_ids, word_ids, pc.list_value_length(words).to_numpy()),
    )


def _terms(
    entries: Entries, forms: np.ndarray, rows: np.ndarray, size: int
) -> tuple[np.ndarray, pa.Array, np.ndarray]:
    """Each form's term, and each term's commonest row and its scores.

    A form of one row shares that row's term. A form of several, such as `won`, gets a term of
    its own: their mean, by how often each is meant.
    """
    terms = np.zeros(size, np.int64)
    terms[forms] = rows + 1
    several = np.bincount(forms)[forms] > 1
    order = np.lexsort((-entries.weights[rows[several]], forms[several]))
    forms, rows = forms[several][order], rows[several][order]
    mixed, starts = np.unique(forms, return_index=True)
    weights = entries.weights[rows, None]
    sums = np.add.reduceat(entries.scores[rows] * weights, starts)
    means = sums / np.add.reduceat(weights, starts)
    terms[mixed] = 1 + len(entries.scores) + np.arange(len(mixed))
    heads = np.concatenate([[-1], np.arange(len(entries.scores)), rows[starts]])
    nothing = np.zeros((1, entries.scores.shape[1]))
    scores = np.concatenate([nothing, entries.scores, means], dtype=np.float32)
    return terms, pa.array(heads, mask=heads < 0), scores
