"""Make text/data/identifier.npz and text/data/shared_words.tsv from word frequencies.

    pip install wordfreq scipy && python tools/train_identifier.py

The frequencies are those of wordfreq (Robyn Speer, CC BY-SA 4.0). No rated text is used.
"""

import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import wordfreq
from scipy import optimize, sparse, special

from lisa_spark.graph.spelling import unaccented
from lisa_spark.lexicon.form_table import english_forms
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.text.languages.identifier import BUCKETS, CLASSES, STEP, features
from lisa_spark.text.tables import read_tables

DATA = Path(__file__).parent.parent / "lisa_spark" / "text" / "data"
# wordfreq's codes for each of CLASSES
GROUPS = ["en", "es", "fr", "de", "it", "pt"]
GROUPS += ["nl", "ca", "ro", "sv da nb is", "pl cs sh sl lt lv", "tr fi hu", "id fil vi"]
WORDS_READ, WORDS_UNREAD = 25_000, 9_000  # for each class
UNACCENTED = 0.15  # the share of uses that are typed without accents
PENALTY, ROUNDS = 0.12, 70
RARE = 1e-6  # the frequency of a word that counts once


def frequencies() -> dict[str, np.ndarray]:
    """Of the commonest words of any class, in each class."""
    chosen: set[str] = set()
    found: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(CLASSES), np.float32))
    for column, group in enumerate(GROUPS):
        codes = group.split()
        for code in codes:
            most = WORDS_UNREAD // len(codes) if CLASSES[column] == "und" else WORDS_READ
            for rank, written in enumerate(wordfreq.top_n_list(code, 4 * most)):
                use = wordfreq.get_frequency_dict(code)[written] / len(codes) ** 0.5
                for word in re.findall(r"\b[^\W\d_]+\b", written):
                    found[word][column] += use
                    if not word.isascii() and rank < most / 4:
                        found[unaccented(word)][column] += use * UNACCENTED
                        chosen.add(unaccented(word))
                    if rank < most:
                        chosen.add(word)
    return {word: found[word] for word in sorted(chosen)}


def weights(words: list[str], uses: np.ndarray) -> np.ndarray:
    """Multinomial logistic regression, whose targets are the classes' shares of each word."""
    buckets, starts = features(words)
    counts = (buckets > 0).astype(np.float32), buckets, np.append(starts, len(buckets))
    grams = sparse.csr_matrix(counts, (len(words), BUCKETS))
    grams.eliminate_zeros()
    say = np.sqrt(uses.sum(axis=1, keepdims=True) / RARE)
    shares = uses / uses.sum(axis=1, keepdims=True)
    scale = 1 / np.sqrt(grams.T @ say + 1)  # so that rare and common n-grams converge alike

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        table = (flat.reshape(BUCKETS, -1) * scale).astype(np.float32)
        logs = special.log_softmax(grams @ table, axis=1)
        slope = grams.T @ ((np.exp(logs) - shares) * say) + 2 * PENALTY * table
        total = -(logs * shares * say).sum(dtype=float) + PENALTY * (table**2).sum(dtype=float)
        return total, (slope * scale).ravel().astype(float)

    start, options = np.zeros(BUCKETS * len(CLASSES)), {"maxiter": ROUNDS, "maxcor": 5}
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options)
    return (best.x.reshape(BUCKETS, -1) * scale / STEP).round().clip(-127, 127).astype(np.int8)


def shared_words(uses: dict[str, np.ndarray]) -> str:
    """The English forms that are about as common in another language, by their log odds."""
    tables = read_tables("eng", lambda _: ())
    english = set(english_forms(LexiconStore.bundled())["word"].to_pylist())
    english |= {word for form in (*tables.grammar, *tables.labels) for word in form.split()}
    rows = defaultdict(list)
    for word, use in uses.items():
        odds = np.log(use[1:].max() / (use[0] + RARE) + RARE)
        if word in english and use[1:].max() > 50 * RARE and odds > -0.5:
            rows[min(round(odds), 3)].append(word)
    head = "# English forms that other languages use too. tools/train_identifier.py writes this.\n"
    lines = [f"{odds}\t{', '.join(rows[odds])}\n" for odds in sorted(rows)]
    return "".join([head, "log odds against English\tentries\n", *lines])


if __name__ == "__main__":
    uses = frequencies()
    (DATA / "shared_words.tsv").write_text(shared_words(uses), "utf-8")
    table = weights(list(uses), np.array(list(uses.values())))
    np.savez_compressed(DATA / "identifier.npz", weights=table.T.copy())
