import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.errors import InputError
from lisa_spark.graph.model import Hierarchy
from lisa_spark.graph.readers import taxonomy
from lisa_spark.graph.readers.affect_edges import hierarchy_of


def edges(*rows):
    return dict(zip(("src", "dst", "relation"), zip(*rows, strict=True), strict=True))


@pytest.fixture(scope="module")
def own(read, tmp_path_factory):
    def write(**tables):
        folder = tmp_path_factory.mktemp("own")
        given = {"vertices": {"id": ["a", "b"]}, "edges": edges(("a", "b", "antonym"))} | tables
        for name, columns in given.items():
            if columns is not None:
                pq.write_table(pa.table(columns), folder / f"{name}.parquet")
        return read(folder)

    return write


def test_ids_alone_are_enough(own):
    wordnet = own(vertices={"id": ["Ice_Cream", "happy.a.01", "00000001-s"]}).wordnet
    assert wordnet.synsets.select(["pos", "name", "lemmas"]).to_pydict() == {
        "pos": ["n", "a", "a"],
        "name": ["ice_cream.n.01", "happy.a.01", "00000001-s.a.01"],
        "lemmas": [["Ice Cream"], ["happy"], ["00000001-s"]],
    }


def test_graphframes_style_tables(own):
    wordnet = own(
        vertices={"id": [1, 2], "lemmas": [["glad", "Happy"], ["glad"]], "POS": ["adj", "a"]},
        edges={"src": [1], "dst": [2], "relationship": pa.array(["Similar"]).dictionary_encode()},
    ).wordnet
    assert wordnet.relations.to_pylist() == [{"src": "1", "dst": "2", "relation": "similar_to"}]
    assert wordnet.lemmas.select(["word", "pos", "synset", "rank"]).to_pydict() == {
        "word": ["glad", "happy", "glad"],
        "pos": ["a", "a", "a"],
        "synset": ["1", "1", "2"],
        "rank": [1, 1, 2],
    }


def test_a_lemma_table_gives_sense_order_and_keys(own):
    lemmas = {"word": ["joy"] * 3, "synset": ["a", "b", "c"], "rank": [9, 4, 1], "key": list("xyz")}
    wordnet = own(lemmas=lemmas).wordnet
    assert wordnet.synsets["name"].to_pylist() == ["joy.n.02", "joy.n.01"]
    assert wordnet.lemmas["key"].to_pylist() == ["x", "y"]
    assert wordnet.report["dangling_senses"] == 1


def test_folders_partitioned_by_spark(read, tmp_path):
    pq.write_to_dataset(pa.table({"id": ["a"], "pos": ["v"]}), tmp_path / "vertices", ["pos"])
    pq.write_to_dataset(pa.table(edges(("a", "a", "cause"))), tmp_path / "edges", ["relation"])
    (tmp_path / "edges" / "_SUCCESS").touch()
    wordnet = read(tmp_path).wordnet
    assert wordnet.synsets["pos"].to_pylist() == ["v"]
    assert wordnet.relations["relation"].to_pylist() == ["cause"]


def test_affect_edges_link_to_the_built_in_categories(own):
    links = [("affect:joy", "a"), ("affect:fear", "b"), ("affect:joy", "gone")]
    hierarchy = hierarchy_of(own(edges=edges(*((*link, "affect") for link in links))), None, "g")
    assert hierarchy.links == [("joy", "a"), ("negative-fear", "b")]
    assert hierarchy.report["missing_synsets"] == ["gone"]


def test_a_graphs_own_tree_is_used_unless_another_is_chosen(own):
    graph = own(
        edges=edges(("affect:glee", "affect:top", "affect_parent"), ("affect:glee", "a", "affect"))
    )
    hierarchy = hierarchy_of(graph, None, "g")
    assert (hierarchy.parents, hierarchy.links) == ({"top": None, "glee": "top"}, [("glee", "a")])
    chosen = Hierarchy({"joy": None}, [])
    assert hierarchy_of(graph, chosen, "g") is chosen


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"edges": None}, "has no edges/"),
        ({"edges": {"from": ["a"], "dst": ["b"]}}, "columns src, relation, and it has from, dst"),
        ({"vertices": {"id": ["a", None]}}, "1 nulls in `id`"),
        ({"vertices": {"id": ["a", "a"]}}, "more than one synset with the id 'a'"),
        ({"vertices": {"id": ["a"], "lemmas": ["joy"]}}, "`lemmas` is string. Write it as list"),
        ({"vertices": {"id": ["a"], "pos": ["x"]}}, "no synset whose part of speech"),
        ({"edges": edges(("a", "affect:joy", "affect"))}, "starts at 'a', which is not a category"),
        ({"edges": edges(("x", "y", "affect_parent"), ("y", "x", "affect_parent"))}, "cycle"),
        ({"edges": edges(("x", "y", "affect_parent"), ("z", "x", "affect_child"))}, "two parents"),
    ],
)
def test_bad_tables_are_refused(own, tables, message):
    with pytest.raises(InputError, match=message):
        hierarchy_of(own(**tables), None, "g")


def test_any_damage_gives_a_wordnet_or_a_clear_error(survives_damage, read, tmp_path):
    pq.write_table(pa.table(edges(("a", "b", "antonym"))), tmp_path / "edges.parquet")
    path = tmp_path / "vertices.parquet"
    pq.write_table(pa.table({"id": ["a", "b"]}), path)
    survives_damage(path.read_bytes(), lambda data: path.write_bytes(data) and read(tmp_path))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["a", "A", "É b", "é_b", " "])), min_size=1, max_size=5))
def test_a_word_has_one_sense_per_synset_that_lists_it(own, lists):
    ids = [str(at) for at in range(len(lists))]
    vertices = {"id": ids, "lemmas": pa.array(lists, pa.list_(pa.string()))}
    lemmas = own(vertices=vertices).wordnet.lemmas.to_pylist()
    for word, spellings in {"a": {"a", "A"}, "é b": {"É b", "é_b"}}.items():
        having = [id_ for id_, words in zip(ids, lists, strict=True) if spellings & set(words)]
        found = [(row["rank"], row["synset"]) for row in lemmas if row["word"] == word]
        assert found == list(enumerate(having, 1))


def test_a_walk_stops_at_its_limit_whatever_the_order_of_the_rows(own, monkeypatch):
    monkeypatch.setattr(taxonomy, "MAX_EDGES", 3)
    pairs = [("d", "a"), ("f", "b"), ("b", "a"), ("e", "b"), ("c", "e")]
    graph = own(vertices={"id": list("abcdef")}, edges=edges(*((*p, "hypernym") for p in pairs)))
    found = taxonomy.closure(graph.wordnet, "hyponym", ["a"])
    assert found == {"a": ["b", "d"], "b": ["e"], "d": [], "e": []}
