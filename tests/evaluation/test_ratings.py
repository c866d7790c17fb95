import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from lisa_spark.errors import InputError
from lisa_spark.evaluation.layout import Hints
from lisa_spark.evaluation.ratings import read_ratings
from lisa_spark.evaluation.scales import Scale


def read(folder, text, name="ratings.csv", **hints):
    (folder / name).write_text(text, encoding="utf-8", newline="")
    return read_ratings(folder / name, Hints(**hints))


@pytest.mark.parametrize(
    "text",
    [
        "word,valence\nglad,9\ndesk,5\nsad,1.5\n",
        "\ufeffMy norms;\r\n;\r\nMean Valence;WORD\r\n9;glad\r\n5,0;desk\r\n1,5;sad\r\n",
        "word,valence\nglad,9\ndesk,5\nblank,\nsad,1.5\nTotal,15.5\n",
        "A title\nglad\t9\t0.5\ndesk\t5\t0.1\nsad\t1.5\t0.7\n",
        ",Word,V.Mean.Sum,V.SD.Sum\n1,glad,9,1\n2,desk,5,1\n3,sad,1.5,1\n",
        "Prose, first.\nWord\tWdNum\tValMn\nAll subjects\nglad\t1\t9\ndesk\t2\t5\nsad\t3\t1.5\n"
        "Male Subjects\nglad\t1\t8\n",
    ],
)
def test_layouts_of_word_valence(tmp_path, text):
    ratings = read(tmp_path, text)
    assert (ratings.kind, ratings.items) == ("words", ["glad", "desk", "sad"])
    assert ratings.values["valence"].tolist() == [1, 0, -0.875]


def test_total_is_a_word_too(tmp_path):
    assert read(tmp_path, "word,valence\nglad,9\nsad,2\ntotal,6\n").items[-1] == "total"


def test_emotions_share_a_scale_that_valence_need_not(tmp_path):
    ratings = read(tmp_path, "word,valence,happiness,mean_fear\nglad,9,5,1\nsad,1,1,2\n")
    values = {name: each.tolist() for name, each in ratings.values.items()}
    assert values == {"valence": [1, -1], "joy": [1, 0], "fear": [0, 0.25]}


@pytest.mark.parametrize("header", ["word,emotion,score\n", ""])
def test_a_row_for_each_word_and_emotion(tmp_path, header):
    ratings = read(tmp_path, f"{header}glad,joy,0.9\nglad,fear,0\nglad,shame,1\nwolf,Fear,0.8\n")
    assert (ratings.items, list(ratings.values)) == (["glad", "wolf"], ["joy", "fear"])
    assert ratings.values["fear"].tolist() == [0, 0.8]


def test_long_rows_keep_every_rating_and_their_kind(tmp_path):
    ratings = read(tmp_path, "I am so very glad,joy,1\nI am so very glad,joy,0\n")
    assert (ratings.kind, ratings.values["joy"].tolist()) == ("texts", [1, 0])
    assert "valence" in read(tmp_path, "word,emotion,valence\nglad,joy,8\nwoe,sadness,2\n").values


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("word,pos,sense,valence\nblue,a,8,-0.6\n", "blue.a.8"),
        ("offset,pos,valence\n01148283,a,0.9\n", "01148283-a"),
        ("word,valence\nhappy.a.01,0.9\n", "happy.a.01"),
    ],
)
def test_senses_as_seeds_and_labels_name_them(tmp_path, text, key):
    ratings = read(tmp_path, text)
    assert (ratings.kind, ratings.items) == ("synsets", [key])


def test_a_comment_may_end_in_a_number(tmp_path):
    assert read(tmp_path, "# Scott et al., 2019\nglad,8\nsad,1\n").items == ["glad", "sad"]


def test_an_inferred_scale_is_announced_and_a_doubtful_one_is_not_used(tmp_path):
    assert "Scale 1 to 9, inferred" in read(tmp_path, "word,score\na,8.5\nb,2\n").notes[1]
    assert not read(tmp_path, "word,score\na,6\nb,4\n").scaled
    given = read(tmp_path, "word,score\na,6\nb,4\n", scale=Scale(1, 9))
    assert given.values["valence"].tolist() == [0.25, -0.25]


def test_columns_can_be_named_or_numbered(tmp_path):
    ratings = read(
        tmp_path, "Wort;x;Angst\nWolf;1;0,9\nLamm;2;0\n", item="wort", ratings={"fear": "3"}
    )
    assert (ratings.items, ratings.values["fear"].tolist()) == (["Wolf", "Lamm"], [0.9, 0])


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("1\t-3.5\tWhat a bad day\n2\t3.5\tWhat a fine day\n", "texts"),
        ("happy%3:00:00::,1\na01361863,-1\n", "synsets"),
        ("01148283-a,1\nsad.a.01,-1\n", "synsets"),
        ("sentence,rating\nYes,1\nNo,-1\n", "texts"),
    ],
)
def test_the_kind_of_item(tmp_path, text, kind):
    assert read(tmp_path, text).kind == kind


def test_sense_cues_are_stripped_or_left_out(tmp_path):
    ratings = read(tmp_path, "word,valence\narms (weapons),1\nhug,9\n")
    assert ratings.queries == ["arms", "hug"]
    assert ratings.without_sense_cues().values["valence"].tolist() == [1]


def test_polarity_labels(tmp_path):
    ratings = read(tmp_path, "text,label\nfine,Positive\nso,neutral\nbad,negative\n")
    assert ratings.values["valence"].tolist() == [1, 0, -1]


def test_numbered_labels_are_named_by_the_file_beside(tmp_path):
    (tmp_path / "go-labels.txt").write_text("anger\npride\njoy\n")
    ratings = read(tmp_path, "I am so cross\t0,1\tx\nI am so glad\t2\ty\n", "go-dev.tsv")
    assert {name: each.tolist() for name, each in ratings.values.items()} == {
        "joy": [0, 1],
        "anger": [1, 0],
    }


@pytest.mark.parametrize(
    ("text", "hints", "message"),
    [
        ("Wort,Wert\nfroh,9\n", {}, r"\['Wort', 'Wert'\].*--item-column"),
        ("word,length\nglad,9\n", {}, "holds the ratings.*--column"),
        ("word,valence\nglad,9\n", {"ratings": {"valence": "v2"}}, "no column 'v2'"),
        ("word,valence\n", {}, "no row"),
        ("description,review,rating\na,b,5\n", {}, "'description' or 'review'.*--item-column"),
        ("text,score,label\na,12,1\n", {}, "'score' or 'label'.*--column"),
        ("text,valence\n# blessed,8\nso sad,1\n", {}, "line 2 could be a comment"),
        ("word,valence\nglad,9\nsad,high\n", {}, "line 3: 'high' is not a number"),
        ("word,valence\nglad,9\nsad,99\n", {"scale": Scale(1, 9)}, "line 3: 99 is outside"),
        ("text,label\na,positive\nb,mixed\n", {}, "line 3: 'mixed' is not positive"),
    ],
)
def test_faults_are_named(tmp_path, text, hints, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, **hints)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.integers(100, 900), min_size=1, max_size=8), st.sampled_from(["\t.", ";,", ",."])
)
def test_any_ratings_survive_any_dialect(tmp_path_factory, hundredths, dialect):
    delimiter, mark = dialect
    rows = [f"w{at}{delimiter}{n // 100}{mark}{n % 100:02}" for at, n in enumerate(hundredths)]
    text = "\r\n".join([f"Word{delimiter}Valence", *rows])
    ratings = read(tmp_path_factory.mktemp("ratings"), text, scale=Scale(1, 9))
    assert ratings.values["valence"] == approx((np.array(hundredths) - 500) / 400)


@pytest.mark.parametrize(
    ("name", "kind", "count", "first"),
    [
        ("report/ANEW.TXT", "words", 1034, "valence"),
        ("report/stevenson2007.txt", "words", 1034, "joy"),
        ("report/Micro-WNop-WN3.txt", "synsets", 1055, "valence"),
        ("tune/glasgow.tsv", "words", 4437, "valence"),
        ("tune/emobank.csv", "texts", 9062, "valence"),
        ("tune/vader-tweets.tsv", "texts", 4200, "valence"),
        ("tune/vader-movies.tsv", "texts", 10605, "valence"),
        ("tune/goemotions-dev.tsv", "texts", 5426, "joy"),
    ],
)
def test_published_tables_need_no_options(shared_data, name, kind, count, first):
    ratings = read_ratings(shared_data / name)
    assert (ratings.kind, len(ratings.items), next(iter(ratings.values))) == (kind, count, first)
    assert ratings.scaled


def test_stevensons_words_are_anews(shared_data):
    words = read_ratings(shared_data / "report/stevenson2007.txt").items
    assert sorted(words) == sorted(read_ratings(shared_data / "report/ANEW.TXT").items)


@pytest.mark.parametrize(
    "text",
    [
        "word,valence,arousal,dominance\nglad,9,7,6\nsad,1,3,4\n",
        "Word,V.Mean.Sum,A.Mean.Sum,A.SD.Sum,D.Mean.Sum\nglad,9,7,1,6\nsad,1,3,1,4\n",
        "Word\tWdNum\tValMn\tAroMn\tDomMn\nglad\t1\t9\t7\t6\nsad\t2\t1\t3\t4\n",
        "Words,AROU,VAL,DOM\nglad,7,9,6\nsad,3,1,4\n",
        "Word\tValence\tArousal\tDominance\nglad\t1\t0.75\t0.625\nsad\t0\t0.25\t0.375\n",
        "term,valence,arousal,dominance\nglad,1,0.5,0.25\nsad,-1,-0.5,-0.25\n",
    ],
)
def test_layouts_of_arousal_and_dominance(tmp_path, text):
    values = {name: each.tolist() for name, each in read(tmp_path, text).values.items()}
    assert values == {"valence": [1, -1], "arousal": [0.5, -0.5], "dominance": [0.25, -0.25]}


def test_arousal_on_another_scale_leaves_valence_alone(tmp_path):
    known = read(tmp_path, "word,valence,arousal\nglad,4,9\nsad,-4,1\n", scale=Scale(-4, 4))
    assert known.values["arousal"].tolist() == [1, -1]
    unknown = read(tmp_path, "word,valence,arousal\nglad,4,6\nsad,-4,5\n")
    assert (list(unknown.values), unknown.scaled) == (["valence"], True)
    assert "Left out arousal" in " ".join(unknown.notes)


def test_a_column_called_a_is_arousal_only_beside_valence(tmp_path):
    assert list(read(tmp_path, "word,score,A\nglad,9,1\nsad,1,2\n").values) == ["valence"]


def test_trust_and_anticipation_in_long_form(tmp_path):
    text = "word\temotion\tscore\nloyal\ttrust\t0.9\nsoon\tanticipation\t0.1\n"
    values = read(tmp_path, text).values
    assert (values["trust"][0], values["anticipation"][1]) == (0.9, 0.1)
