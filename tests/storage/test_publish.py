import json
import signal
import subprocess
import sys

import pytest

from lisa_spark.errors import InputError
from lisa_spark.runtime.sql import sql_settings
from lisa_spark.storage.folders import Folder
from lisa_spark.storage.publish import Kind, listed_files, publish

SAMPLE = Kind("sample", "marker.json")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "new folder" / "out [1]"


def write(out, text, during=lambda: None):
    with publish(out, SAMPLE) as draft:
        draft.write_bytes("data", text.encode())
        for name in ("table/part-0", "table/.part-0.crc", "table/_SUCCESS", "table/._SUCCESS.crc"):
            draft.write_bytes(name, b"")
        during()
        marker = {"format": SAMPLE.format, "files": listed_files(draft)}
        draft.write_bytes(SAMPLE.marker, json.dumps(marker).encode())


def fail():
    raise RuntimeError


def test_output_is_replaced_whole_and_nothing_is_left_over(out):
    write(out, "old")
    write(f"file://{out}", "new")
    assert (out / "data").read_text() == "new"
    assert [path for path in out.parent.iterdir() if path.is_dir()] == [out]


def test_a_failure_leaves_the_previous_output(out):
    write(out, "old")
    with pytest.raises(RuntimeError):
        write(out, "new", fail)
    assert (out / "data").read_text() == "old"
    assert [path for path in out.parent.iterdir() if path.is_dir()] == [out]


def test_the_next_job_recovers_from_a_kill_in_mid_swap(out):
    write(out, "old")
    out.rename(out.with_name(f".{out.name}.previous"))
    out.with_name(f".{out.name}.building-killed").mkdir()
    with pytest.raises(RuntimeError):
        write(out, "new", fail)
    assert (out / "data").read_text() == "old"
    assert [path for path in out.parent.iterdir() if path.is_dir()] == [out]


@pytest.mark.parametrize("name", ["thesis.txt", "marker.json"])
def test_another_folder_is_never_overwritten(out, name):
    out.mkdir(parents=True)
    (out / name).write_text("{}")
    for target in (out, out / name):
        with pytest.raises(InputError, match="left as it is"):
            write(target, "new")
    assert (out / name).read_text() == "{}"


@pytest.mark.parametrize("name", ["notes.txt", "table/mine.csv", "table/.hidden", "table/_a.crc"])
def test_a_users_file_anywhere_inside_is_not_lost(out, name):
    write(out, "old")
    for during in ((out / name).touch, fail):  # put there during the job, and before it
        with pytest.raises(InputError, match=name):
            write(out, "new", during)
    assert (out / name).exists()


def test_sigterm_leaves_no_draft(out):
    program = """if True:
        import signal, sys
        from lisa_spark.storage.publish import publish
        with publish(sys.argv[1], None) as draft:
            draft.write_bytes("data", b"half")
            signal.raise_signal(signal.SIGTERM)"""
    assert subprocess.run([sys.executable, "-c", program, out]).returncode == 128 + signal.SIGTERM
    assert not [path for path in out.parent.iterdir() if path.is_dir()]


def test_a_second_job_on_the_same_folder_is_refused(out):
    def second():
        with pytest.raises(InputError, match="Another job"):
            write(out, "second")

    write(out, "first", second)
    assert (out / "data").read_text() == "first"


def test_a_symbolic_link_stays_one(out, tmp_path):
    write(out, "old")
    (tmp_path / "link").symlink_to(out)
    write(tmp_path / "link", "new")
    assert (tmp_path / "link").is_symlink()
    assert (out / "data").read_text() == "new"


def test_what_only_hadoop_reads_is_swapped_and_read_through_spark(spark, tmp_path):
    """viewfs over a local folder takes the code path of HDFS."""
    uri = "viewfs://tests/data/out"
    with sql_settings(spark, {"fs.viewfs.mounttable.tests.link./data": tmp_path.as_uri()}):
        write(uri, "old")
        write(uri, "new")
        assert Folder.at(uri).read_bytes("data") == (tmp_path / "out/data").read_bytes() == b"new"
        assert [path.name for path in tmp_path.iterdir()] == ["out"]
        (tmp_path / "out/table/notes.txt").touch()
        with pytest.raises(InputError, match=r"notes\.txt"):
            write(uri, "newer")
