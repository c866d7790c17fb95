"""The kinds of fault that users report against other word-list scorers."""

import csv
from pathlib import Path

import pytest

from lisa_spark.scores import ALL_EMOTIONS, EMOTIONS


def top_emotion(row):
    return max(EMOTIONS, key=row.get)


def cases(*texts):
    return pytest.mark.parametrize("text", texts)


@cases(
    "The staff were not friendly",
    "I was never happy there",
    "No one enjoyed the party",
    "It is neither pleasant nor useful",
    "We hardly laughed",
    "a life without joy",
    "I don't think that this is a very good idea",
    "She failed to impress",
    "far from delighted",
    "not-so-cheerful",
    "I do not like it",
    "I don't think they are happy",
    "There is nothing I admire about it",
    "not a film I would recommend",
    "It is not that good",
    "Nobody thinks it is wonderful",
    "She was not, in fact, happy",
    "The wedding was not a joyful event",
    "I doubt it will be good",
    "Few people enjoyed it",
    "I used to love this app",
    "There's little joy",
)
def test_negated_praise_is_blame_and_credits_no_joy(score, text):
    assert score(text)["valence"] < 0
    assert score(text)["joy"] < 0.1


@cases("not bad", "No complaints whatsoever", "I am not afraid", "Nothing to worry about")
def test_negated_blame_is_mild_praise(score, text):
    row = score(text)
    assert 0 < row["valence"] < score("good")["valence"]
    assert row["positive"] > row["negative"]
    assert max(row["fear"], row["anger"], row["sadness"]) < 0.1


@cases(
    "No letter came. Miserable week",
    "No letter came, miserable week",
    "No letter came\nMiserable week",
    "No letter came - miserable week",
    "No letter came...miserable week",
    "It did not come and I am heartbroken",
    "He did not call because he was depressed",
    "not here 😢",
    "No letter came<br />Miserable week",
    "No letter came</p><p>Miserable week",
    "She never called so I cried",
    "I can't sleep I'm so sad",
    "I didn't notice how sad it was",
    "I did not see the old house near the station road looking so sad",
)
def test_negation_stops_at_its_scope(score, text):
    assert score(text)["valence"] < 0
    assert top_emotion(score(text)) == "sadness"


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("The room was not clean, comfortable or safe", "clean comfortable safe"),
        ("It is not funny, clever, charming, or original", "funny clever charming original"),
        ("a day without pain, fear, grief or anger", "pain fear grief anger"),
        ("He was rude, not polite, friendly or helpful", "polite friendly helpful"),
        ("No mess, great for dogs or children", "mess"),
        ("Not bad, tasty and cheap", "bad"),
        ("Not bad. Tasty or cheap", "bad"),
        ("or, not", ""),
    ],
)
def test_negation_covers_a_list_that_ends_in_or(lexicon, text, negated):
    terms = lexicon.score_texts([text], terms=True)["terms"][0].as_py() or []
    assert [term["term"] for term in terms if term["negated"]] == negated.split()


def test_a_wrapped_line_keeps_the_scope(score):
    assert score("It was not\ngood") == score("It was not good")


def test_rules_stay_within_their_text(lexicon):
    texts = ["not", "good", "very", "good", "but", "good", "out", "of", "good", "!"]
    valences = lexicon.score_texts(texts)["valence"].to_pylist()
    assert valences[1] == valences[3] == valences[5] == valences[8] > 0
    assert valences[7] is None


@cases(
    "not only good",
    "No doubt a fine film",
    "I can't wait",
    "We couldn't be happier",
    "It never fails to amuse",
    "I can't stop smiling",
    "nothing but praise",
    "can't recommend it enough",
    "I couldn't love it more",
    "Isn't it lovely?",
    "I have never seen a more beautiful place",
    "a few good friends",
    "Not surprisingly we loved it",
    "It is not uncommon to be delighted here",
)
def test_some_negators_do_not_negate(score, text):
    assert score(text)["valence"] > 0.2


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("It wasn't tasty", "It was not tasty"),
        ("It wasn’t tasty", "It was not tasty"),
        ("It wasnʼt tasty", "It was not tasty"),
        ("It wasn´t tasty", "It was not tasty"),
        ("It wasn&#39;t tasty", "It was not tasty"),
        ("It wasnt tasty", "It was not tasty"),
        ("They won't enjoy it", "They will not enjoy it"),
        ("I cannot admire that", "I can not admire that"),
        ("I shouldn't've laughed", "I should not have laughed"),
        ("the winner's joy", "the winner joy"),
        ("#delighted", "delighted"),
        ("#NotHappy", "not happy"),
        ("#nothappy", "not happy"),
        ("“(*terrified*)”", "terrified"),
        ("'terrified'", "terrified"),
        ("_terrified_", "terrified"),
        ("ｈａｐｐｙ", "happy"),
        ("hap\u00adpy\u200b", "happy"),
        ("nai\u0308ve", "naive"),
        ("sad/angry,afraid", "sad angry, afraid"),
        ("sad\u00a0day", "sad day"),
        ("sad @happy_joy https://example.org/a-happy-day", "sad"),
        ("sad<br />", "sad"),
        ("luv it :-)))", "love it :)"),
        ("nice❤️👍🏽", "nice ❤ 👍"),
        ("&lt;333", "<3"),
    ],
)
def test_spellings_score_as_the_plain_form(score, written, plain):
    assert score(written)["matched"] > 0
    assert score(written) | {"terms": 0} == score(plain) | {"terms": 0}


@pytest.mark.parametrize("joint", [" but", ", but", ", yet", ". However,"])
def test_what_follows_a_contrast_decides(score, joint):
    assert score(f"The view was wonderful{joint} the bed was awful")["valence"] < 0
    assert score(f"The bed was awful{joint} the view was wonderful")["valence"] > 0


def test_a_plain_complaint_outweighs_high_praise_before_it(score):
    assert score("The show was fantastic but the seats were cramped")["valence"] < 0


def test_a_concession_counts_for_less(score):
    assert score("Although the view was wonderful, the bed was awful")["valence"] < 0
    assert score("The view was wonderful despite the awful bed")["valence"] > 0
    assert score("Despite the wonderful view it was bad")["valence"] < 0


@pytest.mark.parametrize(
    ("text", "sign"),
    [("War ends", 1), ("They fixed the problem", 1), ("The pain is gone", 1), ("Hope fades", -1)],
)
def test_what_has_ended_is_negated(score, text, sign):
    assert score(text)["valence"] * sign > 0


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("I am so glad it ended", 1),
        ("beautiful falls", 1),
        ("They never fixed the problem", -1),
        ("They did not solve the problem", -1),
        ("My friend fixed it", 1),
        ("#nofilter beautiful sunset", 1),
    ],
)
def test_what_has_not_ended_stays(score, text, sign):
    assert score(text)["valence"] * sign > 0


@cases("a great loss", "perfectly useless", "too sweet", "I got laid off", "Dear team, it crashes")
def test_praise_that_is_not_meant_as_such(score, text):
    assert score(text)["valence"] < 0


@pytest.mark.parametrize(
    ("word", "emotion"),
    [("furious", "anger"), ("sad", "sadness"), ("afraid", "fear"), ("happy", "joy")],
)
def test_degrees_are_in_order(score, word, emotion):
    degrees = ["a little", "pretty", "", "very", "incredibly", "really incredibly"]
    levels = [score(f"{degree} {word}")[emotion] for degree in degrees]
    assert levels == sorted(set(levels))


def test_a_degree_word_may_follow_its_term(score):
    assert score("I enjoyed it immensely")["joy"] > score("I enjoyed it")["joy"]


def test_a_degree_word_may_be_a_term(score):
    assert score("terribly good")["valence"] > score("good")["valence"]
    assert score("a pretty garden")["valence"] > 0.3
    assert score("It went terribly")["valence"] < 0


@cases("GOOD", "good!", "goooood", "GOOD!!!!!!!!")
def test_stress_strengthens(score, text):
    assert score(text)["words"] == ["good"]
    assert score("good")["valence"] < score(text)["valence"] <= 1


@pytest.mark.parametrize(
    ("text", "emotion"),
    [
        ("bus😭😭😭", "sadness"),
        ("😡", "anger"),
        ("🥰", "love"),
        ("🤮", "disgust"),
        ("😱", "fear"),
        ("bus:D", "joy"),
        (":'(", "sadness"),
        ("hahahahaha", "joy"),
        ("omg", "surprise"),
    ],
)
def test_emoji_emoticons_and_interjections(score, text, emotion):
    assert top_emotion(score(text)) == emotion


@pytest.mark.parametrize(
    ("text", "phrase", "sign"),
    [
        ("I am so fed-up", "fed up", -1),
        ("Simply over the moon", "over the moon", 1),
        ("He had two heart attacks", "heart attack", -1),
        ("They gave up", "give up", -1),
        ("It freaked me out", "freak me out", -1),
    ],
)
def test_a_phrase_is_one_term(score, text, phrase, sign):
    row = score(text)
    assert [word for word in row["words"] if word != "two"] == [phrase]
    assert row["valence"] * sign > 0


def test_punctuation_parts_a_phrase(score):
    assert score("heart. Attack")["words"] == ["heart", "attack"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("mourned", "mourn"),
        ("wept", "weep"),
        ("happiest", "happy"),
        ("kisses", "kiss"),
        ("hoping", "hope"),
        ("hopping", "hop"),
        ("tragedies", "tragedy"),
        ("won", "win"),
    ],
)
def test_inflections_reach_their_base(score, text, word):
    assert score(text)["words"] == [word]


def test_an_unlisted_derivation_reaches_its_stem(score):
    assert score("uncharming")["valence"] < 0 < score("heartwarmingly")["valence"]


@cases("He has it in his", "As IT does to US", "it has been", "It would be as it is", "u r")
def test_function_words_match_nothing(score, text):
    assert score(text)["matched"] == 0


@cases(
    "Move the chair to the window",
    "The meeting is on Tuesday at 10:30 in room 4",
    "a blue shirt",
    "It looks like a kind of cupboard",
    "Well, turn right",
    "The pen is not in the drawer",
    "He ate lunch at his desk",
    "The gross weight is ten tons",
)
def test_plain_statements_are_neutral(score, text):
    row = score(text)
    assert abs(row["valence"]) < 0.1
    assert all(row.get(emotion, 0) < 0.1 for emotion in ALL_EMOTIONS)
    assert (row["sentiment"], row["top_emotion"]) == ("neutral", None)


def test_context_can_bring_out_a_rarer_sense(score):
    assert top_emotion(score("I am feeling blue")) == "sadness"
    assert score("I like it")["valence"] > 0.3


@cases("awful lovely", "good", "The tea was not very nice, but I loved the cake!")
def test_scores_do_not_drift_with_length(lexicon, text):
    once, often = lexicon.score_texts([text, f"{text} " * 200]).to_pylist()
    assert often.pop("matched") == 200 * once.pop("matched")
    assert often == pytest.approx(once)


def misread(lexicon, path):
    """The rows of a table of cases whose scores are not as it expects."""
    with path.open(encoding="utf-8") as file:
        lines = (line for line in file if not line.startswith("#"))
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    scores = lexicon.score_texts([row["text"] for row in rows]).to_pylist()

    def is_right(expected, row):
        valence = row["valence"] or 0
        signs = {"+": valence >= 0.1, "-": valence <= -0.1, "0": abs(valence) <= 0.2}
        return signs.get(expected, str(row["top_emotion"]) == expected)

    return [
        r["text"] for r, row in zip(rows, scores, strict=True) if not is_right(r["expect"], row)
    ]


def test_each_kind_of_fault_stays_mended(lexicon):
    assert misread(lexicon, Path(__file__).with_name("cases.tsv")) == []


def test_a_first_name_hardly_moves_a_sentence(lexicon):
    names = "Tia Jasmine Joy Hope Grace Rose Faith Victor Rob Sue Dick Angel Ernest Misty Destiny"
    for frame in ("{} feels angry", "I made {} happy", "We saw {} at the market", "{} is a nurse"):
        rows = lexicon.score_texts([frame.format(name) for name in names.split()]).to_pylist()
        valences = [row["valence"] for row in rows]
        assert max(valences) - min(valences) <= 0.03, frame


def test_one_but_does_not_turn_a_long_text(score):
    happy = "The garden was lovely. We laughed all day. Dinner was delicious. " * 3
    with_but, with_and = (
        score(f"{happy}It rained {word} it was awful.") for word in ("but", "and")
    )
    assert with_but["valence"] == pytest.approx(with_and["valence"], abs=0.05)
    assert with_but["valence"] > 0.3
