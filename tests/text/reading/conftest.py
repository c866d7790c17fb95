import pytest

from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.text.reading.english import english_vocabulary
from lisa_spark.text.reading.tokens import Tokenizer

SMALL = [
    "i",
    "a",
    "it",
    "is",
    "was",
    "do",
    "not",
    "so",
    "my",
    "the",
    "this",
    "we",
    "can",
    "will",
    "of",
    "to",
    "right",
    "now",
    "ever",
    "me",
]
MARKS = [*'.,:!?"()😍😡😊👍🙂😀', "!!", ":)", "):", "^.^", "10/10", "can not wait", "lol", "cafe"]


@pytest.fixture(scope="session")
def tokenizer():
    return Tokenizer(english_vocabulary(LexiconStore.bundled(), MARKS, ["good day"], SMALL))


@pytest.fixture(scope="session")
def read(tokenizer):
    """A text's forms between bars, with reserved ones in capitals."""

    def forms(text):
        spelled = tokenizer.vocabulary.spellings(tokenizer.read([text]).form[:-1]).to_pylist()
        return "|".join(form[1:].upper() if form[0] == " " else form for form in spelled)

    return forms
