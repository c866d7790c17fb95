"""The one spelling under which words are stored and looked up."""

import re
import unicodedata

_PLAIN = str.maketrans({"_": " ", "’": "'", "‘": "'", "ʼ": "'"})
_STROKES = str.maketrans("łøđ", "lod")
_WORD = re.compile(r"\w+(?:['-]\w+)*")


def normalise(word: str) -> str:
    """Lower case and NFC, with straight apostrophes and one space between a phrase's words."""
    return " ".join(unicodedata.normalize("NFC", word.lower()).translate(_PLAIN).split())


def hyphenations(word: str) -> tuple[str, ...]:
    """The word, and then the other ways to join its parts: ice cream, ice-cream."""
    if "-" not in word and " " not in word:
        return (word,)
    return word, word.replace("-", " "), word.replace(" ", "-"), word.replace("-", "")


def unaccented(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word).translate(_STROKES)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def words_in(text: str) -> list[str]:
    return _WORD.findall(normalise(text))
