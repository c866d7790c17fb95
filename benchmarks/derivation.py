"""How well derived scores match the lexicon's own, when each word in turn is hidden.

python benchmarks/derivation.py [--lexicon DIR]
"""

import click
import numpy as np

from lisa_spark import Lexicon
from lisa_spark.commands import options
from lisa_spark.graph.derivation import Derivation, derived_scores
from lisa_spark.lexicon.columns import matrix_of
from lisa_spark.lexicon.words import WordIndex


@click.command(help=__doc__)
@options.lexicon
def main(lexicon: str) -> None:
    opened = Lexicon.open(lexicon)
    index, columns = WordIndex(opened.store), opened.columns
    words = sorted(set(filter(str.isalpha, opened.store.table("words")["word"].to_pylist())))
    found = {word: derived for word in words if (derived := index.derived(word))}
    kinds = np.array([derived.derivation for derived in found.values()])
    own, bases = (
        np.nan_to_num(matrix_of(opened.score_words(each).select(columns)))
        for each in (list(found), [derived.base for derived in found.values()])
    )
    guessed = derived_scores(bases, kinds, columns)
    groups = {kind.name.lower(): kinds == kind for kind in Derivation if kind} | {"all": kinds > 0}
    for name, chosen in groups.items():
        ours, theirs = guessed[chosen, 0], own[chosen, 0]
        r, error = np.corrcoef(ours, theirs)[0, 1], abs(ours - theirs).mean()
        click.echo(
            f"{name}: {chosen.sum():,} words, valence r {r:.2f}, "
            f"mean error {error:.2f} against {abs(theirs).mean():.2f} for a guess of 0"
        )


if __name__ == "__main__":
    main()
