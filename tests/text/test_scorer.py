import copy
import math
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from lisa_spark import Lexicon
from lisa_spark.errors import InputError
from lisa_spark.text import means
from lisa_spark.text.reading.batches import MAX_CHARACTERS
from lisa_spark.text.tables import read_tables

LABELS = ["sentiment", "top_emotion", "language"]
TEXTS = ["a wonderful day", None, "not good", "", "zxqv qqpl", "?!"]


def test_no_evidence_is_null(lexicon):
    table = lexicon.score_texts([*TEXTS, math.nan, pd.NA, 7])
    assert table.column_names == [*lexicon.columns[:10], "matched", *lexicon.columns[10:], *LABELS]
    assert table["matched"].to_pylist() == [2, 0, 1, 0, 0, 0, 0, 0, 0]
    for name in lexicon.columns:
        assert table[name].is_valid().to_pylist() == [True, False, True] + [False] * 6
    assert lexicon.score_texts([]).schema == lexicon.score_texts([None]).schema == table.schema


@pytest.mark.parametrize(
    "container",
    [
        tuple,
        iter,
        pd.Series,
        pa.array,
        lambda texts: np.array(texts, object),
        lambda texts: pa.array(texts).dictionary_encode(),
        lambda texts: pa.chunked_array([texts[:1], texts[1:]], pa.large_string()),
    ],
)
def test_any_column_of_strings_will_do(lexicon, container):
    assert lexicon.score_texts(container(TEXTS)) == lexicon.score_texts(TEXTS)


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("happy", "not one string"),
        ([b"happy"], "Decode"),
        ([["happy"]], "one string for each row"),
        (pd.DataFrame({"text": ["happy"]}), "one column"),
        (pa.array([1, 2]), "int64, not text"),
        (["x" * (MAX_CHARACTERS + 1)], "over the limit"),
    ],
)
def test_other_input_is_refused(lexicon, texts, message):
    with pytest.raises(InputError, match=message):
        lexicon.score_texts(texts)


def test_bytes_that_are_not_utf8_do_not_stop_a_batch(lexicon):
    texts = pa.array([b"lovely caf\xe9", None]).view(pa.string())
    assert lexicon.score_texts(texts)["valence"].is_valid().to_pylist() == [True, False]


def test_rows_keep_their_order_across_batches(lexicon):
    texts = ["good " * (number % 7) for number in range(20_000)] + ["bad " * 200_000, "good"]
    expected = [number % 7 for number in range(20_000)] + [200_000, 1]
    assert lexicon.score_texts(texts)["matched"].to_pylist() == expected


def test_single_rows_stay_as_they_were_given(lexicon):
    texts = [f"{'good ' * (number % 150)}but VERY bad!!" for number in range(600)]
    with ThreadPoolExecutor(4) as pool:
        rows = list(pool.map(lambda text: lexicon.score_texts([text]), texts))
    assert pa.concat_tables(rows) == lexicon.score_texts(texts)
    assert pickle.loads(pickle.dumps(rows[1])) == rows[1]


def test_the_formula_on_labelled_words(score):
    # The tables give good 0.65, awful -0.9, nice 0.65 and day 0: three different words of feeling.
    good, awful = math.sqrt(0.65), math.sqrt(0.9)
    first, second = good + awful + 3 * means.SMOOTHING, good + means.SMOOTHING
    sentences = [(good * 0.65 - awful * 0.9) / first, good * 0.65 / second]
    mean = np.average(sentences, weights=np.sqrt([first, second]))
    expected = math.tanh(means.SCALE * 3**means.VARIETY * mean)
    assert score("good and an awful day. Nice")["valence"] == pytest.approx(expected)


def test_terms_say_what_was_matched(lexicon, score):
    bewailed, good = score("We bewailed, but it is not good")["terms"]
    assert (bewailed["term"], bewailed["word"], bewailed["synset"]) == (
        "bewailed",
        "bewail",
        "00911350-v",
    )
    assert (bewailed["negated"], bewailed["weight"]) == (False, 0.3)
    assert (good["synset"], good["negated"], good["weight"], good["joy"]) == (None, True, 1.3, 0)
    assert good["valence"] < 0


def test_lesk_picks_the_sense_from_the_neighbours(lexicon, score):
    def sense(text):
        terms = score(text, senses="lesk")["terms"]
        return next(term["synset"] for term in terms if term["word"] == "bank")

    assert sense("The canoe lay on the bank of the river") == "09213565-n"
    assert sense("The bank accepts deposits of money") == "08420278-n"
    assert lexicon.score_texts(TEXTS, senses="lesk")["matched"].to_pylist() == [2, 0, 1, 0, 0, 0]
    assert not math.isnan(score("Fairly. Rather. Relatively", senses="lesk")["valence"] or 0)
    with pytest.raises(InputError, match="average or lesk"):
        lexicon.score_texts(TEXTS, senses="first")


def test_a_users_seed_wins_over_the_tables(lexicon, score):
    store = copy.copy(lexicon.store)
    store.manifest = replace(store.manifest, user_seeds=[lexicon.senses("flop")[0]["synset"]])
    [[term]] = Lexicon(store).score_texts(["flops"], terms=True)["terms"].to_pylist()
    assert score("flops")["terms"][0]["synset"] is None
    assert term["synset"] is not None
    assert term["valence"] != score("flops")["terms"][0]["valence"]


def test_a_pickled_lexicon_scores_alike_from_many_threads(lexicon):
    texts = [f"not {number}x good, VERY sad{'!' * number}" for number in range(300)]
    scorer = pickle.loads(pickle.dumps(lexicon.scorer()))
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(scorer.score, [texts] * 8))
    assert all(table == lexicon.score_texts(texts) for table in tables)


def test_scoring_needs_neither_spark_nor_nltk_nor_pandas(lexicon_dir):
    program = f"""
import sys
class Absent:
    def find_spec(self, name, *_):
        if name in ("pyspark", "nltk", "pandas", "sklearn"):
            raise ImportError(name)
sys.meta_path.insert(0, Absent())
from lisa_spark.commands import main
main(["score", "--lexicon", {str(lexicon_dir)!r}])
"""
    done = subprocess.run([sys.executable, "-c", program], input=b"good", capture_output=True)
    assert done.stdout.splitlines()[1].startswith(b"good,0."), done.stderr


def test_any_run_of_words_scores_alike_alone_and_in_a_batch(lexicon):
    tables = read_tables("eng", lambda verb: ())
    by_class = {}
    for form, kind in tables.grammar.items():
        by_class.setdefault(kind, []).append(form)
    groups = [*by_class.values(), *[["good", "Bad", "JOY", "easier", "pain", "table", "#fun"]] * 20]
    rng = random.Random(0)
    texts = [
        " ".join(rng.choice(rng.choice(groups)) for _ in range(rng.randrange(12)))
        for _ in range(1500)
    ]
    rows = lexicon.score_texts(texts).to_pylist()
    assert rows == [lexicon.score_text(text) for text in texts]
    assert all(-1 <= row["valence"] <= 1 and 0 <= row["joy"] <= 1 for row in rows if row["matched"])


@pytest.mark.parametrize(
    ("text", "sentiment", "emotion"),
    [
        ("The ferry leaves at six", "neutral", None),
        ("What a joyful morning", "positive", "joy"),
        ("I am furious", "negative", "anger"),
        ("Profit fell", "negative", None),
        ("zxqv", None, None),
        (None, None, None),
    ],
)
def test_labels_follow_from_the_scores(lexicon, text, sentiment, emotion):
    row = lexicon.score_text(text)
    assert (row["sentiment"], row["top_emotion"]) == (sentiment, emotion)


def test_terms_have_their_places_and_their_rules(lexicon):
    text = "Café: NOT very tasty, but we were over the moon!"
    terms = [term for term in lexicon.score_text(text, terms=True)["terms"] if term["valence"]]
    assert [(text[term["start"] : term["end"]], term["rules"]) for term in terms] == [
        ("tasty", ["negation", "intensifier", "exclamation", "contrast"]),
        ("were over the moon", ["exclamation", "contrast"]),
    ]
