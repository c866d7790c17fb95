import json

import pyarrow.parquet as pq
import pytest

from lisa_spark.errors import InputError
from lisa_spark.graph.export import export
from lisa_spark.papers.polarity import job, scores
from lisa_spark.papers.polarity.classes import CLASSES
from lisa_spark.papers.polarity.scores import lexicon_for, lexicon_scores


@pytest.fixture
def polarity(lisa, world, tmp_path):
    rows = [f"w{at}.n.01,{CLASSES[at % 3]}\n" for at in range(150)]
    labels = tmp_path / "labels.csv"
    labels.write_text("".join(["synset,label\n", *rows, "nothing.n.01,neutral\n"]))
    return lambda *more: lisa(
        "polarity", "--graph", world.graph.location, "--labels", labels, *more
    )


def test_out_is_partitioned_parquet(polarity, spark, tmp_path):
    result = polarity("--out", tmp_path / "out")
    assert result.exit_code == 0, result.output
    assert "line 152: 'nothing.n.01' is not in the graph" in result.stderr
    assert (tmp_path / "out/pos=n").is_dir()
    rows = pq.read_table(tmp_path / "out").to_pylist()
    assert [row.asDict() for row in spark.read.parquet(str(tmp_path / "out")).collect()] == rows
    assert rows[2] == {
        "synset": "00000002-n",
        "name": "w2.n.01",
        "label": "positive",
        "confidence": 1,
        "seed": True,
        "pos": "n",
    }
    assert (len(rows), sum(row["seed"] for row in rows)) == (300, 150)
    assert sum(row["label"] == CLASSES[at % 3] for at, row in enumerate(rows)) > 290


def test_folds_compare_all_four_methods(polarity):
    result = json.loads(polarity("--folds", 3, "--json").stdout)
    macro_f = {name: figures["macro_f"] for name, figures in result["methods"].items()}
    assert list(macro_f) == ["base", "cpp-naive", "cpp-sorted", "cpp-plus"]
    # No rule applies, so base says neutral: F = 1/2 for that class and 0 for the others.
    assert macro_f.pop("base") == pytest.approx(1 / 6, abs=0.01)
    assert min(macro_f.values()) > 0.9
    assert (len(result["t_tests"]), result["labels"]["unmatched"]) == (6, 1)


def test_table_2(polarity):
    printed = polarity("--folds", 5, "--method", "cpp-naive", "--method", "base").stdout
    rows = {line.split()[0]: line.split()[1:] for line in printed.splitlines() if line}
    assert rows["Measure"] == ["base", "cpp-naive"]
    assert (rows["P-NEU"][0], rows["R-NEU"][0], rows["F-NEU"][0]) == ("33.33", "100.00", "50.00")
    assert rows["F-POS"][1].endswith("*")


def test_only_an_earlier_output_is_replaced(polarity, tmp_path, monkeypatch):
    out = tmp_path / "out"
    assert polarity("--method", "base", "--out", out).exit_code == 0
    assert "No label reached 150" in polarity("--method", "base", "--out", out).stdout
    before = pq.read_table(out)
    assert before.to_pylist()[-1]["confidence"] == 0

    def fail(*_):
        raise OSError("The disk is full")

    monkeypatch.setattr(job, "write_labels", fail)
    assert "disk is full" in polarity("--method", "base", "--out", out).stderr
    assert pq.read_table(out) == before
    assert "is not a polarity output" in polarity("--out", tmp_path).stderr
    assert (tmp_path / "labels.csv").exists()


@pytest.mark.parametrize(
    "options",
    [
        ("--method", "base", "--method", "cpp-plus"),
        ("--lexicon", "somewhere", "--no-lexicon"),
        ("--folds", 1),
    ],
)
def test_options_that_do_not_go_together(polarity, options):
    assert polarity(*options).exit_code == 2


@pytest.mark.parametrize("most", [0, 10**6])
def test_a_lexicon_gives_its_scores_to_its_own_wordnet_only(
    lexicon_dir, graph, network_of, world, monkeypatch, most
):
    monkeypatch.setattr(scores, "_SENSES_SENT_BY_THE_DRIVER", most)
    frame = lexicon_scores(str(lexicon_dir), network_of(graph))
    found = dict(frame.where(frame.id.isin("01148283-a", "01361863-a")).collect())
    assert found["01361863-a"][0] < 0 < found["01148283-a"][0]  # sad and happy
    with pytest.raises(InputError, match="another wordnet's"):
        lexicon_scores(str(lexicon_dir), world.network)


def test_the_usual_lexicon_serves_only_its_own_wordnet(graph, lexicon_dir, tiny_wordnet, tmp_path):
    usual = str(lexicon_dir)
    assert lexicon_for(usual, str(tmp_path)) == usual
    assert lexicon_for(graph.location, usual) == usual
    assert lexicon_for(graph.location, str(tmp_path)) is None
    assert lexicon_for(export(tiny_wordnet).location, usual) is None
