"""`fit` beside the default lexicon and a TF-IDF ridge, on texts that none of them was fitted to.

LISA_DATA=DIR python benchmarks/fit.py
"""

import os
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import RidgeCV
from sklearn.pipeline import make_pipeline

from lisa_spark import Lexicon

TUNE = Path(os.environ["LISA_DATA"]) / "tune"
LABELS = {"positive": 1, "neutral": 0, "negative": -1}
MOST_TRAINED, MOST_TESTED = 1000, 1500


def fields():
    for name in ("finance", "long-reviews", "tweets-2017"):
        table = pd.read_csv(TUNE / f"{name}.csv")
        yield name, table.assign(rating=table["label"].map(LABELS))
    aspects = pd.read_csv(TUNE / "aspects.csv").assign(rating=lambda t: t["label"].map(LABELS))
    for name, table in aspects.dropna().groupby("domain"):
        yield name, table.groupby("text", as_index=False)["rating"].mean()
    movies = pd.read_csv(TUNE / "vader-movies.tsv", sep="\t", names=["id", "r", "text"], quoting=3)
    yield "movies", movies.assign(rating=movies["r"] / 4)


def valence(lexicon, texts):
    return lexicon.score_texts(texts)["valence"].fill_null(0).to_numpy()


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    lexicon, rows, everything = Lexicon.open(), {}, []
    for name, table in fields():
        table = table.sample(frac=1, random_state=0)
        size = min(MOST_TRAINED, len(table) * 2 // 3)
        train, test = table[:size], table[size:][:MOST_TESTED]
        tfidf = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        ridge = make_pipeline(tfidf, RidgeCV([0.3, 1, 3])).fit(train["text"], train["rating"])
        guesses = {"default": valence(lexicon, test["text"]), "TF-IDF": ridge.predict(test["text"])}
        for label, some in (("fit", train), ("fit on 200", train[:200]), ("on 60", train[:60])):
            guesses[label] = valence(lexicon.fit(some["text"], some["rating"]), test["text"])
        rows[f"{name}, {size}"] = {
            k: np.corrcoef(v, test["rating"])[0, 1] for k, v in guesses.items()
        }
        everything.append(table)
    results = pd.DataFrame(rows).T
    print(pd.concat([results, results.mean().to_frame("mean").T]).round(3))

    every = pd.concat(everything)
    many = every.sample(100_000, replace=True, random_state=0)
    start = time.process_time()
    fitted = lexicon.fit(many["text"], many["rating"])
    print(f"100,000 texts: {time.process_time() - start:.0f} s")
    scorers = [each.scorer() for each in (Lexicon.open(), fitted)]
    plain, shifted = (seconds(lambda each=each: each.score(every["text"])) for each in scorers)
    print(f"Scoring with it: {plain / shifted:.2f} of the default's rate")
