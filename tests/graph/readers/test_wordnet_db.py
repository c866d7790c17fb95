import io
import tarfile
import zipfile

import pytest

from lisa_spark.errors import InputError
from lisa_spark.graph.readers import archives, modern, princeton
from lisa_spark.graph.readers.wordnet_db import read_database


def rows(table):
    return list(zip(*table.to_pydict().values(), strict=True))


def save(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_keeps_glosses_lemmas_sense_order_counts_and_exceptions(database):
    wordnet = read_database(database, "dict")
    assert wordnet.version == "9.1"
    assert wordnet.synsets.to_pylist()[4] == {
        "id": "00000020-n",
        "pos": "n",
        "name": "joy.n.02",
        "lexname": "noun.feeling",
        "gloss": "great happiness",
        "examples": ["tears of joy", "joy is brief"],
        "lemmas": ["joy", "High Spirits"],
    }
    assert {row for row in rows(wordnet.lemmas) if row[0] in ("joy", "aglow", "high spirits")} == {
        ("aglow", "a", "00000020-a", "aglow%5:00:00:joyful:00", 1, 2),
        ("joy", "n", "00000020-n", "joy%1:12:00::", 2, 7),
        ("joy", "n", "00000030-n", "joy%1:18:01::", 1, 0),
        ("high spirits", "n", "00000020-n", "high_spirits%1:12:00::", 1, 0),
    }
    assert rows(wordnet.exceptions) == [("joyes", "n", "joy"), ("joyes", "n", "high spirits")]
    assert {
        ("00000020-n", "00000010-n", "hypernym"),
        ("00000020-n", "00000010-a", "derivation"),
        ("00000010-a", "00000020-a", "similar_to"),
        ("00000010-r", "00000010-a", "pertainym"),
    } <= set(rows(wordnet.relations))


def test_every_packing_gives_the_same_wordnet(database, read, tmp_path):
    windows = {name: content.replace(b"\n", b"\r\n") for name, content in database.items()}
    with tarfile.open(tmp_path / "wn.tar.gz", "w:gz") as tar:
        tar.add(save(tmp_path / "plain", database), "WordNet/dict")
    paths = [
        tmp_path / "plain",
        save(tmp_path / "above" / "dict", windows).parent,
        zipped(tmp_path / "wn.zip", {f"wn/{name}": data for name, data in database.items()}),
        tmp_path / "wn.tar.gz",
    ]
    assert [read(path) for path in paths] == [read_database(database, "dict")] * 4


def test_counts_come_from_the_sense_index_without_a_count_list(database):
    files = {name: content for name, content in database.items() if name != "cntlist.rev"}
    assert read_database(files, "dict").report == {"absent_files": ["cntlist.rev"]}
    files["index.sense"] = b"joy%1:12:00:: 00000020 2 5\n"
    assert sorted(read_database(files, "dict").lemmas["count"].to_pylist())[-2:] == [0, 5]


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("data.noun", lambda data: data[:-9], "data.noun ends in the middle of a line"),
        ("data.noun", lambda data: data[: data.index(b"00000030 18")], "list 8 word senses"),
        ("data.verb", lambda data: b"", "the data files hold 7"),
        ("data.noun", lambda data: data.replace(b"n 02 joy", b"n zz joy"), "line 3 of data.noun"),
        ("data.adv", lambda data: b"\xff" + data, "data.adv is not UTF-8"),
        ("data.adv", lambda data: b"0" * 200_000 + data, "line over 100,000"),
        ("index.noun", lambda data: data[:29], "line 3 of data.noun .* index does not list it"),
        ("index.noun", lambda data: data[:20], "faulty line in an index"),
        ("index.adv", lambda data: None, "lacks index.adv"),
    ],
)
def test_a_damaged_database_is_refused(database, name, damage, message):
    files = database | {name: damage(database[name])}
    with pytest.raises(InputError, match=message):
        read_database({name: data for name, data in files.items() if data is not None}, "dict")


@pytest.mark.parametrize("name", ["data.noun", "data.adj", "index.noun", "cntlist.rev"])
def test_any_damage_gives_a_wordnet_or_a_clear_error(database, survives_damage, name):
    survives_damage(database[name], lambda data: read_database(database | {name: data}, "dict"))


def test_any_damage_to_a_zip_gives_a_clear_error(database, survives_damage, read, tmp_path):
    path = zipped(tmp_path / "wn.zip", database)
    survives_damage(path.read_bytes(), lambda data: path.write_bytes(data) and read(path))


def test_a_path_without_exactly_one_wordnet_is_refused(database, read, tmp_path):
    for name in ("old", "new"):
        save(tmp_path / "two" / name, database)
    (tmp_path / "empty").mkdir()
    for path, message in {
        tmp_path / "absent": "does not exist",
        tmp_path / "empty": "holds no wordnet",
        zipped(tmp_path / "notes.zip", {"notes.txt": b"hello"}): "holds no wordnet",
        tmp_path / "two": "several wordnets: new, old",
        tmp_path / "two" / "old" / "data.noun": "Name its folder",
    }.items():
        with pytest.raises(InputError, match=message):
            read(path)


def test_an_archive_past_the_limit_is_refused_unread(read, tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 2**20)
    with tarfile.open(tmp_path / "wn.tar.xz", "w:xz") as tar:
        member = tarfile.TarInfo("data.noun")
        member.size = 2**21
        tar.addfile(member, io.BytesIO(bytes(2**21)))
    for path in (tmp_path / "wn.tar.xz", zipped(tmp_path / "wn.zip", {"data.noun": bytes(2**21)})):
        with pytest.raises(InputError, match="limit of 1 MB"):
            read(path)


def test_wordnet_30_agrees_with_its_own_sense_index(graph):
    lines = map(str.split, princeton.files("")["index.sense"].decode().splitlines())
    expected = {key: (offset, int(rank), int(count)) for key, offset, rank, count in lines}
    lemmas = rows(graph.read("lemmas", ["key", "synset", "rank", "count"]))
    found = {key: (synset[:8], rank, count) for key, synset, rank, count in lemmas}
    assert {key: sense for key, sense in found.items() if ":99:" not in key} == expected
    added = graph.info["report"]["wordnet"]["added"]["synsets"]
    assert graph.info["counts"]["vertices"] - len(graph.hierarchy.parents) - added == 117_659
    links = [relation for entry in modern.entries() for relation, _ in entry.relations]
    assert graph.info["relations"]["hypernym"] - links.count("hypernym") == 89_089
