"""Wordnets in WN-LMF XML, versions 1.0 to 1.4. Several files or lexicons make one wordnet."""

import re
from dataclasses import dataclass, field, replace
from typing import IO

from lisa_spark.errors import InputError
from lisa_spark.graph import notices
from lisa_spark.graph.model import EXCEPTIONS, LEMMAS, RELATIONS, SYNSETS, Wordnet, table_of
from lisa_spark.graph.offsets import synset_id
from lisa_spark.graph.readers.lemma_tables import assemble
from lisa_spark.graph.readers.xml_stream import Attributes, ContentError, attribute, parse_xml
from lisa_spark.graph.relations import FROM_LMF

_OFFSET_ID = re.compile(r".+-([0-9]{8})-([nvasr])")
_SENSE_KEY = re.compile(r"[^%]+%[1-5]:\d\d:\d\d:[^:]*:\d*")
# oewn-glad__5.00.00.willing.00 is the sense key glad%5:00:00:willing:00.
_KEY_IN_ID = re.compile(r"__([1-5])\.(\d\d)\.(\d\d)\.(.*)\.(\d*)$")
_ESCAPES = {"-ap-": "'", "-apos-": "'", "-sp-": "_", "-sl-": "/", "-sol-": "/", "--": "-"}
_ESCAPE = re.compile("|".join(_ESCAPES))


@dataclass(slots=True)
class _Entry:
    id: str
    word: str = ""
    pos: str = ""
    senses: int = 0


@dataclass(slots=True)
class _Sense:
    id: str
    entry: _Entry
    synset: str
    identifier: str
    order: int
    count: int = 0


@dataclass(slots=True)
class _Synset:
    id: str
    pos: str
    lexname: str | None
    members: str
    gloss: str = ""
    examples: list[str] = field(default_factory=list)


class LmfReader:
    """Feed it each file, then take the wordnet. It keeps rows, never the XML tree."""

    def __init__(self) -> None:
        self.documents = 0
        self._versions: list[str] = []
        self._notices: list[str] = []
        self._entries: dict[str, _Entry] = {}
        self._senses: list[_Sense] = []
        self._synsets: list[_Synset] = []
        self._relations: list[tuple[str, str, str]] = []
        self._forms: list[tuple[str, _Entry]] = []
        self._in_document = False
        # The elements that are open.
        self._entry: _Entry | None = None
        self._sense: _Sense | None = None
        self._synset: _Synset | None = None
        self._owner: str | None = None

    def feed(self, stream: IO[bytes], source: str) -> None:
        self.documents += 1
        self._in_document = False
        parse_xml(stream, source, self._start, self._end)

    def wordnet(self, source: str) -> Wordnet:
        if not self._synsets:
            raise InputError(
                f"{source} holds no <Synset>. If it extends another wordnet, put both files in "
                "one folder and name the folder."
            )
        ids = self._short_ids()
        members: dict[str, list[_Sense]] = {}
        senses = []
        for sense in self._senses:
            if sense.entry.word:  # An extension's entry has none unless its base was read too.
                members.setdefault(sense.synset, []).append(sense)
                synset = ids.get(sense.synset)
                senses.append(
                    (sense.entry.word, None, synset, _key(sense), sense.order, sense.count)
                )
        rows = [
            _row(synset, ids[synset.id], members.get(synset.id, [])) for synset in self._synsets
        ]
        parts = {row[0]: row[1] for row in rows}
        ends = {sense.id: ids.get(sense.synset) for sense in self._senses} | ids
        relations = []
        for owner, target, name in self._relations:
            src = ends.get(owner)
            verbs = name == "similar_to" and parts.get(src) == "v"
            relations.append((src, ends.get(target), "verb_group" if verbs else name))
        forms = [(form, entry.pos, entry.word) for form, entry in self._forms if entry.word]
        wordnet = assemble(
            source,
            ", ".join(dict.fromkeys(self._versions)) or "unknown",
            synsets=table_of(rows, SYNSETS),
            relations=table_of(relations, RELATIONS),
            senses=table_of(senses, LEMMAS),
            exceptions=table_of(forms, EXCEPTIONS),
        )
        return replace(wordnet, notice=notices.joined(self._notices))

    def _short_ids(self) -> dict[str, str]:
        """oewn-07550398-n is 07550398-n, as in the database form, unless lexicons would clash."""
        ids = {
            synset.id: synset_id(*found.groups())
            if (found := _OFFSET_ID.fullmatch(synset.id))
            else synset.id
            for synset in self._synsets
        }
        return ids if len(set(ids.values())) == len(ids) else {name: name for name in ids}

    def _start(self, tag: str, attributes: Attributes) -> None:
        if not self._in_document and tag != "LexicalResource":
            raise ContentError(
                f"it starts with <{tag}>. Pass --wordnet a WN-LMF file, which starts with "
                "<LexicalResource>"
            )
        self._in_document = True
        if tag in ("SynsetRelation", "SenseRelation") and self._owner:
            name = attribute(tag, attributes, "relType")
            if name == "other":
                name = attributes.get("dc:type") or name
            target = attribute(tag, attributes, "target")
            self._relations.append((self._owner, target, FROM_LMF.get(name, name)))
        elif tag in ("LexicalEntry", "ExternalLexicalEntry"):
            name = attribute(tag, attributes, "id")
            self._entry = self._entries.setdefault(name, _Entry(name))
        elif tag in ("Lemma", "Form", "Sense") and self._entry:
            self._start_in_entry(self._entry, tag, attributes)
        elif tag == "Synset":
            self._owner = attribute(tag, attributes, "id")
            lexname = attributes.get("lexfile") or attributes.get("dc:subject")
            pos, members = attributes.get("partOfSpeech", ""), attributes.get("members", "")
            self._synset = _Synset(self._owner, pos, lexname, members)
            self._synsets.append(self._synset)
        elif tag in ("ExternalSense", "ExternalSynset"):
            self._owner = attribute(tag, attributes, "id")
        elif tag in ("Lexicon", "LexiconExtension"):
            self._versions.append(f"{attributes.get('id', '')} {attributes.get('version', '')}")
            self._notices.append(notices.of_lmf(attributes))

    def _start_in_entry(self, entry: _Entry, tag: str, attributes: Attributes) -> None:
        if tag == "Lemma":
            word = attribute(tag, attributes, "writtenForm")
            if entry.word not in ("", word):
                raise ContentError(f"two entries have the id {entry.id!r}. Give each its own")
            entry.word, entry.pos = word, attributes.get("partOfSpeech", "").replace("s", "a")
        elif tag == "Form":
            self._forms.append((attribute(tag, attributes, "writtenForm"), entry))
        else:
            entry.senses += 1
            self._owner = attribute(tag, attributes, "id")
            order = _number(attributes.get("n") or str(entry.senses), "a sense's `n`")
            synset = attribute(tag, attributes, "synset")
            identifier = attributes.get("dc:identifier", "")
            self._sense = _Sense(self._owner, entry, synset, identifier, order)
            self._senses.append(self._sense)

    def _end(self, tag: str, text: str) -> None:
        if tag in ("Sense", "Synset", "ExternalSense", "ExternalSynset"):
            self._sense = self._synset = self._owner = None
        elif tag in ("LexicalEntry", "ExternalLexicalEntry"):
            self._entry = None
        elif tag in ("Definition", "ILIDefinition") and self._synset:
            self._synset.gloss = self._synset.gloss or " ".join(text.split())
        elif tag == "Example" and self._synset:
            self._synset.examples.append(re.sub(r'^"([^"]*)"$', r"\1", " ".join(text.split())))
        elif tag == "Count" and self._sense:
            self._sense.count = min(self._sense.count + _number(text, "a <Count>"), 2**31 - 1)


def _number(text: str, what: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        raise ContentError(f"{what} is {text[:20]!r}. Write a whole number")
    return int(text)


def _key(sense: _Sense) -> str | None:
    if _SENSE_KEY.fullmatch(sense.identifier):
        return sense.identifier.lower()
    if not (found := _KEY_IN_ID.search(sense.id)):
        return None
    # The word comes from the entry, since releases escape it in ids in different ways.
    tail = _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], ":".join(found.groups()))
    return f"{sense.entry.word.replace(' ', '_')}%{tail}".lower()


def _row(synset: _Synset, name: str, senses: list[_Sense]) -> tuple:
    # `members` names senses or, in Open English WordNet, entries.
    places = {member: place for place, member in enumerate(synset.members.split())}
    senses = sorted(senses, key=lambda s: places.get(s.id, places.get(s.entry.id, len(places))))
    words = list(dict.fromkeys(sense.entry.word.replace("_", " ") for sense in senses))
    pos = synset.pos or next((sense.entry.pos for sense in senses), "")
    return name, pos, None, synset.lexname, synset.gloss, synset.examples, words
