import pytest

from lisa_spark.errors import InputError
from lisa_spark.graph.finder import SynsetFinder
from lisa_spark.graph.keys import Sense


@pytest.fixture(scope="module")
def synsets(graph):
    return graph.read("vertices", ["id", "name"])


@pytest.fixture(scope="module")
def finder(graph, synsets):
    return SynsetFinder(synsets, lambda: graph.read("lemmas"), graph.version)


@pytest.mark.parametrize(
    "key",
    [
        "01148283-a",
        "1148283-s",
        "a01148283",
        "eng-30-01148283-a",
        "Happy.a.01",
        "happy#a#1",
        "happy%3:00:00::",
        Sense("Happy", "a", 1),
    ],
)
def test_every_kind_of_key(synsets, finder, key):
    assert [synsets["id"][row].as_py() for row in finder.find(key)] == ["01148283-a"]


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("auto.n.01", "car.n.01"),
        # Of happy's four senses the first is a head. NLTK 3.10 does not count it, and 3.8 does.
        ("happy.s.03", "happy.a.04"),
        ("happy.s.04", "happy.a.04"),
        ("felicitous.s.01", "felicitous.a.02"),
        ("felicitous.s.02", "felicitous.a.02"),
    ],
)
def test_nltks_names(synsets, finder, key, name):
    assert synsets["name"][finder.only(key)].as_py() == name


def test_a_name_that_nltks_releases_give_to_two_synsets(finder):
    with pytest.raises(InputError, match=r"'glad\.s\.02' could be .*by id"):
        finder.only("glad.s.02")


@pytest.mark.parametrize(
    ("prefix", "meant"),
    [
        ("eng-31", "WordNet 3.1"),
        ("eng-16", "WordNet 1.6"),
        ("omw-en31", "WordNet 3.1"),
        ("oewn", "Open English WordNet"),
    ],
)
def test_another_wordnets_id_is_not_read_as_ours(finder, prefix, meant):
    with pytest.raises(InputError, match=f"an id in {meant}, and this is WordNet 3.0"):
        finder.only(f"{prefix}-01148283-a")


@pytest.mark.parametrize(
    ("prefix", "version"),
    [("eng-31", "3.1"), ("oewn", "oewn 2021"), ("eng-30", "omw-en 2.0"), ("omw-en", "3.0")],
)
def test_a_prefix_that_does_not_contradict_the_version(synsets, prefix, version):
    row = SynsetFinder(synsets, None, version).only(f"{prefix}-01148283-a")
    assert synsets["id"][row].as_py() == "01148283-a"
