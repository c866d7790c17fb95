"""WordNet-Affect's XML files: a-hierarchy.xml, and a-synsets.xml with its offsets."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lisa_spark.errors import InputError
from lisa_spark.graph.model import Hierarchy, Wordnet
from lisa_spark.graph.offsets import foreign_parts, synset_id
from lisa_spark.graph.readers.affect_names import link_by_name
from lisa_spark.graph.readers.archives import check_size
from lisa_spark.graph.readers.categories import check_tree
from lisa_spark.graph.readers.taxonomy import derived_links, parts_of_speech
from lisa_spark.graph.readers.xml_stream import attribute, parse_xml
from lisa_spark.storage.downloads import fetch

DOWNLOAD = "wnaffect"
WNAFFECT_URL = (
    "https://raw.githubusercontent.com/dmeoli/WNAffect/"
    "ddcc5cf62b8537dbea185c5e30b2084ebc83cfac/src/main/resources"
)
WNAFFECT_SHA256 = {
    "a-hierarchy.xml": "1f870de278b7c4ad7eb35befb7918f4a05737143c352e11957b062123e2f38ef",
    "a-synsets-30.xml": "b49c798775e13059840d9975425df5a27d3c359bfd0590d48ed43788f672b859",
}
MAX_BYTES = 20 * 2**20
_TAGS = ("noun-syn", "adj-syn", "verb-syn", "adv-syn")


@dataclass(frozen=True)
class AffectFiles:
    """The two files' content, not yet tied to any wordnet."""

    parents: dict[str, str | None]
    entries: list[tuple[str, str]]  # (category, synset id in the files' own WordNet)
    report: dict[str, Any]


def download() -> list[Path]:
    cure = "Without a network, pass --affect with a folder that holds the two XML files."
    return [
        fetch(f"{WNAFFECT_URL}/{name}", f"sha256:{digest}", f"wnaffect-{name}", cure)
        for name, digest in WNAFFECT_SHA256.items()
    ]


def find_files(folder: Path) -> list[Path]:
    """The hierarchy and the synset list in `folder`."""
    if not folder.is_dir():
        raise InputError(
            f"{folder} is not a folder. Pass --affect the folder that holds a-hierarchy.xml and "
            f"a-synsets.xml, or `{DOWNLOAD}` to download them."
        )
    files = []
    for pattern in ("a-hierarchy*.xml", "a-synsets*.xml"):
        found = sorted(folder.glob(pattern))
        if len(found) != 1:
            raise InputError(
                f"{folder} must hold one file named {pattern}, and it holds "
                f"{', '.join(path.name for path in found) or 'none'}. Pass --affect a folder "
                f"with WordNet-Affect's two files, or `{DOWNLOAD}` to download them."
            )
        files += found
    return files


def read(hierarchy: Path, synsets: Path) -> AffectFiles:
    parents, report = _read_tree(hierarchy)
    elements = _elements(synsets, dict.fromkeys(_TAGS, "id"))
    nouns = defaultdict(list)
    for element in elements:
        if "categ" in element:
            name = report["respelled"].get(element["categ"], element["categ"])
            nouns[_synset_id(element["id"], synsets)].append(name)
    if not nouns:
        raise InputError(
            f'{synsets} links no category. It needs rows like <noun-syn id="n#07516905" '
            'categ="wrath"/>; use the file as WordNet-Affect distributes it.'
        )
    entries = [(name, synset) for synset, names in nouns.items() for name in names]
    orphans = 0
    for element in elements:
        if "categ" not in element:
            names = nouns.get(_synset_id(element.get("noun-id", ""), synsets), [])[:1]
            entries += [(name, _synset_id(element["id"], synsets)) for name in names]
            orphans += not names
    report["unknown_categories"] = sorted({name for name, _ in entries} - parents.keys())
    report["rows_without_category"] = orphans + sum(name not in parents for name, _ in entries)
    return AffectFiles(parents, sorted({e for e in entries if e[0] in parents}), report)


def link(files: AffectFiles, wordnet: Wordnet) -> Hierarchy:
    """Use the offsets of each part of speech only if they are this wordnet's."""
    listed = {synset for _, synset in files.entries}
    present = parts_of_speech(wordnet, listed).keys()
    foreign = foreign_parts(listed, present)
    if "n" in foreign:
        foreign = {synset[-1] for synset in listed}
    links = [e for e in files.entries if e[1] in present and e[1][-1] not in foreign]
    linked_by = {"offset": len(links)}
    wanted = {name for name, synset in files.entries if synset[-1] == "n"}
    if "n" in foreign:
        named = link_by_name(wordnet, files.parents, wanted)
        links += [(name, synset) for synset, name in named.items()]
        linked_by["name and ancestry"] = len(named)
    if foreign:
        derived = derived_links(wordnet, files.parents, {synset: name for name, synset in links})
        parts = parts_of_speech(wordnet, derived)
        extra = [(name, synset) for synset, name in derived.items() if parts[synset] in foreign]
        links += extra
        linked_by["derivation"] = len(extra)
    report = {
        "source": "WordNet-Affect",
        "linked_by": linked_by,
        "foreign_offsets": sorted(foreign),
        "missing_offsets": sorted(s for s in listed - present if s[-1] not in foreign),
        "unlinked_categories": sorted(wanted - {name for name, _ in links}),
    }
    return Hierarchy(files.parents, sorted(links), report | files.report)


def _read_tree(path: Path) -> tuple[dict[str, str | None], dict[str, Any]]:
    parents: dict[str, str | None] = {}
    repeated = []
    for element in _elements(path, {"categ": "name"}):
        if element["name"] in parents:
            repeated.append(element["name"])  # The later row for `surprise` would make a cycle.
        else:
            parents[element["name"]] = element.get("isa") or None
    if not parents:
        raise InputError(
            f'{path} has no categories. It needs rows like <categ name="joy" '
            'isa="positive-emotion"/>; use the file as WordNet-Affect distributes it.'
        )
    # The original defines `simpathy`, while its children name `sympathy`.
    respelled = {}
    if "simpathy" in parents and "sympathy" not in parents:
        respelled["simpathy"] = "sympathy"
    parents = {
        respelled.get(name, name): parent and respelled.get(parent, parent)
        for name, parent in parents.items()
    }
    check_tree(parents, str(path))
    return parents, {"repeated_categories": repeated, "respelled": respelled}


def _elements(path: Path, required: dict[str, str]) -> list[dict[str, str]]:
    """The attributes of each element whose tag is in `required`, which names one it must have."""
    found = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        if tag in required:
            attribute(tag, attributes, required[tag])
            found.append({key: value.strip() for key, value in attributes.items()})

    check_size(path, path.stat().st_size, MAX_BYTES)
    with path.open("rb") as stream:
        parse_xml(stream, str(path), start)
    return found


def _synset_id(text: str, path: Path) -> str:
    found = re.fullmatch(r"([nvasr])#([0-9]{1,8})", text)
    if not found:
        raise InputError(
            f"{path} has the synset id {text!r}. Write each `id` and `noun-id` like n#07516905."
        )
    return synset_id(found[2], found[1])
