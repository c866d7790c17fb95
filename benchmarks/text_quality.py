"""Text scores beside VADER's and NRCLex's, on the tuning half and the held-out half of each set.

LISA_DATA=DIR python benchmarks/text_quality.py [--lexicon DIR]
"""

from pathlib import Path

import click
import numpy as np
from peers import DATA, show
from text_corpora import goemotions, valence_corpora

from lisa_spark import Lexicon
from lisa_spark.commands import options
from lisa_spark.commands.display.evaluation import figure, plain_table
from lisa_spark.evaluation.metrics import agreement
from lisa_spark.evaluation.peers import NrcLex, Vader


@click.command(help=__doc__)
@DATA
@options.lexicon
def main(data: Path, lexicon: str) -> None:
    opened, vader, nrc = Lexicon.open(lexicon), Vader(), NrcLex()
    sets = [(name, corpus, vader, "pcc") for name, corpus in valence_corpora(data).items()]
    sets.append(("GoEmotions", goemotions(data), nrc, "auc"))
    table = plain_table("Set", "Figure", "Tuning half", "Held out", "Held out, Lesk", "Peer")
    for name, corpus, peer, measure in sets:
        tuning, held = corpus.half(0), corpus.half(1)
        runs = [
            (tuning, opened.score_texts(tuning.texts).to_pylist()),
            (held, opened.score_texts(held.texts).to_pylist()),
            (held, opened.score_texts(held.texts, senses="lesk").to_pylist()),
            (held, list(map(peer.text, held.texts))),
        ]
        for column in corpus.ratings:
            found = (
                agreement(
                    column, half.ratings[column], np.array([r.get(column) for r in rows], float)
                )
                for half, rows in runs
            )
            *ours, theirs = (figure(getattr(each, measure)) for each in found)
            table.add_row(name, f"{column} {measure.upper()}", *ours, f"{peer.name} {theirs}")
    show(table)


if __name__ == "__main__":
    main()
