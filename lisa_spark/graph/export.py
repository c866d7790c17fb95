"""Export: sources in, graph tables out, reused while the inputs stay the same."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from lisa_spark.errors import InputError
from lisa_spark.graph import notices
from lisa_spark.graph.assembly import edges_of, vertex_table
from lisa_spark.graph.cache import cached, fingerprint
from lisa_spark.graph.inputs import Inputs, gather
from lisa_spark.graph.model import TRANSLATIONS, Hierarchy, Wordnet
from lisa_spark.graph.readers import affect_builtin, affect_edges, affect_xml, modern, wordnets
from lisa_spark.graph.readers import translations as omw
from lisa_spark.graph.readers.wordnet_tables import OwnGraph
from lisa_spark.graph.store import GRAPH_FILE, Graph
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.locations import Location
from lisa_spark.storage.publish import Kind, publish

# Spark reads files, and row groups within a file, in parallel.
FILE_ROWS = 2**20
GROUP_ROWS = 2**16

_FILES = re.compile(
    r"graph\.json|NOTICE|(vertices|edges|lemmas|exceptions|translations)/part-\d+\.parquet"
)
GRAPH = Kind(
    "graph",
    GRAPH_FILE,
    lambda info, name: "wordnet_version" in info and bool(_FILES.fullmatch(name)),
)


def export(
    wordnet: Location | None = None,
    affect: Location | None = None,
    translations: Sequence[Location] = (),
    modern_words: bool = True,
    encoding: str | None = None,  # of the translations
) -> Graph:
    """The graph of these inputs, in the cache folder. Only the default wordnet gains words."""
    with ExitStack() as stack:
        inputs = gather(stack, wordnet, affect, translations, modern_words)
        checksums = inputs.checksums()
        key = fingerprint(checksums | ({"encoding": encoding} if encoding and translations else {}))
        return Graph(cached(key, lambda to: _convert(inputs, checksums, to, encoding)))


def copy_graph(graph: Graph, out: Location) -> None:
    with publish(out, GRAPH) as folder:
        folder.copy_from(Folder.at(graph.location), last=GRAPH_FILE)


def write_graph(
    wordnet: Wordnet,
    hierarchy: Hierarchy,
    folder: Path,
    inputs: dict[str, str],
    translations: Sequence[omw.Linked] = (),
) -> Graph:
    vertices = vertex_table(wordnet, hierarchy)
    edges = edges_of(wordnet, hierarchy, vertices)
    parts = {
        "vertices": _slices(vertices),
        "edges": edges.parts(FILE_ROWS),
        "lemmas": _slices(wordnet.lemmas),
        "exceptions": _slices(wordnet.exceptions),
    }
    if translations:
        lemmas = pa.concat_tables(table for table, _ in translations)
        lemmas = lemmas.group_by(TRANSLATIONS.names).aggregate([])
        parts["translations"] = _slices(
            lemmas.sort_by([(c, "ascending") for c in TRANSLATIONS.names])
        )
    sizes = {"categories": len(hierarchy.parents), "links": len(hierarchy.links)}
    info = {
        "wordnet_version": wordnet.version,
        "inputs": inputs,
        "counts": {name: _write_table(folder / name, table) for name, table in parts.items()},
        "relations": edges.counts(),
        "report": {
            "wordnet": wordnet.report | {"dangling_edges": edges.dangling},
            "affect": hierarchy.report | sizes,
            "translations": {
                "languages": sorted(
                    {lang for _, file in translations for lang in file["languages"]}
                ),
                "files": [report for _, report in translations],
            },
        },
    }
    (folder / GRAPH_FILE).write_text(json.dumps(info, indent=2))
    return Graph(folder)


def _convert(inputs: Inputs, checksums: dict[str, str], folder: Path, encoding: str | None) -> None:
    # The small files come first, so that a fault in one shows at once.
    affect = affect_xml.read(*inputs.affect) if inputs.affect else None
    lemmas = [(omw.read(file.path, file.name, encoding), file.name) for file in inputs.translations]
    source = inputs.wordnet
    read = wordnets.read(source.path, source.name) if source else wordnets.read_default()
    wordnet = read.wordnet if isinstance(read, OwnGraph) else read
    hierarchy = affect_xml.link(affect, wordnet) if affect else None
    translations = [omw.link(rows, wordnet, name) for rows, name in lemmas]
    if source and isinstance(read, OwnGraph):
        hierarchy = affect_edges.hierarchy_of(read, hierarchy, source.name)
        translations += omw.carried_over(read.translations, wordnet)
    hierarchy = hierarchy or affect_builtin.derive(wordnet)
    if inputs.modern_words:  # last, so that the hierarchy and translations link as without them
        wordnet = modern.extend(wordnet, modern.entries())
    if inputs.checksums() != checksums:
        raise InputError("An input changed while it was being read. Run the command again.")
    write_graph(wordnet, hierarchy, folder, checksums, translations)
    stated = [wordnet.notice, notices.of_affect(whole=affect is not None)]
    for file, (_, report) in zip(inputs.translations, translations, strict=False):
        stated.append(notices.of_translations(file.path, report["languages"]))
    (folder / notices.NOTICE).write_text(notices.joined(stated), "utf-8")


def _slices(table: pa.Table) -> Iterator[pa.Table]:
    return (table.slice(start, FILE_ROWS) for start in range(0, max(len(table), 1), FILE_ROWS))


def _write_table(folder: Path, parts: Iterable[pa.Table]) -> int:
    folder.mkdir(parents=True)
    rows = 0
    for number, part in enumerate(parts):
        # Padded, so that readers which sort by name keep the rows in order.
        pq.write_table(part, folder / f"part-{number:03d}.parquet", row_group_size=GROUP_ROWS)
        rows += len(part)
    return rows
