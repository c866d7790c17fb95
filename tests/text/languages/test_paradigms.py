from lisa_spark.text.languages.paradigms import Paradigms

PARADIGMS = Paradigms(
    [
        ("na", "~o", "~os"),
        ("v", "~en", "~t ge~t"),
        ("v", "auf~en", "aufge~t"),
        ("v", "dar", "doy"),
    ]
)


def test_every_row_that_fits_gives_forms():
    assert PARADIGMS.forms("lachen", "v") == ["lacht", "gelacht"]
    assert "aufgeregt" in PARADIGMS.forms("aufregen", "v")


def test_a_row_is_for_its_parts_of_speech():
    assert [PARADIGMS.forms("malo", pos) for pos in "nav"] == [["malos"], ["malos"], []]


def test_a_word_without_a_stem_is_matched_whole():
    assert (PARADIGMS.forms("dar", "v"), PARADIGMS.forms("ayudar", "v")) == (["doy"], [])


def test_of_phrases_only_a_verb_is_inflected():
    assert PARADIGMS.forms("dar asco", "v") == ["doy asco"]
    assert PARADIGMS.forms("mal rollo", "n") == []
