"""manifest.json: what makes a folder a lexicon, and how it was built."""

import json
from dataclasses import MISSING, asdict, dataclass, field, fields
from typing import Any, Self, get_origin

from lisa_spark.errors import LexiconError

MANIFEST = "manifest.json"
KIND = "lexicon"
FORMAT = f"lisa-spark {KIND}"
FORMAT_VERSION = 2


# No pydantic here: importing it would take as long as opening a lexicon does.
@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: str = FORMAT
    format_version: int
    build_id: str
    built_at: str
    engine: str
    supersteps: int
    wordnet_version: str
    inputs: dict[str, str]  # the checksum of each
    settings: dict[str, Any]
    columns: list[str]  # the scores
    languages: list[str]  # of `translated_words`
    counts: dict[str, int]
    report: dict[str, Any]  # what was linked, and what was dropped
    inflected: list[str]  # lemmas that are read as inflections: `stole` is seldom the scarf
    user_seeds: list[str]  # synsets
    user_words: list[str]
    # Those of `--seeds` that no synset holds, with their scores; None ignores a word.
    own_words: dict[str, dict[str, float] | None] = field(default_factory=dict)
    seconds: dict[str, float] = field(default_factory=dict)  # by stage
    # A compact lexicon rounds its scores to so many decimals, and leaves WordNet's text out.
    decimals: int = 0
    files: dict[str, int] = field(default_factory=dict)  # the size of each

    @property
    def is_compact(self) -> bool:
        return self.decimals > 0

    @classmethod
    def parse(cls, content: bytes, location: str) -> Self:
        try:
            stored = json.loads(content)
        except ValueError as error:
            raise damaged(location, f"{MANIFEST} is not whole JSON ({error})") from None
        if not isinstance(stored, dict) or stored.get("format") != FORMAT:
            raise LexiconError(f"{location} is not a lexicon: its {MANIFEST} is another program's.")
        version = stored.get("format_version")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise LexiconError(
                f"The lexicon at {location} has the newer format version {version}, and this "
                f"release reads up to {FORMAT_VERSION}. Upgrade lisa-spark, or build it again."
            )
        for each in fields(cls):
            needed = each.name == "files" or each.default is each.default_factory is MISSING
            kind: Any = get_origin(each.type) or each.type
            if (needed or each.name in stored) and not isinstance(stored.get(each.name), kind):
                raise damaged(location, f"{MANIFEST} has no valid `{each.name}`")
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)

    def as_json(self) -> str:
        return json.dumps(self.as_dict(), indent=2) + "\n"


def damaged(location: str, cause: str) -> LexiconError:
    return LexiconError(
        f"The lexicon at {location} is damaged: {cause}. Copy it again, or rebuild it."
    )
