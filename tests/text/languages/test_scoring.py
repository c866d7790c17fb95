import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from lisa_spark import Lexicon
from lisa_spark.runtime.udf import pickled_with_code
from lisa_spark.text.languages.codes import LANGUAGES

CASES = """
spa + La habitación era preciosa | no está mal | Llegó tarde, pero la comida es deliciosa
spa + sin problemas
spa - No me gusta nada | nunca fue un buen hotel | Es bonito pero muy incómodo
spa - que pelicula tan pesima
spa 0 Mañana a las cinco salgo de casa | Vi a Dolores en la calle
fra + J'adore l'ambiance | ce n'est pas mauvais | Un séjour très agréable | sans douleur
fra - Je n'aime pas ce film | j'aime pas ça | ce n'est pas bon | c'est pas génial
fra - Je ne recommande pas
fra - Je n'aime plus cet hôtel | Joli mais très décevant | je suis decu
fra + Je n'ai jamais été aussi heureux
fra - C'est trop cher
fra 0 Le train part de la ville cette nuit
deu + Die Ware war gut | Das ist nicht schlecht | Eine echte Freude | kein Problem | sehr schoen
deu - Das gefällt mir nicht | Ich mag den Film nicht | Das Essen war nicht gut
deu - Ich liebe dich nicht
deu - Das war eine Katastrophe | Schön, aber sehr schmutzig | Es funktioniert nicht
deu 0 Wir hatten schon einige Termine im Mai
ita + Un'esperienza bellissima | non è male | Mi è piaciuto molto
ita - Non mi piace per niente | Che delusione | Bello ma molto sporco | non è un buon albergo
ita - Non lo consiglio | È troppo caro
ita 0 Cos'è successo ieri
ita 0 Il treno parte domani da Milano
por + Adorei o atendimento | não é ruim | Estou muito feliz no trabalho
por - Não gostei | nao recomendo | Bonito, mas muito sujo | Que filme horrível
por 0 Ela falou do caso na segunda
"""
MIXED = [
    "What a lovely day",
    "Qué día tan bonito. No me gusta el hotel.",
    None,
    "Das Hotel war eine Katastrophe",
    "Het hotel was erg lekker",
    "Excelente",
    "The hotel was awful",
]


@pytest.mark.parametrize(
    ("lang", "sign", "text"),
    [
        (line[:3], line[4], text.strip())
        for line in CASES.strip().splitlines()
        for text in line[5:].split("|")
    ],
)
def test_the_same_rules_run_in_each_language(lexicon, lang, sign, text):
    row = lexicon.score_text(text, lang=lang)
    assert row["language"] == lang
    assert {
        "+": row["valence"] >= 0.1,
        "-": row["valence"] <= -0.1,
        "0": abs(row["valence"]) < 0.2,
    }[sign]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_emoji_and_emoticons_score_in_every_language(lexicon, lang):
    texts = ["😍", ":-(", ":thumbsup:", "😡"]
    found = lexicon.score_texts(texts, lang=lang)["sentiment"].to_pylist()
    assert found == ["positive", "negative"] * 2


def test_a_term_names_its_word_and_sense(lexicon):
    text = "No son felices"
    (term,) = lexicon.score_text(text, terms=True, lang="spa")["terms"]
    assert (text[term["start"] : term["end"]], term["word"]) == ("felices", "feliz")
    assert term["negated"] and term["synset"].endswith("-a")


def test_an_elided_article_is_no_part_of_its_word(lexicon):
    terms = lexicon.score_text("l'arme", terms=True, lang="fra")["terms"]
    assert [term["word"] for term in terms] == ["arme"]


def test_auto_scores_each_text_in_its_own_language(lexicon):
    rows = lexicon.score_texts(MIXED, terms=True, lang="auto").to_pylist()
    languages = [row["language"] for row in rows]
    assert languages[:5] == ["eng", "spa", None, "deu", "und"] and languages[5] in ("spa", "por")
    for text, row in zip(MIXED, rows, strict=True):
        own = row["language"] if row["language"] in LANGUAGES else "eng"
        assert row == lexicon.score_text(text, terms=True, lang=own)
        assert row == lexicon.score_text(text, terms=True, lang="auto")
    assert lexicon.score_texts([], lang="auto").schema == lexicon.score_texts([]).schema


def test_auto_numbers_parts_and_mentions_among_all_texts(lexicon):
    parts = lexicon.score_texts(iter(MIXED), by="sentence", lang="auto")
    assert parts["row"].to_pylist() == [0, 1, 1, 3, 4, 5, 6]
    mentions = lexicon.score_aspects(MIXED, iter(["hotel"]), lang="auto")
    assert mentions["row"].to_pylist() == [1, 3, 4, 6]
    assert mentions["sentiment"].to_pylist()[1:] == ["negative", None, "negative"]


def test_aspects_are_found_in_the_plural(lexicon):
    found = lexicon.score_aspects(["Las habitaciones son horribles"], ["habitación"], lang="spa")
    assert found["sentiment"].to_pylist() == ["negative"]


def test_own_words_apply_and_inflect(lexicon):
    own = lexicon.with_words({"fetén": 0.8, "chupiguay": 0.8, "zorbo": -0.7, "c'est bof": -0.6})
    assert own.score_text("no es fetén", lang="spa")["valence"] < -0.1
    assert own.score_text("son zorbas", lang="spa")["valence"] < -0.1
    assert own.score_text("c'est bof", lang="fra")["valence"] < -0.1
    assert own.score_words(["chupiguay"], lang="spa")["valence"].to_pylist() == pytest.approx([0.8])


def test_a_lexicon_that_has_none_of_the_senses_still_reads_emoji():
    tiny = Lexicon.open(Path(__file__).parents[2] / "fixtures" / "format-1" / "lexicon")
    assert tiny.score_text("no sé qué decir 😡", lang="spa")["valence"] < 0


def test_auto_travels_with_all_that_it_needs(lexicon, tmp_path):
    (tmp_path / "scorer").write_bytes(pickled_with_code(lexicon.scorer(lang="auto")))
    program = f"""
import pickle, sys, pyarrow as pa
sys.modules["lisa_spark"] = None
scorer = pickle.loads(pa.input_stream("scorer", "zstd").read())
sys.stdout.buffer.write(pickle.dumps(scorer.score({MIXED!r}).to_pylist()))
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert not done.returncode, done.stderr.decode()
    assert pickle.loads(done.stdout) == lexicon.score_texts(MIXED, lang="auto").to_pylist()


def test_commands_take_a_language(lisa, lexicon_dir, tmp_path):
    def run(*arguments):
        return lisa(*arguments, "--lexicon", str(lexicon_dir)).output

    assert "Try --lang deu" in run("explain", "Die Ware war gut.")
    assert "negation after verb" in " ".join(
        run("explain", "--lang", "auto", "Ich mag das nicht").split()
    )
    (source := tmp_path / "texts.txt").write_text("\n".join(filter(None, MIXED)), "utf-8")
    run("report", str(source), "--lang", "auto", "--out", str(page := tmp_path / "page.html"))
    assert "1 in another language" in page.read_text("utf-8")
