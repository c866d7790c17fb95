"""From starting Python to a first score, and each of the analyst's tools on few and many rows.

python benchmarks/interfaces.py [ROWS]
"""

import random
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import polars as pl
from processes import LISA, best_seconds, run

from lisa_spark import Lexicon

THINGS = ["room", "breakfast", "staff", "bed", "location", "shower", "wifi", "pool"]
PRAISE = ["lovely", "excellent", "perfect", "really good", "not bad at all", "superb", "a delight"]
BLAME = ["awful", "dirty", "not good", "disappointing", "a nightmare", "too noisy", "dreadful"]
PLAIN = ["We came by train on day {}.", "Our room was number {}.", "We paid {} at the desk."]
FELT = ["I am furious.", "We were so happy!", "I felt unsafe.", "Such a sad end.", "We loved it."]


def reviews(count):
    """Made-up hotel reviews over a year, in whose summer things go wrong."""
    generator, rows = random.Random(0), []
    for _ in range(count):
        day = generator.randrange(365)
        blamed = 0.55 if 170 < day < 240 else 0.2
        one, other = (
            f"{thing} was {generator.choice(BLAME if generator.random() < odds else PRAISE)}"
            for thing in generator.sample(THINGS, 2)
            for odds in [blamed + 0.3 * (thing in ("wifi", "shower"))]
        )
        plain = generator.choice(PLAIN).format(generator.randrange(1, 900))
        opinion = f"The {one}, and the {other}." if generator.random() < 0.85 else ""
        felt = generator.choice(FELT) if generator.random() < 0.3 else ""
        rows.append((day, " ".join(filter(None, (plain, opinion, felt)))))
    table = pd.DataFrame(rows, columns=["date", "text"])
    return table.assign(date=pd.to_datetime(table["date"], unit="D", origin="2025-01-01"))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def timings(count, folder):
    table, file, lexicon = reviews(count), folder / "reviews.csv", Lexicon.open()
    table.to_csv(file, index=False)
    polars = pl.from_pandas(table)
    lexicon.score_text("ready")
    calls = {
        "score_frame, pandas": lambda: lexicon.score_frame(table),
        "score_frame, Polars": lambda: lexicon.score_frame(polars),
        'by="sentence"': lambda: lexicon.score_texts(table["text"], by="sentence"),
        "score_aspects": lambda: lexicon.score_aspects(table["text"], THINGS[:2]),
    }
    commands = {
        "lisa score": ("score", file, "--out", folder / "scored.csv"),
        "lisa report": ("report", file, "--time", "date", "--out", folder / "report.html"),
    }
    found = {name: seconds(call) for name, call in calls.items()}
    return found | {name: best_seconds(1, *LISA, *each) for name, each in commands.items()}


if __name__ == "__main__":
    first = (sys.executable, "-c", "import lisa_spark as l; l.Lexicon.open().score_text('good')")
    bare = best_seconds(7, sys.executable, "-c", "import numpy, pyarrow.parquet")
    ours = best_seconds(7, *first)
    print(f"First score: {ours:.2f} s, {ours / bare:.1f}x, in {run(*first).peaks['all']} MB")
    with tempfile.TemporaryDirectory() as scratch:
        print(f"lisa words: {best_seconds(1, *LISA, 'words', '-o', f'{scratch}/w.csv'):.1f} s")
        sizes = 10, int(sys.argv[1]) if sys.argv[1:] else 1_000_000
        print(pd.DataFrame({size: timings(size, Path(scratch)) for size in sizes}).round(3))
