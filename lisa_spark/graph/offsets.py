"""Synset ids made of offsets, which mean nothing outside the WordNet that they came from."""

import re
from collections import Counter
from collections.abc import Collection, Set

# An offset is a byte position, so another WordNet's starts a synset here only by chance.
SHARE_FOUND = 0.9

OFFSET_ID = re.compile(r"([0-9]{1,8})-([nvasr])")
_RELEASE = re.compile(r"(?<![a-z])o?ewn|(?<!\d)(?:3\.?[01]|(?<=eng-)\d\d)(?!\d)")


def release(label: str) -> str | None:
    """The English wordnet that a version or an id's prefix names, if it is clear."""
    found = _RELEASE.search(label.lower())
    if not found:
        return None
    name = found[0]
    return "Open English WordNet" if "ewn" in name else f"WordNet {name[0]}.{name[-1]}"


def synset_id(offset: str, pos: str) -> str:
    return f"{offset:0>8}-{pos.replace('s', 'a')}"


def foreign_parts(listed: Set[str], present: Collection[str]) -> set[str]:
    """The parts of speech in which too few of a file's ids are present to be this wordnet's."""
    total = Counter(synset[-1] for synset in listed)
    found = Counter(synset[-1] for synset in listed if synset in present)
    return {pos for pos in total if found[pos] < SHARE_FOUND * total[pos]}
