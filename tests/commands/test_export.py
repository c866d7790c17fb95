import json
import shutil

import pytest

from lisa_spark.graph.store import Graph


@pytest.fixture
def export(lisa, tiny_wordnet, tmp_path, monkeypatch):
    monkeypatch.setenv("LISA_CACHE", str(tmp_path / "cache"))
    return lambda out, *more: lisa("export", "--wordnet", tiny_wordnet, "--out", out, *more)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_writes_a_graph_and_replaces_its_own(export, tmp_path):
    out, tab = tmp_path / "new" / "graph", tmp_path / "ita.tab"
    tab.write_text("07527352-n\tita:lemma\tgioia\n")
    result = export(out, "--translations", tab)
    assert "Affect hierarchy (built-in)" in result.output
    assert "Translations (ita): 1 lemmas linked by id" in result.output
    assert json.loads(export(out, "--json").output) == Graph(out).info
    assert not (out / "translations").exists()


@pytest.mark.parametrize(
    ("exported", "name", "message"),
    [
        (False, "thesis.tex", "is not a graph"),
        (False, "graph.json", "is not a graph"),
        (True, "manifest.json", "no part of the graph (manifest.json)"),
        (True, "edges/mine.parquet", "(edges/mine.parquet)"),
    ],
)
def test_never_overwrites_anything_else(export, tmp_path, exported, name, message):
    out = tmp_path / "out"
    out.mkdir()
    if exported:
        export(out)
    (out / name).write_text("{}")
    before = contents(out)
    result = export(out)
    assert (result.exit_code, contents(out)) == (1, before)
    assert message in result.output
    assert "is a file" in export(out / name).output
    assert "Cannot write in the folder" in export(out / name / "below").output


def test_a_failed_export_leaves_the_previous_graph(export, tmp_path, monkeypatch):
    export(tmp_path / "out")
    before = contents(tmp_path / "out")
    assert "is not a folder" in export(tmp_path / "out", "--affect", tmp_path / "absent").output

    def full_disk(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr(shutil, "copyfileobj", full_disk)
    assert "No space left" in export(tmp_path / "out").output
    assert contents(tmp_path / "out") == before


def test_a_lexicon_that_a_killed_build_left_aside_is_put_back(export, tmp_path):
    (tmp_path / ".out.previous").mkdir()
    (tmp_path / ".out.previous" / "manifest.json").write_text("{}")
    assert "is not a graph" in export(tmp_path / "out").output
    assert (tmp_path / "out" / "manifest.json").exists()
