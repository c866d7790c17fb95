from collections import Counter

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.errors import InputError
from lisa_spark.graph.assembly import commonest_first, edge_table, vertex_table
from lisa_spark.graph.model import RELATIONS, SYNSETS, Hierarchy, Wordnet, table_of

IDS = ["d", "a", "c", "b"]
BACKWARDS = {"hypernym": "hyponym", "antonym": "antonym", "cause": "caused_by"}
ENDS = st.sampled_from([*IDS, "absent", None])
NO_CATEGORIES = Hierarchy({}, [])


def edges(relations, hierarchy=NO_CATEGORIES, both_ways=False):
    synsets = pa.Table.from_pylist([{"id": name} for name in IDS], SYNSETS)
    wordnet = Wordnet("1", synsets, table_of(relations, RELATIONS), None, None, {}, both_ways)
    return edge_table(wordnet, hierarchy, vertex_table(wordnet, hierarchy))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(ENDS, ENDS, st.sampled_from([*BACKWARDS, "own"])), max_size=25))
def test_each_edge_is_there_once_in_both_directions_with_its_fanout(relations):
    whole = {edge for edge in relations if edge[0] in IDS and edge[1] in IDS}
    expected = whole | {(dst, src, BACKWARDS[name]) for src, dst, name in whole if name != "own"}
    fanouts = Counter((src, name) for src, _, name in expected)
    found, dangling = edges(relations)
    rows = [tuple(row.values()) for row in found.to_pylist()]
    assert sorted(rows) == sorted(
        (src, dst, name, IDS.index(src), IDS.index(dst), fanouts[src, name])
        for src, dst, name in expected
    )
    assert commonest_first(found) == Counter(name for *_, name in expected)
    assert dangling == Counter(edge[2] for edge in relations if edge not in whole)


def test_a_database_gains_only_the_inverses_that_it_cannot_store():
    found, _ = edges([("a", "b", "hypernym"), ("a", "b", "cause")], both_ways=True)
    assert commonest_first(found) == {"hypernym": 1, "cause": 1, "caused_by": 1}


def test_categories_follow_the_synsets():
    table, _ = edges([], Hierarchy({"top": None, "joy": "top"}, [("joy", "a")]))
    assert [tuple(row.values())[:5] for row in table.to_pylist()] == [
        ("affect:top", "affect:joy", "affect_child", 4, 5),
        ("affect:joy", "a", "affect", 5, 1),
        ("affect:joy", "affect:top", "affect_parent", 5, 4),
    ]


def test_too_many_kinds_of_relation_are_refused():
    with pytest.raises(InputError, match="more than 1,000 kinds of relation"):
        edges([("a", "b", f"r{number}") for number in range(1001)])
