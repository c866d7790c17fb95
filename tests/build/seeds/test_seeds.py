import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.build.seeds.grades import bundled, read_user_seeds
from lisa_spark.build.seeds.linking import link_user_seeds
from lisa_spark.build.seeds.vectors import bundled_seeds, synsets_of
from lisa_spark.errors import InputError

HAPPY, BULLSHIT, COP, BULL = "01148283-a", "06611376-n", "09879144-n", "02403325-n"


def read(tmp_path, text):
    path = tmp_path / "seeds.csv"
    path.write_bytes(text.encode())
    return read_user_seeds(path)


def link(tmp_path, graph, text):
    return link_user_seeds(read(tmp_path, text), graph, "seeds.csv")


def test_every_bundled_seed_is_one_synset_of_wordnet(graph):
    seeds, unlinked = bundled_seeds(graph)
    assert unlinked == 0
    tables = ("seeds.tsv", "modern_seeds.tsv", "neutral_names.tsv")
    assert len(seeds) == sum(len(bundled(name)) for name in tables)
    assert all(0 <= value <= 1 for seed in seeds.values() for value in seed.vector.values())
    assert None not in synsets_of(graph, bundled("main_senses.tsv")["sense"])


@pytest.mark.parametrize("name", ["happy.a.01", "Happy.a.01", HAPPY, "happy%3:00:00::"])
def test_a_sense_by_any_of_its_names(tmp_path, graph, name):
    linked = link(tmp_path, graph, f"sense,valence,fear\n{name},-0.5,0.25\n")
    assert linked.grades == {HAPPY: (-0.5, *[None] * 4, 0.25, *[None] * 6)}


def test_a_word_leaves_other_words_synsets_alone(tmp_path, graph):
    grades = link(tmp_path, graph, "Word;POS;Valence\r\nBull;noun;0,8\r\n").grades
    assert grades[BULL][0] == 0.8
    assert not {BULLSHIT, COP} & set(grades)
    assert all(synset.endswith("n") for synset in grades)


@pytest.mark.parametrize(
    "text",
    [
        "word,pos,sense,valence\nbear,n,2,-0.8",
        "word,pos,offset,valence,year,note\nbear,n,09845191,-0.8,2008,x",
        "number,word,valence\n7,bear.n.2,-0.8",
    ],
)
def test_a_sense_by_its_number(tmp_path, graph, text):
    assert list(link(tmp_path, graph, text).names.values()) == [["bear.n.02"]]


def test_the_narrower_row_wins(tmp_path, graph):
    linked = link(tmp_path, graph, "word,pos,valence\nbull,,-1\nbull,n,1\nbear-market,,-1\n")
    assert {(synset[-1], row[0]) for synset, row in linked.grades.items()} >= {("v", -1), ("n", 1)}
    assert linked.grades[BULL][0] == 1
    assert linked.names["bear-market"] == ["bear_market.n.01"]


def test_seeds_may_be_at_a_uri(tmp_path):
    seeds = read(tmp_path, "word,valence,happiness\nbull,1,0.5\n")
    assert read_user_seeds((tmp_path / "seeds.csv").as_uri()) == seeds
    assert seeds[0].grades[:2] == (1, 0.5)


def test_every_unusable_line_is_reported(tmp_path, graph):
    with pytest.raises(InputError) as caught:
        link(tmp_path, graph, "word,valence\nbull,0.8\n\nbear.n.09,0.5\nbull,0.1\ncalf,3\n")
    assert "line 4: 'bear.n.09' is not in the wordnet" in str(caught.value)
    assert "line 5: 'bull' contradicts line 2" in str(caught.value)
    assert "line 6: valence must be from -1 to 1" in str(caught.value)


def test_new_ignored_and_inflected_words_become_entries_of_their_own(tmp_path, graph):
    rows = "Profit Warning,-0.8\nmiss,ignore\nabandon,-0.5\nabandons,-0.7\nbankruptcies,-0.9\n"
    linked = link(tmp_path, graph, f"term,valence\n{rows}")
    assert linked.own_words == {
        "profit warning": {"valence": -0.8},
        "miss": None,
        "abandons": {"valence": -0.7},
        "bankruptcies": {"valence": -0.9},
    }
    assert linked.names["Profit Warning"] == []
    assert {row[0] for row in linked.grades.values()} == {-0.5, -0.9}  # a base form wins


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word,valence\nbull,7\n", "line 2: valence must be from -1 to 1"),
        ("word,valence,joy\nbull,1,-1\n", "line 2: joy must be from 0 to 1"),
        ("word,valence,arousal\nbull,1,6\n", "line 2: arousal must be from -1 to 1"),
        ("word,valence,trust\nbull,1,-1\n", "line 2: trust must be from 0 to 1"),
        ("word,valence\nbull,\n", "line 2: it has no score"),
        ("word,pos,valence\nbull,x,1\n", "not a part of speech"),
        ("word,valence\n", "no seeds"),
        ("word,score\nbull,1\n", "needs a header row"),
        ("word,valence,feer\nbull,1,0.5\nbear,1,NA\n", "Did you mean 'fear'"),
        ("word,valence,gratitude\nbull,1,0.5\n", "grades in the column 'gratitude'"),
    ],
)
def test_bad_tables(tmp_path, graph, text, cause):
    with pytest.raises(InputError, match=cause):
        link(tmp_path, graph, text)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    rows=st.lists(
        st.tuples(st.from_regex(r"[a-z]{3,8}", fullmatch=True), st.integers(-100, 100)), min_size=1
    ),
    delimiter=st.sampled_from(",;\t"),
    end=st.sampled_from(["\n", "\r\n"]),
)
def test_any_dialect_gives_the_same_seeds(tmp_path_factory, rows, delimiter, end):
    lines = [f"word{delimiter}valence", *(f"{w}{delimiter}{v / 100}" for w, v in rows)]
    text = end.join(lines).replace(".", "," if delimiter == ";" else ".")
    seeds = read(tmp_path_factory.mktemp("seeds"), text)
    assert [(seed.key.word, seed.grades[0]) for seed in seeds] == [(w, v / 100) for w, v in rows]


def test_a_decimal_comma_cannot_seed_zero(tmp_path):
    (tmp_path / "seeds.csv").write_text("word,valence,sector\nbull,0,8\n")
    with pytest.raises(InputError, match="line 2: 0,8 could be one number"):
        read_user_seeds(tmp_path / "seeds.csv")


def test_a_row_of_totals_is_no_seed(tmp_path):
    (tmp_path / "seeds.csv").write_text("word,valence\nbull,0.75\nbear,-0.5\nTotal,0.25\n")
    assert [seed.key.word for seed in read_user_seeds(tmp_path / "seeds.csv")] == ["bull", "bear"]
