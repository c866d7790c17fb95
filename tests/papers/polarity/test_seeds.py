import pyarrow.compute as pc
import pytest

from lisa_spark.errors import InputError
from lisa_spark.graph.keys import Sense
from lisa_spark.papers.polarity.classes import CLASSES
from lisa_spark.papers.polarity.labels import Label, read_labels
from lisa_spark.papers.polarity.seeds import check_usable, merge


@pytest.fixture(scope="module")
def merged(graph):
    return lambda *pairs: merge([Label(line, *pair) for line, pair in enumerate(pairs, 1)], graph)


@pytest.mark.parametrize(
    ("degrees", "expected"),
    [
        ([-2, -1, 2, 0], "negative"),  # section 4.1's example: 3 against 2 and 1
        ([1, 0], "positive"),
        ([-1, 0], "negative"),
        ([1, -1], "neutral"),
        ([1, -1, 0], "neutral"),
        ([2, -1], "positive"),
        ([2, 0, 0, 0], "neutral"),
    ],
)
def test_senses_merge_into_their_synset(merged, graph, degrees, expected):
    senses = [Sense(word, "n", 1) for word in ("car", "auto", "automobile", "motorcar")]
    seeds = merged(*zip(senses, degrees, strict=False))
    (car,) = graph.read("vertices", ["index"], pc.field("id") == "02958343-n").to_pylist()
    assert seeds.run.rows.tolist() == [car["index"]]
    assert CLASSES[seeds.run.classes[0]] == expected
    assert seeds.summary()["synsets"] == 1


def test_unused_rows_are_reported_with_their_lines(merged):
    seeds = merged(("abattoir", -1), ("happy.a.99", 1), ("happy", 1), ("sad.a.01", None), ("", 1))
    assert seeds.summary()["classes"] == {"negative": 1, "neutral": 0, "positive": 0}
    assert seeds.problems() == [
        "line 2: 'happy.a.99' is not in the graph",
        "line 3: 'happy' could be any of 4 synsets; give its part of speech and sense number",
        "line 4: 'sad.a.01' has no label",
        "line 5: '' is not in the graph",
    ]


@pytest.mark.parametrize(
    ("pairs", "folds", "message"),
    [
        ([], None, "has no labels"),
        ([("00000001-n", 1)], None, "same wordnet and version"),
        ([("happy.a.01", 1), ("good.a.01", 2)], None, "at least two classes"),
        ([("happy.a.01", 1), ("sad.a.01", -1)], 10, "lower --folds"),
    ],
)
def test_useless_labels_are_refused(merged, pairs, folds, message):
    with pytest.raises(InputError, match=message):
        check_usable(merged(*pairs), "labels.csv", folds, learned=True)


def test_micrownop_as_it_is(shared_data, graph):
    path = shared_data / "report/Micro-WNop-WN3.txt"
    rows = [line.split() for line in path.read_text().splitlines() if line[0] != "#"]
    summary = merge(read_labels(path), graph).summary()
    assert (summary["rows"], summary["unmatched"]) == (len(rows), 0)
    assert summary["synsets"] == len({row[-1] for row in rows})
