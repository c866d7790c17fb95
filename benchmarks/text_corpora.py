"""The texts that the text benchmarks share."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

BASIC_EMOTIONS = ("joy", "surprise", "anger", "fear", "sadness", "disgust")
SIGNS = {"positive": 1, "neutral": 0, "negative": -1}
SAMPLE = 200


class Corpus(NamedTuple):
    texts: list[str]
    ratings: dict[str, np.ndarray]

    def half(self, which: int) -> "Corpus":
        """0 is the half that the scorer's constants were chosen on, and 1 the held-out half."""
        return Corpus(self.texts[which::2], {k: v[which::2] for k, v in self.ratings.items()})

    def sample(self) -> "Corpus":
        """Evenly spaced texts of the held-out half, for a peer that is too slow for all of it."""
        texts, ratings = self.half(1)
        rows = np.unique(np.linspace(0, len(texts) - 1, SAMPLE).astype(int))
        return Corpus([texts[row] for row in rows], {k: v[rows] for k, v in ratings.items()})


def valence_corpora(data: Path) -> dict[str, Corpus]:
    bank, tweets = _csv(data / "tune/emobank.csv"), _csv(data / "tune/tweets-2018.csv")
    by_sentence: dict[str, dict[str, list[int]]] = {}
    for row in aspects(data):
        by_sentence.setdefault(row["domain"], {}).setdefault(row["text"], []).append(row["sign"])

    def labelled(name: str) -> list[tuple[str, float]]:
        return [(row["text"], SIGNS[row["label"]]) for row in _csv(data / "tune" / name)]

    rated = {
        "EmoBank": [(r["text"], r["V"]) for r in bank if not r["id"].startswith("SemEval")],
        "Headlines": [(r["text"], r["V"]) for r in bank if r["id"].startswith("SemEval")],
        "Finance": labelled("finance.csv"),
        "Film sentences": [(row[2], row[1]) for row in _tsv(data / "tune/vader-movies.tsv")],
        "Whole film reviews": labelled("long-reviews.csv"),
        **{
            f"Sentences on {domain}": [(text, np.mean(signs)) for text, signs in texts.items()]
            for domain, texts in by_sentence.items()
        },
        "VADER's tweets": [(row[2], row[1]) for row in _tsv(data / "tune/vader-tweets.tsv")],
        "TweetEval": labelled("tweets-2017.csv"),
        "Tweets of 2018": [
            (r["text"], r["intensity"]) for r in tweets if r["dimension"] == "valence"
        ],
    }
    return {name: _corpus("valence", pairs) for name, pairs in rated.items()}


def intensities(data: Path) -> dict[str, Corpus]:
    """For each of four emotions, tweets about it and how strongly they show it."""
    rows = _csv(data / "tune/tweets-2018.csv")
    return {
        name: _corpus(name, [(r["text"], r["intensity"]) for r in rows if r["dimension"] == name])
        for name in ("anger", "fear", "joy", "sadness")
    }


def aspects(data: Path) -> list[dict[str, Any]]:
    """Each has a text, an aspect that it names, a domain and the sign of what is said."""
    rows = _csv(data / "tune/aspects.csv")
    return [row | {"sign": SIGNS[row["label"]]} for row in rows if row["label"] in SIGNS]


def goemotions(data: Path) -> Corpus:
    names = (data / "tune/goemotions-labels.txt").read_text().split()
    rows = _tsv(data / "tune/goemotions-dev.tsv", csv.QUOTE_MINIMAL)
    tags = [{names[int(number)] for number in row[1].split(",")} for row in rows]
    ratings = {name: np.array([name in each for each in tags], float) for name in BASIC_EMOTIONS}
    return Corpus([row[0] for row in rows], ratings)


def unseen_texts() -> dict[str, list[str]]:
    """Up to 50,000 distinct sentences of each kind, to which no score was fitted."""
    from nltk.corpus import gutenberg, movie_reviews, reuters, webtext

    def sentences(raw: str, lines: bool = False) -> list[str]:
        parts = re.split(r"\n" if lines else r"(?<=[.!?])\s+|\n\s*\n", raw)
        return list(dict.fromkeys(filter(None, (" ".join(part.split()) for part in parts))))[
            :50_000
        ]

    return {
        "Newswire": sentences(reuters.raw()),
        "Reviews": sentences(movie_reviews.raw(), lines=True),
        "Novels": sentences(gutenberg.raw([f for f in gutenberg.fileids() if "bible" not in f])),
        "Forums": sentences(webtext.raw(), lines=True),
    }


def _tsv(path: Path, quoting: int = csv.QUOTE_NONE) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t", quoting=quoting))


def _csv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _corpus(column: str, pairs: Sequence[tuple[str, Any]]) -> Corpus:
    return Corpus([text for text, _ in pairs], {column: np.array([float(v) for _, v in pairs])})
