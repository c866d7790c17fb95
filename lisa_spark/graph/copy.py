"""Copying an exported graph to a folder of the user's, with no JVM and no risk to their files."""

import re
import shutil
from pathlib import Path

from pyarrow import fs

from lisa_spark.errors import InputError
from lisa_spark.graph.model import GRAPH_FILE
from lisa_spark.graph.store import Graph
from lisa_spark.storage.locations import Location, locate
from lisa_spark.storage.swap import swap_in_locally

_OURS = re.compile(
    r"graph\.json|(vertices|edges|lemmas|exceptions|translations)(/part-\d+\.parquet)?"
    r"|(.*/)?(\.DS_Store|Thumbs\.db)"
)


def check_destination(out: Location) -> None:
    """Only an exported graph with nothing else in it is replaced, and only on a local disk."""
    filesystem, path = locate(out)
    if filesystem.get_file_info(path).is_file:
        raise InputError(f"{out} is a file, so it is left as it is. Choose another --out.")
    names = [
        info.path.removeprefix(f"{path}/")
        for info in filesystem.get_file_info(fs.FileSelector(path, allow_not_found=True))
    ]
    if not names:
        return
    if not isinstance(filesystem, fs.LocalFileSystem):
        raise InputError(
            f"{out} is not empty, and only a local graph is replaced. "
            "Choose a new --out, or delete that one first."
        )
    if "manifest.json" in names:
        raise InputError(
            f"{out} holds a lexicon, so it is left as it is. Its graph is there already; "
            "for a separate one, choose another --out."
        )
    if not _is_graph(out):
        raise InputError(
            f"{out} exists and is not an exported graph, so it is left as it is. "
            "Choose another --out, or remove it yourself."
        )
    below = (file.relative_to(path).as_posix() for file in Path(path).rglob("*"))
    if other := next((name for name in below if not _OURS.fullmatch(name)), None):
        raise InputError(
            f"{out} holds {other}, which is no part of the graph, and replacing it would lose "
            "that. Move it out, or choose another --out."
        )


def copy_graph(graph: Graph, out: Location) -> None:
    """`graph` is a local one, as `export` returns."""
    source = Path(graph.location)
    filesystem, path = locate(out)
    if isinstance(filesystem, fs.LocalFileSystem):
        with swap_in_locally(Path(path), lambda: check_destination(out)) as staging:
            shutil.copytree(source, staging, dirs_exist_ok=True)
        return
    check_destination(out)
    # graph.json comes last: a folder without it is not taken for a graph.
    for file in [*source.glob("*/*.parquet"), source / GRAPH_FILE]:
        target = f"{path}/{file.relative_to(source).as_posix()}"
        filesystem.create_dir(target.rpartition("/")[0])
        fs.copy_files(str(file), target, destination_filesystem=filesystem)


def _is_graph(location: Location) -> bool:
    try:
        Graph(location)
    except InputError:
        return False
    return True
