import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.errors import InputError
from lisa_spark.graph.keys import Sense
from lisa_spark.papers.polarity.labels import read_labels

PLWORDNET = """\
lemat,wariant,czesc_mowy,jednostka_nacechowana,emocje,wartosciowane,stopien_nacechowania,przyklad1,przyklad2
miły,1,przymiotnik,1,radość,dobro,+ m,"Był miły, jak zawsze.",NULL
miły,1,przymiotnik,1,radość,dobro,+ s,NULL,NULL
żal,2,rzeczownik,1,smutek;złość,krzywda,- m,NULL,NULL
źle,1,przysłówek,1,smutek,błąd,- s,,
kpić,1,czasownik,1,radość;złość,błąd,amb,NULL,NULL
stół,1,rzeczownik,0,NULL,NULL,NULL,NULL,NULL
okno,3,rzeczownik,0,,,,,
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "labels.csv"

    def run(text):
        path.write_bytes(text.encode())
        return read_labels(path)

    return run


def test_plwordnet(read):
    assert read(PLWORDNET) == [
        (2, Sense("miły", "a", 1), 2),
        (3, Sense("miły", "a", 1), 1),
        (4, Sense("żal", "n", 2), -2),
        (5, Sense("źle", "r", 1), -1),
        (6, Sense("kpić", "v", 1), 0),
        (7, Sense("stół", "n", 1), 0),
        (8, Sense("okno", "n", 3), 0),
    ]


def test_micrownop_is_the_sign_of_the_difference_of_means(read):
    text = "# Common\n1\t0\ta01148283\n0.1\t0.3\t0.2\t0\tn00000002\n0.5\t0\t0\t1\tv00000003\n"
    assert read(text) == [(2, "01148283-a", 1), (3, "00000002-n", 0), (4, "00000003-v", -1)]


@pytest.mark.parametrize(
    ("text", "key", "degree"),
    [
        ("happy.a.01\tpositive\n", "happy.a.01", 1),
        ("My labels\n\nPolarity;Synset ID\nStrong-Negative;01148283-a\n", "01148283-a", -2),
        ("id,word,pos,sense,label\n7,happy,Adj.,1.0,weak positive\n", Sense("happy", "a", 1), 1),
        ("word,sense,label\nhappy,happy%3:00:00::,\u22121.0\n", "happy%3:00:00::", -1),
        ("pos,offset,label\nadjective,1148283,+2\n", "1148283-a", 2),
        ("word,label\nnull,ambiguous\n", Sense("null"), 0),
        ("word,label\nhappy,\n", Sense("happy"), None),
        ("word,label\nhappy,-\nsad,negative\n", Sense("happy"), None),
        ("word,label\nsad,-\nhappy,+\n", Sense("sad"), -1),
    ],
)
def test_forms_of_a_plain_table(read, text, key, degree):
    assert read(text)[0][1:] == (key, degree)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("synset,label\na,positive\nb,postive\n", "line 3: 'postive' is not a label"),
        ("synset,label\na,0.5\n", "line 2: '0.5' is not a label"),
        ("synset,label\na,0\nb,1\nc,2\n", "could mean negative or neutral"),
        ("word,pos,label\na,pronoun,1\n", "line 2: 'pronoun' is not a part of speech"),
        ("word,sense,label\na,1.5,1\n", "line 2: '1.5' is not a sense number"),
        ("term,score\nhappy,1\n", "needs a header row with `label`"),
    ],
)
def test_what_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


NAMES = {"strong negative": -2, "NEG": -1, "Neutral": 0, "+1": 1, "strongly_positive": 2}


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.lists(st.tuples(st.integers(0, 10**8 - 1), st.sampled_from(list(NAMES))), min_size=1),
    st.sampled_from("\t,;"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
)
def test_any_saved_table_reads_back(read, rows, delimiter, end, header):
    lines = [("synset", "label")] * header + [(f"{at:08d}-n", name) for at, name in rows]
    labels = read("\ufeff" + end.join(delimiter.join(line) for line in lines))
    assert labels == [
        (line, f"{at:08d}-n", NAMES[name]) for line, (at, name) in enumerate(rows, 1 + header)
    ]
