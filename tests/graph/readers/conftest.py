from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lisa_spark.errors import InputError
from lisa_spark.graph.readers import wordnets
from lisa_spark.graph.readers.wordnet_tables import find_tables, read_tables
from lisa_spark.storage.folders import Folder

DATABASE = {
    "data.noun": """\
  1 WordNet 9.1 Copyright 2030 by nobody.
00000010 03 n 01 feeling 0 001 ~ 00000020 n 0000 | being moved
00000020 12 n 02 joy 0 High_Spirits 0 002 @ 00000010 n 0000 + 00000010 a 0101 | great happiness; \
"tears of joy"; "joy is brief" - A. Poet
00000030 18 n 02 Joy 1 joy 2 000 | a person who gives joy
""",
    "index.noun": """\
feeling n 1 1 ~ 1 0 00000010
high_spirits n 1 1 @ 1 0 00000020
joy n 2 2 @ + 2 1 00000030 00000020
""",
    "data.adj": """\
00000010 00 a 01 joyful 0 002 + 00000020 n 0101 & 00000020 s 0000 | full of joy
00000020 00 s 01 aglow(p) 0 001 & 00000010 a 0000 | shining with joy
""",
    "index.adj": "aglow a 1 1 & 1 0 00000020\njoyful a 1 1 & 1 0 00000010\n",
    "data.verb": "00000010 37 v 01 rejoice 0 000 01 + 02 00 | feel joy\n",
    "index.verb": "rejoice v 1 0 1 0 00000010\n",
    "data.adv": "00000010 02 r 01 joyfully 0 001 \\ 00000010 a 0101 | with joy\n",
    "index.adv": "joyfully r 1 1 \\ 1 0 00000010\n",
    "noun.exc": "joyes joy\njoyes high_spirits\n",
    "verb.exc": "",
    "adj.exc": "",
    "adv.exc": "",
    "cntlist.rev": "aglow%5:00:00:joyful(a):00 1 2\njoy%1:12:00:: 2 7\n",
}


@pytest.fixture(scope="session")
def database():
    """The files of a database of seven synsets."""
    return {name: text.encode() for name, text in DATABASE.items()}


@pytest.fixture(scope="session")
def read():
    def read(path):
        if find_tables(folder := Folder.at(path)):
            return read_tables(folder, str(path))
        return wordnets.read(Path(path), str(path))

    return read


@pytest.fixture(scope="session")
def tiny(read, tiny_wordnet):
    return read(tiny_wordnet)


@pytest.fixture(scope="session")
def princeton(read, graph):
    return read(graph.location).wordnet


@pytest.fixture(scope="session")
def survives_damage():
    """Checks that `use(content)` works or raises InputError, however `content` is damaged."""

    def check(content, use):
        place = st.integers(0, len(content))
        junk = st.sampled_from([b"", b" ", b"\n", b"0", b"-", b'"', b"|", b"<", b"\t", b"\xff"])

        @settings(
            derandomize=True,
            max_examples=60,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        @given(place, st.sampled_from([0, 1, 3, 20, len(content)]), junk)
        def run(start, length, insert):
            try:
                use(content[:start] + insert + content[start + length :])
            except InputError as error:
                assert str(error).endswith(".")

        run()

    return check
