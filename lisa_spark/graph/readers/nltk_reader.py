"""NLTK's WordNet reader, over files held in memory. Importing this module imports NLTK."""

import io
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError
from nltk.data import PathPointer

# What NLTK raises on a line that it cannot parse.
DAMAGE = (WordNetError, AssertionError, LookupError, RecursionError, StopIteration, ValueError)


class _Memory(PathPointer):
    def __init__(self, text: str = "", files: Mapping[str, str] | None = None) -> None:
        self._text, self._files = text, files or {}

    def open(self, encoding: str | None = None) -> io.StringIO:
        return io.StringIO(self._text)

    def file_size(self) -> int:
        return len(self._text)

    def join(self, fileid: str) -> "_Memory":
        return _Memory(self._files.get(fileid, ""))


class NltkReader(WordNetCorpusReader):
    """Finds a line by its first field, not by seeking, so line ends may be LF or CRLF."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self._adjectives = {
            int(line[:8]): line for line in files["data.adj"].split("\n") if line[:8].isdecimal()
        }
        self._heads: dict[int, Any] = {}
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # that translations are not loaded
            super().__init__(_Memory(files=files), None)

    def open(self, file: str) -> io.StringIO:
        return self._root.join(file).open()

    def map_wn(self, version: str = "") -> None:
        """NLTK would look for its own WordNet here, to map translations that we never ask for."""

    def synset_from_pos_and_offset(self, pos: str, offset: int) -> Any:
        """NLTK asks only for a satellite's head, which is part of its sense keys."""
        if offset not in self._heads:
            self._heads[offset] = self.parse(pos, self._adjectives[offset])
        return self._heads[offset]

    def parse(self, pos: str, line: str) -> Any:
        return self._synset_from_pos_and_line(pos, line)

    @property
    def index(self) -> dict[str, dict[str, list[int]]]:
        """Each lemma's offsets in each part of speech, commonest sense first."""
        return self._lemma_pos_offset_map


def pointers(synset: Any) -> Iterator[tuple[str, str, int]]:
    """The symbol, part of speech and offset of every pointer from a synset or its lemmas."""
    for symbol, targets in synset._pointers.items():
        for pos, offset in targets:
            yield symbol, pos, offset
    for (_lemma, symbol), targets in synset._lemma_pointers.items():
        for pos, offset, _ in targets:
            yield symbol, pos, offset
