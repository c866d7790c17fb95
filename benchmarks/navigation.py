"""IDProcessing (Appendix I) beside the exact Max_Affect: time per word, and agreement.

LISA_DATA=DIR python benchmarks/navigation.py [--words N]
"""

import time
from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
from peers import DATA, show

from lisa_spark.build.refinement.normalisation import normalise
from lisa_spark.commands.display.evaluation import figure, plain_table
from lisa_spark.evaluation.metrics import agreement
from lisa_spark.evaluation.ratings import read_ratings
from lisa_spark.graph.closure import resolve_targets
from lisa_spark.graph.export import export
from lisa_spark.papers.navigation.disambiguation import GraphWords
from lisa_spark.papers.navigation.id_processing import IdProcessing
from lisa_spark.papers.navigation.max_affect import MaxAffect
from lisa_spark.settings import load_settings


@click.command(help=__doc__)
@DATA
@click.option("--words", default=1034, show_default=True, help="How many of ANEW's words.")
def main(data: Path, words: int) -> None:
    graph = export(affect=str(data / "wordnet-affect/original"), modern_words=False)
    settings = load_settings("paper")
    targets = resolve_targets(settings.targets, graph.hierarchy.parents)
    categories = list(targets.values())
    anew = read_ratings(data / "report/ANEW.TXT")
    choices = GraphWords(graph).choose(anew.queries[:words], use_lesk=False)
    sources = [choice.sense["index"] for choice in choices if choice.sense]
    rated = anew.values["valence"][:words][[bool(choice.sense) for choice in choices]]
    exact = MaxAffect(graph, settings)
    by_id = IdProcessing(exact)
    runs: dict[str, Callable[[], np.ndarray]] = {
        "Exact, a word at a time": lambda: np.vstack(
            [exact.weights([one], categories) for one in sources]
        ),
        "Exact, all words at once": lambda: exact.weights(sources, categories),
        "IDProcessing": lambda: by_id.weights(sources, categories),
    }

    table = plain_table(
        f"{len(sources):,} words", "CPU ms a word", "Same sign", "Same top emotion", "ANEW PCC"
    )
    reference = None
    for name, run in runs.items():
        start = time.process_time()
        weights = run()
        milliseconds = 1000 * (time.process_time() - start) / len(sources)
        valence = normalise(dict(zip(targets, weights.T, strict=True)))["valence"]
        emotions = weights[:, 2:]
        signs, tops = (
            np.sign(valence.round(9)),
            np.isclose(emotions, emotions.max(1, keepdims=True)),
        )
        reference = reference or (signs, tops)
        same_sign = np.mean(signs == reference[0])
        same_top = np.mean((tops & reference[1]).any(axis=1))  # any of them, where several tie
        pcc = agreement("valence", rated, valence).pcc
        table.add_row(
            name, f"{milliseconds:.1f}", f"{same_sign:.0%}", f"{same_top:.0%}", figure(pcc)
        )
    show(table)

    concepts = list(by_id.concepts)
    others = [source for source in sources if source not in by_id.concepts]
    best = np.array([exact.reaching(source)[0][concepts].max() for source in others])
    found = np.array([by_id.nearest(source)[1] for source in others])
    right = np.isclose(found, best, atol=0)[best > 0]
    click.echo(
        f"Of the {len(right):,} words that reach an affect concept and are not one, "
        f"IDProcessing finds a nearest concept for {right.mean():.1%}."
    )


if __name__ == "__main__":
    main()
