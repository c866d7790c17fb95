"""WNAH_Propagation (section 3.3.1): every category's score on every other."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from lisa_spark.errors import InputError, suggest
from lisa_spark.scores import FURTHER_SCORES, POLARITIES, POLES, column_of

Parents = Mapping[str, str | None]


def closure(
    parents: Parents, targets: Collection[str] | None = None
) -> dict[str, dict[str, float]]:
    """V[a][j]. Affect climbs to a parent whole, and is divided among children on its way down.

    In a tree the one path from a to j turns at their lowest common ancestor. Categories with no
    common ancestor are left out of each other's vectors. With `targets`, j is only one of those.
    """
    children = Counter(parents.values())
    shares: dict[str, dict[str, float]] = {}  # what reaches j from each ancestor, nearest first
    for name in parents:
        shares[name] = {name: (share := 1.0)}
        ancestor = parents[name]
        while ancestor is not None:
            share /= children[ancestor]
            shares[name][ancestor] = share
            ancestor = parents[ancestor]
    vectors: dict[str, dict[str, float]] = {name: {} for name in parents}
    for source, vector in vectors.items():
        for target in parents if targets is None else targets:
            turn = next((node for node in shares[target] if node in shares[source]), None)
            if turn is not None:
                vector[target] = shares[target][turn]
    return vectors


def resolve_targets(targets: Sequence[str], parents: Parents) -> dict[str, str]:
    """The category behind each of `target_columns` that has one. Arousal is no category."""
    categories = {column_of(name): name for name in parents if name not in POLES}
    columns = target_columns(targets, parents)
    return {column: categories[column] for column in columns if column in categories}


def target_columns(targets: Sequence[str], parents: Parents) -> list[str]:
    """The two polarities, then the columns that `targets` names."""
    categories = set(map(column_of, parents))
    known = [*sorted(categories), *FURTHER_SCORES]
    columns = [*POLARITIES, *(column_of(name.lower()) for name in targets)]
    if "all" in columns:
        columns = [*(column for column in columns if column != "all"), *known]
    if not categories >= set(POLARITIES):
        raise InputError(
            "The affect hierarchy needs the categories `positive` and `negative`, from which "
            "valence comes. Rename its top categories so, or put these two above them."
        )
    for column in columns:
        if column not in known:
            raise InputError(
                f"The affect hierarchy has no category {column!r}. {suggest(column, known)}"
                f"Give --targets `all` or some of: {', '.join(sorted(set(known)))}."
            )
    return list(dict.fromkeys(columns))
