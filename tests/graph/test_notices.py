from pathlib import Path

from lisa_spark.graph.export import copy_graph, export


def notice(graph):
    return Path(graph.location, "NOTICE").read_text("utf-8")


def test_wordnets_licence_travels_with_its_glosses(graph):
    text = notice(graph)
    assert "WordNet 3.0 Copyright 2006 by Princeton University." in text
    assert "Princeton University and LICENSEE agrees to preserve same." in text
    assert "Strapparava" in text


def test_stated_terms_are_kept_through_an_exported_graph(tiny_wordnet, tmp_path, monkeypatch):
    monkeypatch.setenv("LISA_CACHE", str(tmp_path / "cache"))
    assert "states no terms" in notice(export(tiny_wordnet))

    wordnet, tab = tmp_path / "wordnet.xml", tmp_path / "ita.tab"
    wordnet.write_text(tiny_wordnet.read_text().replace('license=""', 'license="CC0 1.0"'))
    tab.write_text("# Prova\tita\thttps://example.org\tCC BY 4.0\n07527352-n\tita:lemma\tgioia\n")
    copy_graph(first := export(wordnet, None, [tab]), tmp_path / "graph")
    assert "A tiny wordnet (version: 1)\n\nlicense: CC0 1.0" in notice(first)
    assert "Prova, ita, https://example.org, CC BY 4.0" in notice(first)
    assert notice(export(tmp_path / "graph")) == notice(first)
