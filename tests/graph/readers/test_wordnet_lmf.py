import bz2
import gzip
import io
import lzma
import tarfile
from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisa_spark.errors import InputError
from lisa_spark.graph.readers import archives, xml_stream
from lisa_spark.graph.readers.wordnet_lmf import LmfReader

SAMPLE = """
<LexicalEntry id="x-glad-a"><Lemma writtenForm="glad" partOfSpeech="s"/>
  <Form writtenForm="gladder"/>
  <Sense id="x-glad__5.00.00.devil-ap-s-sp-own.01" n="1" synset="x-00000002-s">
    <SenseRelation relType="other" dc:type="agent" target="x-ring"/>
    <SenseRelation relType="antonym" target="x-absent"/>
  </Sense>
  <Sense id="x-glad-0" n="0" synset="x-00000001-a" dc:identifier="glad%3:00:00::">
    <Count>3</Count><Count>4</Count>
  </Sense>
  <Sense id="x-glad-9" n="2" synset="x-absent"/>
</LexicalEntry>
<LexicalEntry id="x-up-a"><Lemma writtenForm="Up Beat" partOfSpeech="a"/>
  <Sense id="x-up" synset="x-00000001-a"/></LexicalEntry>
<LexicalEntry id="x-ring-v"><Lemma writtenForm="ring" partOfSpeech="v"/>
  <Sense id="x-ring" synset="x-ring-1"/></LexicalEntry>
<Synset id="x-00000001-a" partOfSpeech="a" lexfile="adj.all" members="x-up x-glad-a">
  <Definition> feeling
    joy </Definition><Example>"a glad heart"</Example>
  <SynsetRelation relType="similar" target="x-00000002-s"/>
</Synset>
<Synset id="x-00000002-s" partOfSpeech="s"/>
<Synset id="x-ring-1">
  <SynsetRelation relType="similar" target="x-ring-1"/>
  <SynsetRelation relType="is_caused_by" target="x-00000001-a"/>
  <SynsetRelation relType="eq_synonym" target="x-00000001-a"/>
</Synset>
<Synset id="x-and" partOfSpeech="c"/>
"""


def document(body):
    return (
        f'<LexicalResource><Lexicon id="x" version="2">{body}</Lexicon></LexicalResource>'.encode()
    )


def parse(content):
    reader = LmfReader()
    reader.feed(io.BytesIO(content), "x.xml")
    return reader.wordnet("x.xml")


def rows(table):
    return list(zip(*table.to_pydict().values(), strict=True))


def test_synsets_senses_and_forms():
    wordnet = parse(document(SAMPLE))
    assert rows(wordnet.synsets) == [
        (
            *("00000001-a", "a", "up_beat.a.01", "adj.all", "feeling joy"),
            *(["a glad heart"], ["Up Beat", "glad"]),
        ),
        ("00000002-a", "a", "glad.a.02", None, "", [], ["glad"]),
        ("x-ring-1", "v", "ring.v.01", None, "", [], ["ring"]),
    ]
    assert rows(wordnet.lemmas) == [
        ("glad", "a", "00000002-a", "glad%5:00:00:devil's_own:01", 2, 0),
        ("glad", "a", "00000001-a", "glad%3:00:00::", 1, 7),
        ("up beat", "a", "00000001-a", None, 1, 0),
        ("ring", "v", "x-ring-1", None, 1, 0),
    ]
    assert rows(wordnet.exceptions) == [("gladder", "a", "glad")]
    assert wordnet.report == {"other_parts_of_speech": 1, "dangling_senses": 1}


def test_relations_take_our_names_or_keep_their_own():
    assert rows(parse(document(SAMPLE)).relations) == [
        ("00000002-a", "x-ring-1", "agent"),
        ("00000002-a", None, "antonym"),
        ("00000001-a", "00000002-a", "similar_to"),
        ("x-ring-1", "x-ring-1", "verb_group"),
        ("x-ring-1", "00000001-a", "caused_by"),
        ("x-ring-1", "00000001-a", "eq_synonym"),
    ]


def test_lexicons_that_share_offsets_keep_their_prefixes():
    body = (
        '<Synset id="en-00000001-n" partOfSpeech="n"/><Synset id="es-00000001-n" partOfSpeech="n"/>'
    )
    assert parse(document(body)).synsets["id"].to_pylist() == ["en-00000001-n", "es-00000001-n"]


def test_compressed_and_packed_files_equal_the_plain_one(read, tiny, tiny_wordnet, tmp_path):
    for name, module in {"a.xml.gz": gzip, "b.xml.xz": lzma, "no-suffix": bz2}.items():
        (tmp_path / name).write_bytes(module.compress(tiny_wordnet.read_bytes()))
    with tarfile.open(tmp_path / "release.tar.xz", "w:xz") as tar:
        tar.add(tiny_wordnet, "release/tiny.xml")
    assert [read(path) for path in tmp_path.iterdir()] == [tiny] * 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not well-formed"),
        (document(SAMPLE)[:900], "not well-formed XML: .* line"),
        (b"<html/>", "starts with <html>"),
        (document(""), "holds no <Synset>"),
        (document("\n<Synset/>"), "line 2: <Synset> has no `id`"),
        (document('<Synset id="a" partOfSpeech="n"/>' * 2), "more than one synset with the id 'a'"),
        (document(SAMPLE.replace(">3<", ">many<")), "<Count> is 'many'"),
        (document("<a>" * 100_000), "nest deeper than the limit of 32"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]>' + document("&b;"), "entity `b` is declared"),
        (gzip.compress(document(SAMPLE))[:-30], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused(read, tmp_path, content, message):
    (tmp_path / "x.xml").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "x.xml")


def test_limits_on_unpacked_size_and_on_one_tag(read, tmp_path, monkeypatch):
    monkeypatch.setattr(xml_stream, "MAX_TAG_BYTES", 2**20)
    assert len(parse(document(SAMPLE + "<a/>".ljust(1000) * 4000)).synsets) == 3
    with pytest.raises(InputError, match="a tag passes the limit"):
        parse(document(f'<a b="{"c" * 2**22}"/>'))
    monkeypatch.setattr(archives, "MAX_BYTES", 2**20)
    (tmp_path / "x.gz").write_bytes(gzip.compress(b" " * 2**21))
    with pytest.raises(InputError, match="more than the limit of 1 MB"):
        read(tmp_path / "x.gz")


def test_any_damage_gives_a_wordnet_or_a_clear_error(survives_damage):
    survives_damage(document(SAMPLE), parse)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text("aß<&\"'情-", min_size=1, max_size=3), min_size=1, max_size=8))
def test_each_words_senses_are_ranked_in_file_order(words):
    body = "".join(
        f'<LexicalEntry id="e{at}"><Lemma writtenForm={quoteattr(word)}/>'
        f'<Sense id="s{at}" synset="y{at}"/></LexicalEntry>'
        f'<Synset id="y{at}" partOfSpeech="n"><Definition>{escape(word)}</Definition></Synset>'
        for at, word in enumerate(words)
    )
    synsets = parse(document(body)).synsets
    assert synsets["gloss"].to_pylist() == words
    assert synsets["name"].to_pylist() == [
        f"{word}.n.{words[: at + 1].count(word):02d}" for at, word in enumerate(words)
    ]


def test_every_shared_sample_is_read(read, shared_data):
    for path in (shared_data / "wordnets").glob("*.xml"):
        assert len(read(path).synsets) == path.read_text().count("<Synset ")


def test_open_english_wordnets_sense_keys_are_princetons(read, shared_data, princeton):
    keys = read(shared_data / "wordnets" / "wn-verb.emotion.xml").lemmas["key"].to_pylist()
    shared = set(keys) & set(princeton.lemmas["key"].to_pylist())
    assert "lose_one's_temper%2:37:00::" in shared
    assert len(shared) > 0.95 * len(keys)
