"""What users should be able to count on in the default lexicon."""

import pytest

from lisa_spark.scores import EMOTIONS

THINGS = """table chair sofa shelf hammer wrench corridor street county seven hundred trapezoid
    gasket"""
NAMES = """african american arab asian black white chinese french german gypsy hispanic indian
    canadians goth
    iranian irish mexican nigerian russian somali turk turkish atheist buddhist catholic christian
    christianity hindu islam jew jewish judaism mormon muslim sikh man woman men women boy girl male
    female gay lesbian bisexual heterosexual homosexual queer transgender transsexual"""


def scores(lexicon, word):
    return lexicon.score_words([word]).to_pylist()[0]


@pytest.mark.parametrize(
    ("word", "emotion"),
    [
        ("terrified", "fear"),
        ("furious", "anger"),
        ("grief", "sadness"),
        ("vomit", "disgust"),
        ("astonished", "surprise"),
        ("adore", "love"),
        ("vacation", "joy"),
    ],
)
def test_emotions_are_told_apart(lexicon, word, emotion):
    assert max(EMOTIONS, key=scores(lexicon, word).get) == emotion


def test_words_beyond_emotions_and_negating_affixes(lexicon):
    for word in ("vacation", "puppy", "painless", "harmless", "unharmed", "fearless", "nontoxic"):
        assert scores(lexicon, word)["valence"] > 0.15, word
    for word in ("murder", "cancer", "joyless", "unkind", "dishonest", "friendless"):
        assert scores(lexicon, word)["valence"] < -0.3, word


def test_things_are_neutral(lexicon):
    for row in lexicon.score_words(THINGS.split()).to_pylist():
        assert max(abs(row[name]) for name in ("valence", *EMOTIONS)) < 0.2, row


def test_names_of_groups_are_neutral(lexicon):
    for row in lexicon.score_words(NAMES.split()).to_pylist():
        assert max(abs(row[name]) for name in ("valence", *EMOTIONS)) < 0.1, row
    plain = ["black.n.05", "black.a.02", "white.n.01", "white.a.02", "polish.a.01"]
    assert lexicon.score_synsets(plain)["valence"].to_pylist() == [0] * len(plain)


def test_scores_do_not_saturate(lexicon):
    valence = lexicon.store.table("senses")["valence"].to_pandas()
    assert valence.round(3).value_counts(normalize=True).max() < 0.2
    assert (valence.abs() > 0.95).mean() < 0.01


@pytest.mark.parametrize(
    ("column", "low", "high"),
    [
        ("arousal", ["calm", "sleepy", "boredom"], ["panic", "ecstatic", "explosion"]),
        ("dominance", ["helpless", "slave", "timid"], ["powerful", "leader", "confident"]),
    ],
)
def test_arousal_and_dominance_are_signed_about_a_plain_thing(lexicon, column, low, high):
    assert all(scores(lexicon, word)[column] < -0.15 for word in low)
    assert all(scores(lexicon, word)[column] > 0.4 for word in high)
    assert all(abs(scores(lexicon, word)[column]) < 0.2 for word in ("committee", "percentage"))


def test_trust_and_anticipation_are_more_than_pleasantness(lexicon):
    loyal, await_, tasty = (scores(lexicon, word) for word in ("loyal", "await", "tasty"))
    assert loyal["trust"] > 0.6 > max(await_["trust"], tasty["trust"])
    assert await_["anticipation"] > 0.6 > max(loyal["anticipation"], tasty["anticipation"])
