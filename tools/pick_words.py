"""The rule that chooses the words to add to WordNet. It prints candidates, commonest first.

    python tools/pick_words.py LEXICON

A candidate is a word of `wordfreq`'s English list that LEXICON does not score. The tests below
strike out most of what should not be added, and a model struck out the rest: names, brands,
fragments, misspellings and function words. Needs `pip install wordfreq`.
"""

import re
import sys

from wordfreq import get_frequency_dict

from lisa_spark import Lexicon

COMMON = 1e-6  # Above this, loan words are too many to strike out what other languages share.
RARE = 1e-7  # Below this, names and slips are too many to read any but compounds and derivatives.
RAREST = 2.5e-8
LANGUAGES = ("de", "es", "fr", "it", "nl", "pt", "sv", "pl")
REGULAR = re.compile(r"(?:un|re|non|under|over)(.+)|(.+?)(?:ly|ness|e?r|able|less|proof)")
DERIVED = re.compile(r".{3,}(?:ism|ist|ity|ive|ize|tion|ment|ship|hood|ish|ful|ous|ic|ical|ed|ing)")

english = get_frequency_dict("en")
foreign = [get_frequency_dict(language) for language in LANGUAGES]
words = [w for w, share in english.items() if share >= RAREST and re.fullmatch("[a-z]{3,}", w)]
unscored = Lexicon.open(sys.argv[1]).score_words(words)["valence"].is_null().to_pylist()
known = {word for word, null in zip(words, unscored, strict=True) if not null}
familiar = {word for word in known if english[word] >= 2 * COMMON}


def is_inflection(word: str) -> bool:
    return word.endswith("s") and word[:-1] in english


def is_regular(word: str) -> bool:
    """Affix rules derive these from their bases."""
    found = REGULAR.fullmatch(word)
    base = (found[1] or found[2]) if found else ""
    return len(base) > 3 and not known.isdisjoint([base, f"{base}e", f"{base[:-1]}y"])


def is_name(word: str) -> bool:
    """A name is about as common in other languages as in English."""
    return sum(each.get(word, 0) > english[word] / 3 for each in foreign) >= 2


def is_compound(word: str) -> bool:
    return any({word[:at], word[at:]} <= familiar for at in range(3, len(word) - 2))


def is_candidate(word: str) -> bool:
    if word in known or is_inflection(word) or is_regular(word):
        return False
    if english[word] >= COMMON:
        return True
    if is_name(word):
        return False
    return english[word] >= RARE or is_compound(word) or bool(DERIVED.fullmatch(word))


print(*filter(is_candidate, words), sep="\n")
