import pickle

import numpy as np
import pyarrow as pa
import pytest

from lisa_spark import Lexicon
from lisa_spark.graph.morphology import Inflection, Inflector, base_candidates, exception_map
from lisa_spark.lexicon.form_table import form_table
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.text.reading.tokens import Tokenizer
from lisa_spark.text.reading.vocabulary import Pos, Vocabulary


@pytest.fixture(scope="module")
def bundled():
    return Lexicon(LexiconStore.bundled())


def test_lookups_and_texts_agree_on_every_word(tokenizer, bundled):
    vocabulary = tokenizer.vocabulary
    ids = np.flatnonzero(vocabulary.scored & (vocabulary.forms.heads == 0))
    words = vocabulary.forms.words_at(ids)
    assert len(words) > 150_000
    assert "caning" in words
    looked_up = bundled.score_words(words).select(bundled.columns)
    assert np.allclose(vocabulary.scores(ids), np.transpose(looked_up.columns), atol=2e-3)


@pytest.mark.parametrize("phrase", ["gave up", "heart attacks", "fed up", "well-made"])
def test_and_on_phrases(tokenizer, bundled, phrase):
    form, _edge = tokenizer.read([phrase]).form
    valence = bundled.score_words([phrase])["valence"][0].as_py()
    assert tokenizer.vocabulary.scores(form)[0] == pytest.approx(valence, abs=2e-3)


def test_lookups_undo_every_inflection(bundled):
    table = bundled.store.table("exceptions")
    inflector, exceptions = Inflector(table), exception_map(table)
    words = bundled.store.table("words", ["word", "pos"]).to_pylist()[::37]
    forms = [(form, row) for row in words for form, _ in inflector.forms(row["word"], row["pos"])]
    assert len(forms) > len(words)
    for form, row in forms:
        assert (row["word"], row["pos"]) in base_candidates(form, exceptions)


@pytest.mark.parametrize(
    ("form", "base", "pos", "inflection"),
    [
        ("fell", "fall", Pos.VERB, Inflection.PAST),
        ("seeing", "see", Pos.VERB, Inflection.ING),
        ("mice", "mouse", Pos.NOUN, Inflection.PLURAL),
        ("ruder", "rude", Pos.ADJECTIVE, Inflection.COMPARATIVE),
        ("gives up", "give up", Pos.VERB, Inflection.THIRD_PERSON),
    ],
)
def test_a_forms_likeliest_reading(tokenizer, form, base, pos, inflection):
    vocabulary = tokenizer.vocabulary
    at = vocabulary.id(form)
    assert vocabulary.base[at] == vocabulary.id(base)
    assert (vocabulary.pos[at], vocabulary.inflection[at]) == (pos, inflection)


def test_a_vocabulary_from_plain_tables_takes_further_words():
    words = pa.table(
        {
            "word": ["triste", "de acuerdo"],
            "pos": ["a", "r"],
            "frequency": [9.0, 5.0],
            "synsets": [["1-a"], ["2-r"]],
            "valence": [-0.75, 0.25],
        }
    )
    readings = pa.table(
        {
            "form": ["triste", "tristes", "de acuerdo"],
            "entry": [0, 0, 1],
            "weight": [1.0, 1.0, 1.0],
            "inflection": [0, 1, 0],
        }
    )
    plain = Vocabulary.from_tables("spa", ["valence"], words.select, form_table(readings))
    wider = plain.with_forms(["de lujo"])
    wider = wider.with_scores(wider.ids(["de lujo"]), np.array([[0.5]]))
    text = ["Tristes de acuerdo de lujo"]
    assert wider.scores(Tokenizer(wider).read(text).form).ravel().tolist() == [-0.75, 0.25, 0.5, 0]
    assert plain.id("de lujo") == 0


def test_a_pickled_vocabulary_has_its_words_and_senses_but_not_the_lexicon(bundled):
    vocabulary = bundled.scorer().terms.vocabulary
    ids, pickled = vocabulary.ids(["geese"]), pickle.dumps(vocabulary)
    assert b"lisa_spark.lexicon.store" not in pickled
    copy = pickle.loads(pickled)
    assert copy.words(ids).to_pylist() == ["goose"]
    assert copy.synsets(ids).to_pylist() == [bundled.senses("goose")[0]["synset"]]
