import re

import pyarrow.compute as pc
import pytest

from lisa_spark.graph.export import export
from lisa_spark.graph.model import EXCEPTIONS, LEMMAS, RELATIONS, SYNSETS, Wordnet, table_of
from lisa_spark.graph.readers import modern, wordnets
from lisa_spark.graph.readers.modern import Entry
from lisa_spark.graph.summary import summary

TROLL, PEST = "09543353-n", "10420031-n"
BULLY = Entry(
    "50000001-n", "n", ["troll", "Net Troll"], "a bully", [("hypernym", "pest%1:18:00::")]
)
SPELLING = Entry("", "n", ["trolle"], "", [("synonym", "troll%1:18:00::")])


@pytest.fixture
def wordnet():
    synsets = [
        (TROLL, "n", "troll.n.01", "noun.person", "a cave giant", [], ["troll"]),
        (PEST, "n", "pest.n.01", "noun.person", "an annoying person", [], ["pest"]),
    ]
    lemmas = [
        ("troll", "n", TROLL, "troll%1:18:00::", 1, 3),
        ("pest", "n", PEST, "pest%1:18:00::", 1, 0),
    ]
    return Wordnet(
        "3.0",
        table_of(synsets, SYNSETS),
        table_of([], RELATIONS),
        table_of(lemmas, LEMMAS),
        table_of([], EXCEPTIONS),
    )


def rows(table):
    return [tuple(row.values()) for row in table.to_pylist()]


def test_a_new_sense_comes_after_the_words_others_and_is_linked_both_ways(wordnet):
    extended = modern.extend(wordnet, [BULLY])
    assert rows(extended.synsets) == [
        *rows(wordnet.synsets),
        ("50000001-n", "n", "troll.n.02", "noun.person", "a bully", [], ["troll", "Net Troll"]),
    ]
    assert rows(extended.lemmas) == [
        *rows(wordnet.lemmas),
        ("troll", "n", "50000001-n", "troll%1:99:01::", 2, 0),
        ("net troll", "n", "50000001-n", "net_troll%1:99:01::", 1, 0),
    ]
    assert rows(extended.relations) == [
        ("50000001-n", PEST, "hypernym"),
        (PEST, "50000001-n", "hyponym"),
    ]
    assert extended.report["added"] == {"synsets": 1, "senses": 2, "words": 1}


def test_a_synonym_joins_its_synset(wordnet):
    extended = modern.extend(wordnet, [SPELLING])
    assert extended.synsets["lemmas"].to_pylist() == [["troll", "trolle"], ["pest"]]
    assert rows(extended.lemmas)[-1] == ("trolle", "n", TROLL, "trolle%1:99:01::", 1, 0)
    assert not len(extended.relations)


def test_every_row_is_a_glossed_and_linked_synset_or_a_synonym():
    for id_, pos, words, gloss, relations in modern.entries():
        kinds = [relation for relation, _ in relations]
        assert all(words) and kinds
        if id_:
            assert re.fullmatch(rf"5\d{{7}}-{pos}", id_) and gloss and "synonym" not in kinds
        else:
            assert kinds == ["synonym"] and not gloss


def test_ids_names_and_sense_keys_stay_unique(graph):
    synsets = graph.read("vertices", ["id", "name"], pc.field("kind") == "synset")
    lemmas = graph.read("lemmas")
    for column in (synsets["id"], synsets["name"], lemmas["key"]):
        assert len(column.unique()) == len(column)
    assert len(lemmas.group_by(["word", "synset"]).aggregate([])) == len(lemmas)
    assert pc.all(pc.equal(pc.utf8_slice_codeunits(lemmas["synset"], -1), lemmas["pos"])).as_py()


def test_the_default_graph_has_and_reports_them(graph):
    (selfie,) = graph.read("vertices", where=pc.field("name") == "selfie.n.01").to_pylist()
    assert selfie["id"] == "50000006-n"
    assert selfie["gloss"] == modern.glosses()["50000006-n"]
    assert f"English: {len(modern.glosses()):,} synsets" in "\n".join(summary(graph.info))


def test_only_the_default_wordnet_gains_them(tiny_wordnet, tmp_path, monkeypatch):
    monkeypatch.setenv("LISA_CACHE", str(tmp_path))
    tiny = wordnets.read(tiny_wordnet, "tiny")
    link = ("also_see", tiny.lemmas["key"].drop_null()[0].as_py())
    monkeypatch.setattr(wordnets, "read_default", lambda: tiny)
    monkeypatch.setattr(modern, "entries", lambda: [BULLY._replace(relations=[link])])

    def added(graph):
        return graph.read("vertices")["id"].to_pylist().count(BULLY.id)

    assert added(export()) == 1
    assert added(export(export().location)) == 1
    assert added(export(modern_words=False)) == 0
    assert added(export(tiny_wordnet)) == 0
