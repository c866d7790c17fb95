from collections import Counter
from importlib import resources

import pytest

from lisa_spark.text.classes import WordClass, pattern
from lisa_spark.text.tables import read_tables, rows_of

ENGLISH = resources.files("lisa_spark.text") / "data" / "eng"


def test_entries_stand_for_each_alternative(tmp_path):
    table = tmp_path / "words.tsv"
    table.write_text("# A note\nvalence\tentries\n0.5\t{so |}{fine|dandy}, well _, :}\n", "utf-8")
    assert list(rows_of(table)) == [
        (["0.5"], ["so fine", "so dandy", "fine", "dandy", "well ,", ":}"])
    ]


def test_a_listed_form_wins_over_a_verbs_inflection():
    tables = read_tables("eng", lambda verb: ["boring", "boreth"] if verb == "bore" else [])
    assert tables.verbs["boreth"] == "bore"
    assert tables.labels["boring"] != tables.labels["boreth"]


@pytest.mark.parametrize("grammar", [True, False])
def test_no_form_is_listed_twice(grammar):
    files = [f for f in ENGLISH.iterdir() if (f.name == "grammar.tsv") == grammar]
    rows = (row for file in files if file.name != "literal.tsv" for row in rows_of(file))
    counts = Counter(entry for _, entries in rows for entry in set(entries))
    assert [entry for entry, count in counts.items() if count > 1] == []


def test_a_pattern_names_classes_and_groups():
    classes = bytes([WordClass.NOT, WordClass.VERY, WordClass.BAD_NOUN, WordClass.COMMA])
    assert pattern("NOT DEGREE* ([GOOD BAD])").match(classes).span(1) == (2, 3)
    assert pattern("[^CLAUSE_END]+").match(classes).end() == 3
    with pytest.raises(KeyError, match="NOPE"):
        pattern("NOPE")
