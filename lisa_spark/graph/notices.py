"""NOTICE: the licence or stated terms of each source, which travel with a graph and a lexicon."""

import re
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path

from pyarrow import fs

from lisa_spark.storage.folders import Folder

NOTICE = "NOTICE"
NO_TERMS = "It states no terms. Ask its makers before you pass this on."

_UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")
_RULE = f"\n\n{'-' * 80}\n\n"
_HEADING = "This folder is made from the sources below. Keep this file with every copy of it."


def section(title: str, terms: str) -> str:
    return f"{title}\n\n{terms.strip() or NO_TERMS}"


def joined(notices: Iterable[str]) -> str:
    """One NOTICE from sections, or from other NOTICE files. Each section stands once."""
    sections = (part.strip() for notice in (_HEADING, *notices) for part in notice.split(_RULE))
    return _RULE.join(dict.fromkeys(filter(None, sections))) + "\n"


def of_database(version: str, data: str) -> str:
    """A WordNet database's licence is the numbered, indented lines that open each data file."""
    lines = takewhile(lambda line: line.startswith(" "), data[:100_000].split("\n"))
    text = "\n".join(re.sub(r"^\s*\d+ ?", "", line).rstrip() for line in lines)
    return section(f"The words, glosses and relations of WordNet (version: {version})", text)


def of_lmf(attributes: dict[str, str]) -> str:
    """From the attributes of a <Lexicon> element."""
    name = attributes.get("label") or attributes.get("id", "a WN-LMF file")
    stated = ("license", "dc:rights", "dc:creator", "dc:publisher", "url", "citation")
    lines = [f"{key}: {attributes[key]}" for key in stated if attributes.get(key)]
    if not attributes.get("license"):
        lines.append(NO_TERMS)
    title = f"The words, glosses and relations of {name} (version: {attributes.get('version')})"
    return section(title, "\n".join(lines))


def of_tables(folder: Folder) -> str:
    """A folder of tables states its terms in a NOTICE or a LICENSE, as an exported graph does."""
    stated = [folder.read_bytes(name).decode(errors="replace") for name in files_of_terms(folder)]
    return joined(stated) if stated else section("A graph given as tables", "")


def files_of_terms(folder: Folder) -> list[str]:
    files = folder.filesystem.get_file_info(fs.FileSelector(folder.path))
    names = sorted(file.base_name for file in files if file.is_file)
    return [name for name in names if Path(name).stem in (NOTICE, "LICENSE", "LICENCE")]


def of_affect(whole: bool) -> str:
    used = "The affect categories and their synsets" if whole else "The affect categories' names"
    return section(
        f"{used}, from WordNet-Affect",
        "WordNet-Affect 1.1 is by Carlo Strapparava and Alessandro Valitutti, Fondazione Bruno\n"
        "Kessler, under CC BY 3.0: https://creativecommons.org/licenses/by/3.0/",
    )


def of_translations(file: Path, languages: Iterable[str]) -> str:
    """An Open Multilingual Wordnet file opens with `# name`, language, address and licence."""
    with file.open("rb") as stream:
        start = stream.read(4096)
    text = start.decode("utf-16" if start[:2] in _UTF_16_MARKS else "utf-8-sig", "replace")
    header = takewhile(lambda line: line.lstrip('"').startswith("#"), text.splitlines())
    stated = "\n".join(line.strip('"# \t').replace("\t", ", ") for line in header)
    return section(f"The lemmas in {', '.join(languages)}", stated)
