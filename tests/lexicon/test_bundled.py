import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import lisa_spark
from lisa_spark import Lexicon
from lisa_spark.build.compaction import DECIMALS, compact_tables
from lisa_spark.errors import LisaWarning, SetupError
from lisa_spark.explanation.explain import Explainer
from lisa_spark.graph.readers import princeton
from lisa_spark.lexicon.store import BUNDLED, LexiconStore

STORED = Path(__file__).parents[1] / "fixtures" / "format-1" / "lexicon"
STALE = "The bundled lexicon differs from a fresh build: run `make bundle`."


@pytest.fixture(autouse=True)
def nothing_named(monkeypatch, tmp_path):
    monkeypatch.delenv("LISA_LEXICON", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def offline(monkeypatch, tmp_path):
    def refuse(*_):
        raise SetupError("Could not download WordNet: there is no network")

    monkeypatch.setenv("LISA_CACHE", str(tmp_path / "empty"))
    monkeypatch.setattr(princeton, "fetch", refuse)


def leaves(column):
    if pa.types.is_list(column.type):
        return [pc.list_value_length(column), *leaves(pc.list_flatten(column))]
    return column.flatten() if pa.types.is_struct(column.type) else [column]


def test_it_is_what_a_fresh_build_gives(lexicon_dir):
    built = LexiconStore.open(lexicon_dir, also=("vertices", "seeds", "stages"))
    bundled = LexiconStore.bundled()
    for name in ("settings", "inputs", "columns", "counts", "inflected"):
        assert getattr(bundled.manifest, name) == getattr(built.manifest, name), STALE
    for name, fresh in compact_tables(built).items():
        kept = pq.read_table(f"{BUNDLED}/{name}")
        assert (kept.column_names, len(kept)) == (fresh.column_names, len(fresh)), STALE
        for column in fresh.column_names:
            for ours, theirs in zip(leaves(kept[column]), leaves(fresh[column]), strict=True):
                if pa.types.is_floating(ours.type):  # a tie may round either way
                    assert np.allclose(ours, theirs, 0, 1.001 * 10**-DECIMALS, True), STALE
                    assert np.isclose(ours, theirs, equal_nan=True).mean() > 0.98, STALE
                else:
                    assert ours.equals(theirs), f"{name}.{column}: {STALE}"


def test_every_score_is_within_its_rounding_of_the_builds(lexicon):
    bundled = Lexicon.open()
    words = lexicon.store.table("words", ["word"])["word"][::7]
    synsets = lexicon.store.table("senses", ["synset"])["synset"][::7]
    for method, keys in (("score_words", words), ("score_synsets", synsets)):
        ours, theirs = (getattr(each, method)(keys) for each in (bundled, lexicon))
        for name in lexicon.columns:
            assert np.allclose(ours[name], theirs[name], 0, 0.006, True), STALE


def test_sense_keys_and_numbers_are_the_graphs(graph):
    ours = LexiconStore.bundled().table("lemmas").sort_by("key")
    theirs = graph.read("lemmas").sort_by("key")
    for name in ours.column_names:
        assert ours[name].to_pylist() == theirs[name].to_pylist()


def test_it_holds_none_of_wordnets_text():
    for file in Path(BUNDLED).rglob("*.parquet"):
        assert not {"gloss", "examples"} & {
            field.name for field in pq.read_schema(file) if not pa.types.is_struct(field.type)
        }


def test_the_package_stays_within_twelve_megabytes():
    files = Path(lisa_spark.__file__).parent.rglob("*")
    assert sum(file.stat().st_size for file in files if file.suffix not in ("", ".pyc")) < 12e6


def test_glosses_and_chains_come_from_the_download(lexicon, lexicon_dir):
    assert Lexicon.open().senses("mugger")[0]["gloss"] == lexicon.senses("mugger")[0]["gloss"]
    [ours], [theirs] = (Explainer(each).explain("mugger")["senses"] for each in (None, lexicon_dir))
    assert ours["chains"] == theirs["chains"] != {}


@pytest.mark.filterwarnings("error")
def test_scoring_asks_for_no_download(offline):
    bundled = pickle.loads(pickle.dumps(Lexicon.open()))
    assert bundled.score_words(["happiest"])["valence"][0].as_py() > 0.7
    assert bundled.score_synsets(["happy%3:00:00::"])["joy"][0].as_py() > 0.7
    assert bundled.score_texts(["not good"], terms=True)["valence"][0].as_py() < 0


def test_it_opens_and_travels_from_the_zip_that_spark_submit_makes(tmp_path):
    checkout = Path(lisa_spark.__file__).parents[1]
    archive = shutil.make_archive(tmp_path / "package", "zip", checkout, "lisa_spark")
    program = """
import sys
sys.path.insert(0, sys.argv[1])
from lisa_spark import Lexicon
from lisa_spark.runtime.udf import pickled_with_code
lexicon = Lexicon.open()
print(".zip" in lexicon.store.location, bool(pickled_with_code(lexicon.scorer(lang="auto"))))"""
    assert subprocess.check_output([sys.executable, "-c", program, archive]) == b"True True\n"


def test_offline_it_shows_what_it_can_and_says_how_to_get_the_rest(offline, lisa):
    with pytest.warns(LisaWarning, match="lisa export"):
        assert Lexicon.open().score_texts(["so sad"], senses="lesk")["valence"][0].as_py() < 0
    for command, shown in (("lookup", "mugger.n.01"), ("explain", "valence by stage")):
        result = lisa(command, "mugger")
        assert shown in result.stdout
        assert result.stderr.count("Run `lisa export` once with a network") == 1


def test_the_variable_comes_first_then_the_built_folder(lisa, monkeypatch, lexicon_dir):
    def knows(word):
        return "not in the lexicon" not in lisa("lookup", word).stdout

    assert knows("abacus")
    Path("out").mkdir()
    Path("out/lexicon").symlink_to(STORED)
    assert not knows("abacus")
    assert Lexicon.open().store.manifest.is_compact  # a program does not depend on its folder
    monkeypatch.setenv("LISA_LEXICON", str(lexicon_dir))
    assert knows("abacus")
    assert Lexicon.open().store.location == str(lexicon_dir)
