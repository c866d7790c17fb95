"""Sentiment and language on tweets in five languages, and what the screen costs English.

    LISA_DATA=... python benchmarks/languages.py

The tables were tuned on the even rows of the tweets. The figures are for the odd rows.
"""

import os
import time
from pathlib import Path

import pandas as pd
from sklearn.metrics import f1_score

from lisa_spark import Lexicon
from lisa_spark.text.languages.codes import LANGUAGES

TUNE = Path(os.environ["LISA_DATA"]) / "tune"


def english_texts() -> dict[str, list[str]]:
    named = ("tweets-2017", "tweets-2018", "emobank", "aspects", "finance", "long-reviews")
    texts = {name: pd.read_csv(TUNE / f"{name}.csv")["text"] for name in named}
    for name, column in (("vader-tweets", 2), ("vader-movies", 2), ("goemotions-dev", 0)):
        texts[name] = pd.read_csv(TUNE / f"{name}.tsv", sep="\t", header=None, quoting=3)[column]
    return {name: each.dropna().drop_duplicates().tolist() for name, each in texts.items()}


def macro_f(tweets: pd.DataFrame, scored: pd.DataFrame) -> float:
    return f1_score(tweets["label"], scored["sentiment"].fillna("neutral"), average="macro")


def foreign_figures(lang: str, tweets: pd.DataFrame) -> dict[str, float]:
    lexicon, texts = Lexicon.open(), tweets["text"].tolist()
    started = time.process_time()
    lexicon.scorer(lang=lang)
    prepared = time.process_time()
    named = lexicon.score_texts(texts, lang=lang).to_pandas()
    scored = time.process_time()
    auto, default = (lexicon.score_texts(texts, lang=each).to_pandas() for each in ("auto", "eng"))
    return {
        "macro F": macro_f(tweets, named),
        "with auto": macro_f(tweets, auto),
        "no score": named["valence"].isna().mean(),
        "language right": (auto["language"] == lang).mean(),
        "by default": (default["language"] == lang).mean(),
        "scored as English": default["valence"].notna().mean(),
        "start, s": prepared - started,
        "texts a second": round(len(texts) / (scored - prepared), -2),
    }


def english_figures(lexicon: Lexicon, texts: list[str]) -> dict[str, float]:
    found = {lang: lexicon.score_texts(texts, lang=lang).to_pandas() for lang in ("eng", "auto")}
    return {"texts": len(texts)} | {
        f"% lost, {lang}": 100 * (rows["language"].fillna("eng") != "eng").mean()
        for lang, rows in found.items()
    }


if __name__ == "__main__":
    lexicon = Lexicon.open()
    odd = pd.read_csv(TUNE / "tweets-five-languages.csv")[1::2]
    foreign = {lang: foreign_figures(lang, odd[odd["lang"] == lang]) for lang in LANGUAGES}
    table = pd.DataFrame(foreign)
    print(table.assign(mean=table.mean(axis=1)).round(3).to_string(), end="\n\n")
    english = {name: english_figures(lexicon, texts) for name, texts in english_texts().items()}
    print(pd.DataFrame(english).T.round(2).to_string())
