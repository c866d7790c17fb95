"""Whatever happens to a build, the lexicon that it was to replace stays whole."""

import shutil
import signal
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from lisa_spark.build.pipeline import LEXICON
from lisa_spark.lexicon.store import LexiconStore
from lisa_spark.storage.publish import publish
from tests.cluster.jobs import (
    LISA,
    SUBMIT,
    Job,
    assert_no_stack_trace,
    assert_one_error,
    assert_same_lexicon,
    build_id,
    leftovers,
    run,
)

pytestmark = pytest.mark.slow

QUICK = ["--engine", "dijkstra"]


def assert_untouched(out, reference):
    assert build_id(out) == build_id(reference)
    assert_same_lexicon(out, reference)


def test_the_driver_is_killed_at_each_stage(inputs, reference, out, tmp_path):
    """A stage's line is printed as it ends, so each kill lands in the next."""
    command = [*LISA, "build", *inputs, "--out", out]
    for line, options in [
        ("Seeds:", QUICK),
        ("superstep 1", []),
        ("Propagating:", QUICK),
        ("Refining:", QUICK),
    ]:
        with Job(*command, *options, TMPDIR=str(tmp_path), SPARK_LOCAL_DIRS=str(tmp_path)) as job:
            job.wait_for(line)
            job.send(signal.SIGKILL)
            assert job.finish() == -signal.SIGKILL
        assert_untouched(out, reference)
        assert len(leftovers(out)) == 1  # each build clears away the last one's

    with Job(*command, *QUICK, TMPDIR=str(tmp_path), SPARK_LOCAL_DIRS=str(tmp_path)) as job:
        job.wait_for("Writing senses and words:")
        job.send(signal.SIGKILL)
    assert_same_lexicon(out, reference)  # the old build or the new


def test_the_jvm_alone_is_killed(inputs, reference, out, tmp_path):
    with Job(*LISA, "build", *inputs, "--out", out, SPARK_LOCAL_DIRS=str(tmp_path)) as job:
        job.wait_for("superstep 1")
        (java,) = psutil.Process(job.process.pid).children()
        java.kill()
        assert job.finish() == 1
    assert_one_error(job.output, "JVM ended")
    assert_untouched(out, reference)
    assert not leftovers(out)


@pytest.mark.parametrize(
    ("launcher", "number"),
    [(LISA, signal.SIGTERM), (SUBMIT, signal.SIGINT)],
    ids=["lisa, SIGTERM", "spark-submit, Ctrl-C"],
)
def test_an_interrupt(launcher, number, inputs, reference, out):
    with Job(*launcher, "build", *inputs, "--out", out) as job:
        job.wait_for("superstep 1")
        job.send(number)
        assert job.finish() == 1
    assert job.output.endswith("Aborted!\n"), job.output
    assert "Propagating:" not in job.output
    assert_no_stack_trace(job.output)
    assert_untouched(out, reference)
    assert not leftovers(out)


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", disk]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("this user cannot mount a tmpfs")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.mark.parametrize(
    ("launcher", "line"),
    [(LISA, None), (SUBMIT, "Propagating:")],
    ids=["full from the start", "full while tasks write"],
)
def test_a_full_disk(launcher, line, inputs, reference, small_disk):
    out = shutil.copytree(reference, small_disk / "lexicon")
    with Job(*launcher, "build", *inputs, *QUICK, "--out", out) as job:
        if line:
            job.wait_for(line)
        with pytest.raises(OSError, match="No space"):
            (small_disk / "filler").write_bytes(bytes(8 * 2**20))
        assert job.finish() == 1
    assert_one_error(job.output, "No space left on device")
    assert "Make room" in job.output
    assert_untouched(out, reference)
    assert not leftovers(out)


def test_two_builds_on_one_folder(inputs, reference, out):
    out.with_name(f".{out.name}.building-killed").mkdir()
    command = [*LISA, "build", *inputs, *QUICK, "--out", out]
    with Job(*command) as first:
        first.wait_for("Seeds:")
        first.send(signal.SIGSTOP)
        assert_one_error(run(*command, status=1), "Another job is writing")
        assert_untouched(out, reference)
        first.send(signal.SIGCONT)
        assert first.finish() == 0, first.output
    assert build_id(out) != build_id(reference)
    assert_same_lexicon(out, reference)
    assert not leftovers(out)


def test_a_reader_never_sees_a_mix(spark, lisa, tiny_wordnet, reference, out, tmp_path):
    def contents(folder):
        store = LexiconStore.open(folder, also=("vertices",))
        sizes = (len(store.table(name)) for name in ("vertices", "senses", "words"))
        return store.manifest.build_id, *sizes

    def read():
        seen = set()
        while not done.is_set():
            seen.add(contents(out))
        return seen

    done = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        reader = pool.submit(read)
        try:
            assert lisa("build", "--wordnet", tiny_wordnet, *QUICK, "--out", out).exit_code == 0
            other = shutil.copytree(out, tmp_path / "other")
            for source in [reference, other] * 15:  # a build's last step, many times over
                with publish(out, LEXICON) as draft:
                    shutil.copytree(source, draft.path, dirs_exist_ok=True)
        finally:
            done.set()
    assert reader.result() == {contents(reference), contents(other)}


def test_a_master_that_makes_no_sense(inputs, tmp_path):
    output = run(*LISA, "build", *inputs, "--master", "lokal", "--out", tmp_path / "x", status=1)
    assert_one_error(output, "aster")
