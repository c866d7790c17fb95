"""A word's inflections, from its language's inflections.tsv."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

STEM = "~"


class Paradigms:
    def __init__(self, rows: Iterable[Sequence[str]]) -> None:
        """A row is a part of speech, the words that it is for, and their forms: v, ~ar, ~o ~as."""
        self._irregular: dict[tuple[str, str], list[str]] = defaultdict(list)
        # By part of speech and ending: how the word starts, and the two sides of each form's stem
        self._regular: dict[tuple[str, str], list[tuple[str, list[list[str]]]]] = defaultdict(list)
        for parts_of_speech, words, forms in rows:
            for pos, word in ((pos, word) for pos in parts_of_speech for word in words.split()):
                start, stem, ending = word.partition(STEM)
                if stem:
                    self._regular[pos, ending].append(
                        (start, [f.split(STEM) for f in forms.split()])
                    )
                else:
                    self._irregular[pos, word] += forms.split()

    def forms(self, word: str, pos: str) -> list[str]:
        """Those of every row that fits. Of a phrase, only a verb's first word is inflected."""
        first, space, rest = word.partition(" ")
        if rest and pos != "v":
            return []
        return [form + space + rest for form in dict.fromkeys(self._inflected(first, pos))]

    def _inflected(self, word: str, pos: str) -> Iterator[str]:
        yield from self._irregular.get((pos, word), ())
        for cut in range(len(word) + 1):
            for start, forms in self._regular.get((pos, word[cut:]), ()):
                if word.startswith(start) and len(start) <= cut:
                    stem = word[len(start) : cut]
                    yield from (stem.join(sides) for sides in forms)
