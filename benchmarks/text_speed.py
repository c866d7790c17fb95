"""Text scoring beside VADER on one core, and how its time and memory grow.

python -m nltk.downloader reuters movie_reviews gutenberg webtext
python benchmarks/text_speed.py [--lexicon DIR] [FILE]

FILE has a text on each line. Without it, the texts are from those four corpora.
"""

import csv
import random
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click
from text_corpora import unseen_texts
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from lisa_spark import Lexicon
from lisa_spark.commands import options

vader = SentimentIntensityAnalyzer().polarity_scores
# A child's peak memory starts at its parent's, so a small parent measures it.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss >> 10} MB")"""


@click.command(help=__doc__)
@click.argument("file", required=False, type=click.Path(exists=True, path_type=Path))
@options.lexicon
def main(file: Path | None, lexicon: str) -> None:
    corpora = {file.name: file.read_text("utf-8").splitlines()} if file else unseen_texts()
    opened = Lexicon.open(lexicon)
    click.echo(f"Preparing the scorer: {cpu(lambda: prepared(opened)):.2f} s")
    click.echo(f"From starting Python to the first score: {started(lexicon)}")
    for name, texts in corpora.items():
        click.echo(f"{name}, {len(texts):,} texts. {batches(opened, texts)}")

    texts = [text for each in corpora.values() for text in each]
    random.Random(0).shuffle(texts)
    for low, high in ((1, 5), (6, 12), (13, 30)):
        chosen = [text for text in texts if low <= len(text.split()) <= high][:6000]
        click.echo(f"One text of {low} to {high} words in a call: {singly(opened, chosen)}")

    whole = " ".join(texts)
    for megabytes in (1, 10):
        text = (whole * (1 + megabytes * 10**6 // len(whole)))[: megabytes * 10**6]
        click.echo(f"One text of {megabytes} MB: {cpu(lambda: opened.score_texts([text])):.2f} s")  # noqa: B023

    for rows in (10, 100_000, 1_000_000):
        click.echo(f"lisa score, {rows:,} rows of CSV: {command(lexicon, texts, rows)}")


def cpu(work: Callable[[], object], repeat: int = 5) -> float:
    return min(timeit.repeat(work, number=1, repeat=repeat, timer=time.process_time))


def prepared(opened: Lexicon) -> Lexicon:
    """A new scorer, which remembers nothing."""
    (fresh := Lexicon(opened.store)).scorer()
    return fresh


def started(lexicon: str | None) -> str:
    def run(program: str) -> float:
        command = [sys.executable, "-c", program]
        return min(timeit.repeat(lambda: subprocess.check_call(command), number=1, repeat=5))

    scoring = f"from lisa_spark import Lexicon; Lexicon.open({lexicon!r}).score_text('not bad')"
    floor, ours = run("import numpy, pyarrow.parquet"), run(scoring)
    return f"{ours:.2f} s, {ours / floor:.1f}x importing NumPy and pyarrow.parquet"


def batches(opened: Lexicon, texts: list[str]) -> str:
    theirs = cpu(lambda: list(map(vader, texts)), 3)
    ours = {
        "first pass": min(cpu(partial(prepared(opened).score_texts, texts), 1) for _ in range(3)),
        "again": cpu(lambda: opened.score_texts(texts)),
        "with terms": cpu(lambda: opened.score_texts(texts, terms=True)),
        "with Lesk": cpu(lambda: opened.score_texts(texts, senses="lesk"), 2),
    }
    ratios = ", ".join(f"{label} {theirs / seconds:.1f}x" for label, seconds in ours.items())
    return f"VADER: {len(texts) / theirs:,.0f} a second. Ours: {ratios}"


def singly(opened: Lexicon, texts: list[str]) -> str:
    """The last third of `texts` when the scorer meets them first, and when it meets them again."""
    before, timed = texts[: -len(texts) // 3], texts[-len(texts) // 3 :]

    def score(lexicon: Lexicon, some: list[str]) -> None:
        for text in some:
            lexicon.score_text(text)

    firsts = []
    for _ in range(3):
        score(lexicon := prepared(opened), before)
        firsts.append(cpu(partial(score, lexicon, timed), 1))
    theirs, again = cpu(lambda: list(map(vader, timed))), cpu(partial(score, lexicon, timed))
    return (
        f"VADER {theirs / len(timed) * 1e6:.0f} µs; "
        f"ours {min(firsts) / theirs:.1f}x its time, and {again / theirs:.1f}x again"
    )


def command(lexicon: str, texts: list[str], rows: int) -> str:
    with tempfile.NamedTemporaryFile("w", suffix=".csv", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(islice(cycle(texts), rows))])
        file.flush()
        score = [sys.executable, "-m", "lisa_spark", "score", file.name, "--lexicon", lexicon]
        return subprocess.check_output([sys.executable, "-c", MEASURE, *score], text=True).strip()


if __name__ == "__main__":
    main()
