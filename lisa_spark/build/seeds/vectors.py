"""The synsets that affect spreads from, and their vectors."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lisa_spark.build.seeds.grades import GRADES, bundled
from lisa_spark.errors import InputError
from lisa_spark.graph.closure import closure
from lisa_spark.graph.model import Hierarchy
from lisa_spark.graph.problem import REACH
from lisa_spark.graph.store import Graph
from lisa_spark.lexicon.origins import GRADED, HIERARCHY, NEUTRAL_NAME, USER
from lisa_spark.scores import POLARITIES, POLES
from lisa_spark.settings import Settings

# A bundled seed gives way to a user's seed that is one edge of at least this conductance away.
CLOSE = 0.8
_CLEARLY_AFFECTIVE = 0.5


class Seed(NamedTuple):
    origin: str
    vector: Mapping[str, float]  # by channel. One that is absent is 0


def hierarchy_seeds(hierarchy: Hierarchy, targets: Mapping[str, str]) -> dict[str, Seed]:
    """Each linked synset takes its category's vector; the greatest, where it has several."""
    vectors = closure(hierarchy.parents, targets.values())
    categories: dict[str, list[str]] = {}
    for category, synset in hierarchy.links:
        categories.setdefault(synset, []).append(category)
    return {
        synset: Seed(
            HIERARCHY + ", ".join(names),
            {
                column: max(vectors[name].get(target, 0.0) for name in names)
                for column, target in targets.items()
            },
        )
        for synset, names in categories.items()
    }


def graded_seed(origin: str, grades: Sequence[float]) -> Seed:
    vector = dict(zip(GRADES, grades, strict=True))
    for name, (high, low) in POLES.items():
        grade = vector.pop(name)
        vector[high], vector[low] = max(0.0, grade), max(0.0, -grade)
    return Seed(origin, vector)


def synsets_of(graph: Graph, keys: pa.ChunkedArray) -> list[str | None]:
    """The synset of each sense key, where this wordnet has the key."""
    found = graph.read("lemmas", ["key", "synset"], pc.field("key").isin(keys.combine_chunks()))
    return found["synset"].take(pc.index_in(keys, found["key"].combine_chunks())).to_pylist()


def bundled_seeds(graph: Graph) -> tuple[dict[str, Seed], int]:
    """Our graded seeds and neutral names, and how many of them found no synset."""
    graded, names = bundled("seeds.tsv"), bundled("neutral_names.tsv")
    # A wordnet is not expected to have the senses that we add, so they are never counted as lost.
    modern = bundled("modern_seeds.tsv").select(graded.column_names)
    present = [synset is not None for synset in synsets_of(graph, modern["sense"])]
    graded = pa.concat_tables([graded, modern.filter(present)], promote_options="permissive")
    grades = np.column_stack([graded[column] for column in GRADES]).tolist()
    seeds = [graded_seed(GRADED, row) for row in grades]
    seeds += [graded_seed(NEUTRAL_NAME, [0.0] * len(GRADES))] * len(names)
    synsets = synsets_of(graph, pa.chunked_array([*graded["sense"].chunks, *names["sense"].chunks]))
    linked = {synset: seed for synset, seed in zip(synsets, seeds, strict=True) if synset}
    return linked, synsets.count(None)


def steer(
    seeds: Mapping[str, Seed],
    grades: Mapping[str, Sequence[float]],
    graph: Graph,
    settings: Settings,
) -> dict[str, Seed]:
    """Add a user's seeds. Graded ones next to them would block the change, so they are let go."""
    close = [name for name, weight in settings.conductance.items() if weight >= CLOSE]
    near = pc.field("src").isin(list(grades)) & pc.field("relation").isin(pa.array(close, "string"))
    released = set(graph.read("edges", ["dst"], near)["dst"].to_pylist())
    kept = {
        synset: seed
        for synset, seed in seeds.items()
        if synset not in released or seed.origin != GRADED
    }
    return kept | {synset: graded_seed(USER, row) for synset, row in grades.items()}


def check_enough(seeds: Mapping[str, Seed], minimum: int) -> None:
    affective = sum(
        seed.origin not in (GRADED, NEUTRAL_NAME)
        or max(seed.vector[pole] for pole in POLARITIES) >= _CLEARLY_AFFECTIVE
        for seed in seeds.values()
    )
    if affective < max(minimum, 1):
        raise InputError(
            f"Too few seeds found a synset in this wordnet: {affective} with clear affect, and "
            f"{minimum} are needed (seeds.minimum). The bundled seeds are English WordNet sense "
            "keys; for another graph, give your own with --seeds FILE."
        )


def seed_table(seeds: Mapping[str, Seed], graph: Graph, channels: Sequence[str]) -> pa.Table:
    """`id` (the vertex index), `reach` and `channels`; then `synset` and `origin`."""
    wanted = pc.field("id").isin(pa.array(seeds, pa.string()))
    vertices = graph.read("vertices", ["id", "index"], wanted)
    rows = [seeds[synset] for synset in vertices["id"].to_pylist()]
    columns: dict[str, Any] = {"id": vertices["index"], REACH: np.ones(len(rows))}
    for channel in channels:
        columns[channel] = np.array([seed.vector.get(channel, 0.0) for seed in rows], dtype=float)
    origins = pa.array([seed.origin for seed in rows], pa.string())
    return pa.table(columns | {"synset": vertices["id"], "origin": origins})
