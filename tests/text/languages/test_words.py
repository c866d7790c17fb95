import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from lisa_spark import Lexicon
from lisa_spark.errors import InputError
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.text.languages.codes import LANGUAGES
from lisa_spark.text.languages.language import Language


def valences(lexicon, lang, *words):
    return lexicon.score_words(words, lang=lang)["valence"].to_pylist()


@pytest.mark.parametrize(
    ("lang", "word", "forms"),
    [
        ("spa", "feliz", ["felices", "FELIZ", "¡feliz!"]),
        ("spa", "perder", ["pierde", "perdió", "perdio"]),
        ("fra", "heureux", ["heureuse", "heureuses"]),
        ("fra", "amour", ["l'amour", "l’amour", "amours"]),
        ("fra", "détester", ["déteste", "deteste", "détestaient"]),
        ("deu", "schön", ["schöne", "schönsten", "schoen"]),
        ("deu", "süß", ["süss", "süßes", "suess"]),
        ("ita", "bello", ["belle", "bellissima", "bel"]),
        ("por", "odiar", ["odeio", "odiei"]),
    ],
)
def test_a_form_scores_as_its_word(lexicon, lang, word, forms):
    own, *others = valences(lexicon, lang, word, *forms)
    assert abs(own) > 0.2
    assert others == pytest.approx([own] * len(forms))


@pytest.mark.parametrize(("lang", "word"), [("spa", "podría"), ("deu", "schon"), ("fra", "ville")])
def test_a_common_word_is_not_taken_for_a_form_of_another(lexicon, lang, word):
    assert valences(lexicon, lang, word) == [None]


def test_a_word_has_its_senses_scores(lexicon):
    described = lexicon.describe("tristeza", lang="spa")
    (sense,) = described["senses"]
    assert "sadness" in sense["lemmas"] and sense["share"] == 1
    assert described["sadness"] == pytest.approx(sense["sadness"]) and sense["sadness"] > 0.5


def test_derived_words_and_compounds_are_found(lexicon):
    found = lexicon.score_words(["Zahnarztangst", "Gartenfreude", "unlecker"], lang="deu")
    assert found["basis"].to_pylist() == ["derived"] * 3
    assert [valence > 0 for valence in found["valence"].to_pylist()] == [False, True, False]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_listed_sense_is_in_the_lexicon(lexicon, lang):
    names = set(lexicon.store.table("senses", ["name"])["name"].to_pylist())
    assert {name for _, name in Language(lang).rows("senses.tsv")} <= names


@pytest.mark.parametrize(("version", "ours_win"), [(2, True), (1, False)])
def test_translations_add_to_the_table(lexicon, version, ours_win):
    columns = ["word", "pos", "share", "frequency", "synsets", "sense_shares", *lexicon.columns]
    words = lexicon.store.table("words", columns).filter(pa.compute.field("word") == "horrid")
    theirs = pa.concat_tables(words.set_column(0, "word", [[w]]) for w in ("bello", "zorbo"))
    pq.write_table(theirs, file := pa.BufferOutputStream())
    manifest = lexicon.store.manifest
    changed = type(manifest)(**vars(manifest) | {"languages": ["ita"], "format_version": version})
    added = {"translated_words/lang=ita/0.parquet": pa.BufferReader(file.getvalue())}
    translated = Lexicon(LexiconStore("", changed, lexicon.store._files | added))

    bello, zorbo, zorbi, amore = valences(translated, "ita", "bello", "zorbo", "zorbi", "amore")
    assert (bello > 0) == ours_win and zorbo == zorbi < 0 < amore
    assert translated.score_text("Sono zorbi", lang="ita")["valence"] < 0


def test_an_unknown_language_is_refused(lexicon):
    with pytest.raises(InputError, match="its languages are eng, spa, fra"):
        lexicon.score_words(["kot"], lang="xyz")
    with pytest.raises(InputError, match=r"cannot be read in 'es'.*spa.*auto"):
        lexicon.score_text("hola", lang="es")
