import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from lisa_spark.build import spark_export
from lisa_spark.build.spark_export import export_on_executors, is_for_executors
from lisa_spark.build.workspace import Workspace
from lisa_spark.errors import InputError
from lisa_spark.graph.export import export
from lisa_spark.graph.store import Graph
from lisa_spark.storage.folders import Folder

EDGE = {"src": ["a"], "dst": ["b"], "relation": ["antonym"]}


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LISA_CACHE", str(tmp_path / "cache"))


def saved(folder, **tables):
    folder.mkdir(exist_ok=True)
    for name, columns in tables.items():
        pq.write_table(pa.table(columns), folder / f"{name}.parquet")
    return folder


def on_executors(spark, given):
    return export_on_executors(Workspace(spark, Folder.at(given.parent / "out")), given, None, ())


def rows(graph, table):
    return sorted(graph.read(table).to_pylist(), key=str)


def test_the_lexicon_is_the_same_wherever_the_graph_is_exported(
    spark, lisa, tiny_wordnet, tmp_path, monkeypatch
):
    tiny, given = export(tiny_wordnet), tmp_path / "my [100%] graph"
    vertices = tiny.read("vertices", ["id", "pos", "gloss"], pc.field("kind") == "synset")
    pq.write_to_dataset(vertices, given / "vertices", ["pos"])
    edges = tiny.read("edges", ["src", "dst", "relation"], pc.field("src") < pc.field("dst"))
    edges = edges.filter(~pc.starts_with(pc.field("relation"), "affect")).to_pylist()
    first = vertices["id"][0].as_py()
    others = [(first, "gone", "cause"), (None, first, "Similar"), ("affect:joy", first, "affect")]
    edges += [*edges[:5], *(dict(zip(EDGE, edge, strict=True)) for edge in others)]
    lemmas = tiny.read("lemmas", ["word", "synset", "key"]).to_pylist()
    lemmas += [*lemmas[:3], {"word": "stray", "synset": "gone"}, {"word": " ", "synset": first}]
    saved(
        given,
        edges=pa.Table.from_pylist(edges).rename_columns(["SRC", "dst", "relationship"]),
        lemmas=pa.Table.from_pylist(lemmas),
        translations={
            "lang": ["pol"] * 3,
            "word": ["Żal", "żal", "x"],
            "synset": [first] * 2 + [""],
        },
    )

    def built(name):
        out = tmp_path / name
        options = ("--wordnet", given, "--engine", "dijkstra", "--conf-file", "paper")
        result = lisa("build", *options, "--out", out)
        assert result.exit_code == 0, result.output
        return Graph(out)

    here = built("here")
    monkeypatch.setattr(spark_export, "SMALL_ROWS", 0)
    there = built("there")
    assert (tmp_path / "there" / "edges" / "_SUCCESS").exists()
    assert there.info == here.info
    assert there.info["report"]["wordnet"]["dangling_edges"] == {"cause": 1, "similar_to": 1}
    assert there.info["report"]["wordnet"]["dangling_senses"] == 1
    assert there.read("vertices") == here.read("vertices")
    assert there.hierarchy == here.hierarchy
    for table in ("edges", "lemmas", "exceptions", "translations", "seeds", "senses", "words"):
        assert rows(there, table) == rows(here, table), table


@pytest.mark.slow
def test_types_that_spark_lacks_and_a_graphs_own_tree(spark, tmp_path):
    given = saved(
        tmp_path / "given",
        vertices={
            "id": pa.array([2, 2**63, 1], pa.uint64()),
            "pos": pa.array(["adj", "a", "x"]).dictionary_encode(),
            "lemmas": pa.array([["Glad", "glad"], None, []], pa.large_list(pa.large_string())),
            "examples": [[], [], []],
            "gloss": pa.nulls(3),
            "seen": pa.array([1, 2, 3], pa.timestamp("ns")),
        },
        edges={
            "src": ["2", "affect:glee", "affect:glee"],
            "dst": [str(2**63), "affect:top", "2"],
            "relation": ["hypernym", "affect_parent", "affect"],
        },
    )
    here, there = export(given), on_executors(spark, given)
    assert there.info == here.info
    for table in ("vertices", "edges", "lemmas"):
        assert rows(there, table) == rows(here, table), table


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"vertices": {"id": ["a", None]}}, "1 nulls in `id`"),
        ({"vertices": {"id": list("cbcab")}}, "more than one synset with the id 'b'"),
        ({"vertices": {"id": ["a"], "lemmas": ["joy"]}}, "`lemmas` is string"),
        ({"vertices": {"id": [b"\xff"]}}, "`id` is binary. Write it as string"),
    ],
)
def test_the_errors_are_the_same_too(spark, tmp_path, tables, message):
    given = saved(tmp_path / "given", edges=EDGE, **tables)
    with pytest.raises(InputError, match=message) as here:
        export(given)
    with pytest.raises(InputError) as there:
        on_executors(spark, given)
    assert str(there.value) == str(here.value)


def test_a_damaged_page_is_named_as_the_inputs_fault(spark, tmp_path):
    given = saved(tmp_path / "given", vertices={"id": ["a", "b"]}, edges=EDGE)
    with (given / "vertices.parquet").open("r+b") as file:
        file.write(b"PAR1" + bytes(20))
    with pytest.raises(InputError, match="is not readable Parquet"):
        on_executors(spark, given)


def test_only_large_tables_wait_for_the_executors(tmp_path, tiny_wordnet):
    small = saved(tmp_path / "small", vertices={"id": ["a"]}, edges=EDGE)
    large = saved(tmp_path / "large", vertices={"id": pa.repeat("a", 1_000_000)}, edges=EDGE)
    assert [is_for_executors(each) for each in (None, tiny_wordnet, small, large)] == [0, 0, 0, 1]
