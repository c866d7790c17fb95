"""Export: sources in, graph tables out, reused while the inputs stay the same."""

import json
import re
from collections.abc import Sequence
from contextlib import ExitStack

import pyarrow as pa

from lisa_spark.errors import InputError
from lisa_spark.graph import notices
from lisa_spark.graph.assembly import commonest_first, edge_table, vertex_table
from lisa_spark.graph.cache import cached, fingerprint
from lisa_spark.graph.inputs import Inputs, OwnTables, gather
from lisa_spark.graph.model import TRANSLATIONS, Hierarchy, Wordnet
from lisa_spark.graph.operations import mapped, stacked, written
from lisa_spark.graph.readers import affect_builtin, affect_edges, affect_xml, modern, wordnets
from lisa_spark.graph.readers import translations as omw
from lisa_spark.graph.readers.wordnet_tables import Loader, load_here, read_tables
from lisa_spark.graph.store import GRAPH_FILE, Graph
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.locations import Location
from lisa_spark.storage.publish import Kind, publish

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

        def write(folder: Location) -> None:
            convert(inputs, checksums, Folder.at(folder), encoding)

        try:
            return Graph(cached(key, write))
        except pa.ArrowException as error:
            if not isinstance(error, MemoryError) and "overflow" not in str(error):
                raise
            raise InputError(
                f"{wordnet} is too large to export in one process ({error}). "
                "Give it to `lisa build`, which exports on Spark's executors."
            ) from error


def copy_graph(graph: Graph, out: Location) -> None:
    with publish(out, GRAPH) as folder:
        folder.copy_from(Folder.at(graph.location), last=GRAPH_FILE)


def convert(
    inputs: Inputs,
    checksums: dict[str, str],
    folder: Folder,
    encoding: str | None,
    load: Loader = load_here,
) -> Graph:
    """Write the graph in `folder`. The work is done wherever `load` puts a user's tables."""
    # The small files come first, so that a fault in one shows at once.
    affect = affect_xml.read(*inputs.affect) if inputs.affect else None
    lemmas = [(omw.read(file.path, file.name, encoding), file.name) for file in inputs.translations]
    source, own = inputs.wordnet, None
    if isinstance(source, OwnTables):
        own = read_tables(source.folder, source.name, load)
        wordnet = own.wordnet
    else:
        wordnet = wordnets.read(source.path, source.name) if source else wordnets.read_default()
    hierarchy = affect_xml.link(affect, wordnet) if affect else None
    translations = [omw.link(rows, wordnet, name) for rows, name in lemmas]
    if source and own:
        hierarchy = affect_edges.hierarchy_of(own, hierarchy, source.name)
        translations += omw.carried_over(own.translations, wordnet)
    hierarchy = hierarchy or affect_builtin.derive(wordnet)
    if inputs.modern_words:  # last, so that the hierarchy and translations link as without them
        wordnet = modern.extend(wordnet, modern.entries())
    graph = write_graph(wordnet, hierarchy, folder.uri, checksums, translations)
    stated = [wordnet.notice, notices.of_affect(whole=affect is not None)]
    for file, (_, report) in zip(inputs.translations, translations, strict=False):
        stated.append(notices.of_translations(file.path, report["languages"]))
    folder.write_bytes(notices.NOTICE, notices.joined(stated).encode())
    if inputs.checksums() != checksums:
        raise InputError("An input changed while it was being read. Run the command again.")
    return graph


def write_graph(
    wordnet: Wordnet,
    hierarchy: Hierarchy,
    location: Location,
    inputs: dict[str, str],
    translations: Sequence[omw.Linked] = (),
) -> Graph:
    folder = Folder.at(location)
    vertices = written(vertex_table(wordnet, hierarchy), folder / "vertices", order="index")
    edges, dangling = edge_table(wordnet, hierarchy, vertices)
    others = {"edges": edges, "lemmas": wordnet.lemmas, "exceptions": wordnet.exceptions}
    if translations:  # A graph's own come last, and may lie on the executors.
        lemmas = stacked(*(table for table, _ in reversed(translations)))
        others["translations"] = mapped(lemmas, _distinct_translations, by="word")
    tables = {name: written(table, folder / name) for name, table in others.items()}
    sizes = {"categories": len(hierarchy.parents), "links": len(hierarchy.links)}
    info = {
        "wordnet_version": wordnet.version,
        "inputs": inputs,
        "counts": {name: len(table) for name, table in {"vertices": vertices, **tables}.items()},
        "relations": commonest_first(tables["edges"]),
        "report": {
            "wordnet": wordnet.report | {"dangling_edges": dangling},
            "affect": hierarchy.report | sizes,
            "translations": {
                "languages": sorted(
                    {lang for _, file in translations for lang in file["languages"]}
                ),
                "files": [report for _, report in translations],
            },
        },
    }
    folder.write_bytes(GRAPH_FILE, json.dumps(info, indent=2).encode())
    return Graph(location)


def _distinct_translations(lemmas: pa.Table) -> pa.Table:
    lemmas = lemmas.group_by(TRANSLATIONS.names).aggregate([])
    return lemmas.sort_by([(column, "ascending") for column in TRANSLATIONS.names])
