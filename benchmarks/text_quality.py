"""Text scores beside the peers', on the half of each rated set that chose no constant.

LISA_DATA=DIR python benchmarks/text_quality.py [--lexicon DIR] [--distilbert FILE]
"""

import json
from collections import defaultdict
from pathlib import Path

import click
import numpy as np
from peers import DATA, show
from rich.table import Table
from sklearn.metrics import recall_score, roc_auc_score
from text_corpora import SIGNS, aspects, goemotions, intensities, valence_corpora

from lisa_spark import Lexicon
from lisa_spark.commands import options
from lisa_spark.commands.display.evaluation import figure, plain_table
from lisa_spark.evaluation.peers import NrcLex, Vader

VADER_NEUTRAL = 0.05  # its makers' threshold
FEELINGS = ("joy", "anger", "fear", "sadness", "disgust")


def ours(lexicon: Lexicon, texts: list[str], column: str, senses: str = "average") -> np.ndarray:
    """Here and for the peers, a text with no score counts as 0."""
    return np.nan_to_num(lexicon.score_texts(texts, senses=senses)[column].to_numpy())


def theirs(peer: Vader | NrcLex, texts: list[str], column: str) -> np.ndarray:
    return np.array([peer.text(text).get(column) or 0 for text in texts], float)


def pearson(scores: np.ndarray, ratings: np.ndarray) -> float:
    return np.corrcoef(scores, ratings)[0, 1]


def valence_table(lexicon: Lexicon, data: Path, distilbert: dict[str, list[float]]) -> Table:
    rows = {}
    for name, corpus in valence_corpora(data).items():
        tuning, held, sample = corpus.half(0), corpus.half(1), corpus.sample()
        runs = [
            (tuning, ours(lexicon, tuning.texts, "valence")),
            (held, ours(lexicon, held.texts, "valence")),
            (held, ours(lexicon, held.texts, "valence", "lesk")),
            (held, theirs(Vader(), held.texts, "valence")),
        ]
        if distilbert:
            runs += [(sample, ours(lexicon, sample.texts, "valence")), (sample, distilbert[name])]
        rows[name] = [pearson(scores, half.ratings["valence"]) for half, scores in runs]
    rows["Mean"] = np.mean(list(rows.values()), axis=0)
    sampled = ["Sample", "DistilBERT"] if distilbert else []
    table = plain_table("Valence, r", "Tuning half", "Held out", "Lesk", "VADER", *sampled)
    for name, figures in rows.items():
        table.add_row(name, *map(figure, figures))
    return table


def sentiment_recalls(lexicon: Lexicon, data: Path) -> list[float]:
    texts, ratings = valence_corpora(data)["TweetEval"].half(1)
    labels = [
        SIGNS[each or "neutral"] for each in lexicon.score_texts(texts)["sentiment"].to_pylist()
    ]
    vader = theirs(Vader(), texts, "valence")
    guesses = labels, np.sign(vader) * (abs(vader) >= VADER_NEUTRAL)
    return [recall_score(ratings["valence"], each, average="macro") for each in guesses]


def top_emotion_recalls(lexicon: Lexicon, data: Path) -> list[float]:
    """Over the comments that are tagged with just one of five emotions. No answer is wrong."""
    texts, ratings = goemotions(data).half(1)
    tags = np.array([ratings[name] for name in FEELINGS]).T
    single = np.flatnonzero(tags.sum(axis=1) == 1)
    texts, truth = [texts[row] for row in single], np.take(FEELINGS, tags[single].argmax(axis=1))
    top = [each or "" for each in lexicon.score_texts(texts)["top_emotion"].to_pylist()]
    nrc = np.array([theirs(NrcLex(), texts, name) for name in FEELINGS]).T
    guesses = top, np.where(nrc.any(axis=1), np.take(FEELINGS, nrc.argmax(axis=1)), "")
    return [recall_score(truth, each, labels=FEELINGS, average="macro") for each in guesses]


def opposed_aspects(lexicon: Lexicon, data: Path) -> list[float]:
    """How often the sign is right where a sentence praises one thing and blames another."""
    signs = defaultdict(dict)
    for row in aspects(data):
        signs[row["text"]][row["aspect"]] = row["sign"]
    right, vader = [], Vader()
    for text, rated in list(signs.items())[1::2]:
        if {1, -1} <= set(rated.values()):
            found = lexicon.score_aspects([text], list(rated)).to_pylist()
            valences = {row["aspect"]: row["valence"] or 0 for row in reversed(found)}
            whole = vader.text(text).get("valence") or 0
            right += [(valences.get(a, 0) * s > 0, whole * s > 0) for a, s in rated.items() if s]
    return list(np.mean(right, axis=0))


def other_table(lexicon: Lexicon, data: Path) -> Table:
    table, nrc = plain_table("Held out", "Ours", "Peer"), NrcLex()

    def add(name: str, peer: str, figures: list[float]) -> None:
        table.add_row(name, figure(figures[0]), f"{peer} {figure(figures[1])}")

    add("TweetEval: sentiment, macro recall", "VADER", sentiment_recalls(lexicon, data))
    add("Opposed aspects: right sign", "VADER", opposed_aspects(lexicon, data))
    add("GoEmotions: top_emotion, macro recall", "NRCLex", top_emotion_recalls(lexicon, data))
    sets = [("Tweets", "r", pearson, corpus) for corpus in intensities(data).values()]
    sets.append(("GoEmotions", "AUC", lambda a, b: roc_auc_score(b, a), goemotions(data)))
    for name, unit, measure, corpus in sets:
        texts, ratings = corpus.half(1)
        for column, rated in ratings.items():
            scores = ours(lexicon, texts, column), theirs(nrc, texts, column)
            add(f"{name}: {column}, {unit}", "NRCLex", [measure(each, rated) for each in scores])
    return table


@click.command(help=__doc__)
@DATA
@options.lexicon
@click.option("--distilbert", type=Path, help="What text_distilbert.py wrote.")
def main(data: Path, lexicon: str, distilbert: Path | None) -> None:
    opened = Lexicon.open(lexicon)
    show(valence_table(opened, data, json.loads(distilbert.read_text()) if distilbert else {}))
    show(other_table(opened, data))


if __name__ == "__main__":
    main()
