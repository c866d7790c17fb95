import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.text.languages.identifier import Identifier
from lisa_spark.text.languages.screen import PLAINLY

FOREIGN = {
    "Die Ware war gut": "deu",
    "Lieferung kam viel zu spät": "deu",
    "La comida estaba fría y el camarero no vino": "spa",
    "no me gusta": "spa",
    "Je n'ai pas aimé l'hôtel": "fra",
    "Il pacco non è ancora arrivato": "ita",
    "nao gostei do atendimento": "por",
    "Das war richtig schÃ¶n, danke dafÃ¼r": "deu",
    "Het eten was erg lekker": "und",
    "Bardzo dobry produkt, polecam": "und",
    "Çok güzel bir gün": "und",
    "Saya sangat senang hari ini": "und",
    "Det var mycket bra": "und",
    "Это ужасно": "und",
    "这个产品很好": "und",
}
ENGLISH = [
    "Die!",
    "omg lmaooo",
    "smh fr fr",
    "ur gr8 m8",
    "Los Angeles",
    "Jose Maria Gonzalez",
    "I love 東京",
    "The pasta al dente was lovely, and so was the crème brûlée",
    "😀",
    "@amigo_del_alma #buenosdias thanks!",
]


@pytest.mark.parametrize(("text", "language"), FOREIGN.items())
def test_another_language_is_named_and_not_scored(lexicon, text, language):
    row = lexicon.score_text(text, terms=True)
    assert (row["language"], row["valence"], row["sentiment"]) == (language, None, None)
    assert not row["matched"] and not row["terms"]


@pytest.mark.parametrize("lang", ["eng", "auto"])
@pytest.mark.parametrize("text", ENGLISH)
def test_short_and_slangy_english_stays_english(lexicon, text, lang):
    assert lexicon.score_text(text, lang=lang)["language"] == "eng"


def test_a_text_with_nothing_to_read_has_no_language(lexicon):
    assert lexicon.score_texts([None, "", "  "])["language"].null_count == 3


def test_an_aspect_in_another_language_is_found_but_not_scored(lexicon):
    (row,) = lexicon.score_aspects(["Das Hotel war nicht gut"], ["hotel"]).to_pylist()
    assert (row["language"], row["valence"]) == ("deu", None)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text(st.characters(), max_size=30) | st.sampled_from([*FOREIGN]), max_size=5))
def test_a_text_has_the_same_language_alone_and_in_a_batch(texts):
    identifier = Identifier()
    alone = [code for text in texts for code in identifier.languages([text], PLAINLY)]
    assert identifier.languages(texts, PLAINLY) == alone
