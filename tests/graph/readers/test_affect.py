import functools
import hashlib
import http.server
import json
import threading
from dataclasses import replace

import pytest

from lisa_spark.errors import InputError, SetupError
from lisa_spark.graph.readers import affect_builtin, affect_xml
from lisa_spark.graph.readers.categories import check_tree
from lisa_spark.graph.readers.taxonomy import lineage
from lisa_spark.scores import EMOTIONS, POLARITIES, column_of

TREE = """<categ-list><categ name="emotion"/>
<categ name="joy" isa="emotion"/><categ name="negative-fear" isa="emotion"/>
<categ name="panic" isa="negative-fear"/><categ name="unheard-of" isa="joy"/>
<categ name="joy" isa="panic"/></categ-list>"""
# WordNet 3.0's offsets of joy, fear, panic and glad.
SYNSETS = """<syn-list><noun-syn id="n#07527352" categ="joy"/>
<noun-syn id="n#07519253" categ="negative-fear"/><noun-syn id="n#07520612" categ="panic"/>
<adj-syn id="a#01361414" noun-id="n#07527352"/></syn-list>"""
NOUNS = [("joy", "07527352-n"), ("negative-fear", "07519253-n"), ("panic", "07520612-n")]
GLAD = "01361414-a"


def save(folder, tree=TREE, synsets=SYNSETS):
    (folder / "a-hierarchy.xml").write_text(tree)
    (folder / "a-synsets.xml").write_text(synsets)
    return folder


def load(folder, wordnet):
    return affect_xml.link(affect_xml.read(*affect_xml.find_files(folder)), wordnet)


def test_built_in_hierarchy_sorts_wordnets_feelings(graph):
    hierarchy = graph.hierarchy
    check_tree(hierarchy.parents, "the built-in hierarchy")
    assert hierarchy.report["missing_senses"] == []
    names = dict(zip(*graph.read("vertices", ["id", "name"]).to_pydict().values(), strict=True))
    above = {names[id_]: set(lineage(hierarchy.parents, name)) for name, id_ in hierarchy.links}
    assert {"joy", "positive-emotion"} <= above["euphoria.n.01"] & above["happily.r.01"]
    assert {"negative-fear", "negative-emotion"} <= above["panic.n.01"] & above["frighten.v.01"]
    assert {"sympathy", "liking"} <= above["kindheartedness.n.01"]
    # huffy, mad, sore: derived from huffiness and fury, which are anger, and from soreness.
    assert [name for name, id_ in hierarchy.links if id_ == "00115193-a"] == ["negative-emotion"]
    assert "ambiguous-emotion" in above["surprise.n.01"]
    assert "neutral-emotion" in above["apathy.n.01"]


@pytest.mark.slow
def test_built_in_hierarchy_scores_no_worse_than_wordnet_affect(lisa, spark, shared_data, tmp_path):
    def correlation(*affect):
        options = ("--conf-file", "paper", "--engine", "dijkstra", "--out", tmp_path / "lexicon")
        assert lisa("build", *options, *affect).exit_code == 0
        ratings = shared_data / "tune" / "glasgow.tsv"
        result = lisa("evaluate", ratings, "--lexicon", tmp_path / "lexicon", "--json")
        return json.loads(result.stdout)["dimensions"]["valence"]["pcc"]

    assert correlation() >= correlation("--affect", shared_data / "wordnet-affect" / "wn30")


def test_a_wordnet_without_sense_keys_still_has_the_main_categories(tiny):
    hierarchy = affect_builtin.derive(replace(tiny, lemmas=tiny.lemmas.slice(0, 0)))
    check_tree(hierarchy.parents, "the built-in hierarchy")
    assert {*POLARITIES, *EMOTIONS} <= set(map(column_of, hierarchy.parents))
    assert hierarchy.links == []
    assert "feeling%1:03:00::" in hierarchy.report["missing_senses"]


def test_the_wordnets_own_offsets_are_used(tiny, tmp_path):
    hierarchy = load(save(tmp_path), tiny)
    assert hierarchy.links == sorted([*NOUNS, ("joy", GLAD)])
    assert hierarchy.parents["joy"] == "emotion"
    assert hierarchy.report["repeated_categories"] == ["joy"]


def test_another_wordnets_offsets_are_not_used_even_where_they_match(tiny, tmp_path):
    # Joy's offset is anger's here, by chance.
    synsets = SYNSETS.replace("07527352", "07516354").replace("n#0751925", "n#0551925")
    synsets = synsets.replace("<adj", '<noun-syn id="n#05000000" categ="unheard-of"/><adj')
    hierarchy = load(save(tmp_path, synsets=synsets), tiny)
    assert [link for link in hierarchy.links if link[1].endswith("n")] == NOUNS
    assert ("joy", GLAD) not in hierarchy.links
    assert hierarchy.report["unlinked_categories"] == ["unheard-of"]


def test_each_part_of_speech_is_judged_alone_as_debians_wordnet_needs(tiny, tmp_path):
    hierarchy = load(save(tmp_path, synsets=SYNSETS.replace("01361414", "01361415")), tiny)
    assert hierarchy.report["foreign_offsets"] == ["a"]
    assert hierarchy.report["linked_by"]["offset"] == 3


def test_the_original_agrees_with_the_copy_for_wordnet_30(shared_data, princeton):
    original, copy = (
        load(shared_data / "wordnet-affect" / f, princeton) for f in ("original", "wn30")
    )
    assert original.parents == copy.parents
    assert len(copy.parents) == 306
    assert (original.report["linked_by"]["offset"], copy.report["foreign_offsets"]) == (0, [])
    nouns = {link for link in copy.links if link[1].endswith("n")}
    assert len(nouns & set(original.links)) >= 0.98 * len(nouns) > 270


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"tree": TREE[:60]}, "a-hierarchy.xml is not well-formed"),
        ({"tree": "<categ-list/>"}, "has no categories"),
        ({"tree": TREE.replace('"emotion"/>', '"emotion" isa="joy"/>', 1)}, "cycle: emotion > joy"),
        ({"tree": TREE.replace('isa="joy"', 'isa="jyo"')}, "parent of 'unheard-of' is 'jyo'"),
        ({"tree": TREE.replace("unheard-of", "fear")}, "`fear`, which negative-fear already uses"),
        ({"tree": TREE.replace("unheard-of", "Valence")}, "`valence`, which the lexicon"),
        ({"tree": TREE.replace("unheard-of", "a.b")}, "only letters, digits and hyphens"),
        ({"tree": TREE.replace('name="panic"', "")}, "line 3: <categ> has no `name`"),
        ({"synsets": SYNSETS.replace("n#07520612", "panic")}, "synset id 'panic'"),
        ({"synsets": "<syn-list/>"}, "links no category"),
        ({"synsets": " " * 21 * 2**20}, "limit of 20 MB"),
    ],
)
def test_bad_files_are_refused(tiny, tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        load(save(tmp_path, **files), tiny)


def test_a_folder_without_the_files_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"one file named a-hierarchy\*.xml, and it holds none"):
        affect_xml.find_files(tmp_path)
    with pytest.raises(InputError, match="is not a folder"):
        affect_xml.find_files(tmp_path / "absent")


@pytest.mark.parametrize("name", ["a-hierarchy.xml", "a-synsets.xml"])
def test_any_damage_gives_a_hierarchy_or_a_clear_error(survives_damage, tiny, tmp_path, name):
    path = save(tmp_path) / name
    survives_damage(path.read_bytes(), lambda data: path.write_bytes(data) and load(tmp_path, tiny))


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A folder that stands in for the public copy."""
    folder = tmp_path / "served"
    folder.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(affect_xml, "WNAFFECT_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("LISA_CACHE", str(tmp_path / "cache"))
        yield folder
        server.shutdown()


def test_the_download_is_checked_and_then_cached(served, monkeypatch):
    contents = {"a-hierarchy.xml": TREE.encode(), "a-synsets-30.xml": SYNSETS.encode()}
    with pytest.raises(SetupError, match=r"(?s)404.*pass --affect"):
        affect_xml.download()
    for name, content in contents.items():
        (served / name).write_bytes(content)
    with pytest.raises(SetupError, match="does not match"):
        affect_xml.download()
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    monkeypatch.setattr(affect_xml, "WNAFFECT_SHA256", digests)
    affect_xml.download()
    (served / "a-hierarchy.xml").unlink()
    assert [path.read_bytes() for path in affect_xml.download()] == list(contents.values())


def test_the_pinned_checksums_are_those_of_the_public_copy(served, shared_data):
    for path in (shared_data / "wordnet-affect" / "wn30").iterdir():
        (served / path.name).write_bytes(path.read_bytes())
    assert len(affect_xml.read(*affect_xml.download()).parents) == 306
