"""A master and two workers whose Python has the dependencies and not the package."""

import subprocess
import sysconfig
import time
import venv

import pandas as pd
import psutil
import pytest

from lisa_spark import Lexicon
from tests.cluster.jobs import (
    CHECKOUT,
    LISA,
    SUBMIT,
    Job,
    assert_no_stack_trace,
    assert_same_lexicon,
    build_id,
    leftovers,
    run,
    word,
)

pytestmark = pytest.mark.slow

SCRIPT = CHECKOUT / "tools" / "local_cluster.sh"
# Executors live for seconds here, so the optimising compiler would only cost time.
QUICK_JVM = {"JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    """A folder named in a .pth file is searched, but its editable installs are not."""
    folder = tmp_path_factory.mktemp("python")
    venv.create(folder, symlinks=True)
    packages = next(folder.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    python = folder / "bin" / "python"
    tried = subprocess.run(
        [python, "-c", "import pyarrow, lisa_spark"], cwd=folder, capture_output=True, text=True
    )
    assert "No module named 'lisa_spark'" in tried.stderr
    return str(python)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The master's URL, and the two workers' processes."""
    folder = tmp_path_factory.mktemp("cluster")
    with Job(SCRIPT, "start", folder, **QUICK_JVM) as starting:
        assert starting.finish() == 0, starting.output
        daemons = [psutil.Process(int(pid.read_text())) for pid in sorted(folder.glob("*.pid"))]
        yield starting.output.strip(), daemons[1:]
        run(SCRIPT, "stop", folder)
        assert not [each for each in daemons if each.is_running() and each.status() != "zombie"]


def test_spark_submit_builds_the_same_lexicon(cluster, bare_python, inputs, reference, tmp_path):
    """The driver lacks the package too, and imports it from the zip, as in cluster deploy mode."""
    master, _ = cluster
    output = run(
        *(*SUBMIT, "--master", master, "--properties-file", CHECKOUT / "conf/cluster.properties"),
        *("build", *inputs, "--out", tmp_path / "lexicon"),
        PYSPARK_PYTHON=bare_python,
        PYSPARK_DRIVER_PYTHON=bare_python,
        LISA_CACHE=str(tmp_path / "cache"),  # so that the export runs from the zip
    )
    assert_no_stack_trace(output)
    assert_same_lexicon(tmp_path / "lexicon", reference)
    assert not leftovers(tmp_path / "lexicon")


def test_spark_submit_scores_as_python_does(cluster, bare_python, reference, tmp_path):
    master, _ = cluster
    texts = [f"{word(number)} and not {word(number + 10)}" for number in range(200)]
    (tmp_path / "texts").mkdir()
    for part in (0, 1):
        pd.DataFrame({"body": texts[part::2]}).to_parquet(tmp_path / f"texts/{part}.parquet")
    run(
        *(*SUBMIT, "--master", master, "score", tmp_path / "texts", "--text", "body"),
        *("--lexicon", reference, "--out", tmp_path / "scored"),
        PYSPARK_PYTHON=bare_python,
        PYSPARK_DRIVER_PYTHON=bare_python,
    )
    scored = pd.read_parquet(tmp_path / "scored").set_index("body").loc[texts]
    expected = Lexicon.open(reference).score_texts(texts).to_pandas()
    assert expected["valence"].nunique() > 20  # most of these words are too weak to count
    pd.testing.assert_frame_equal(scored.reset_index(drop=True), expected, rtol=0, atol=1e-12)


def test_lisa_build_outlives_an_executor(cluster, bare_python, inputs, reference, out, tmp_path):
    master, workers = cluster
    log = tmp_path / "spark.log"
    command = [*LISA, "build", "--master", master, *inputs, "--out", out]
    with Job(*command, PYSPARK_PYTHON=bare_python, LISA_SPARK_LOG=str(log)) as job:
        job.wait_for("superstep 1")
        while len(list(out.parent.glob(".*.building-*/_scratch/checkpoints/*/rdd-*"))) < 2:
            assert job.process.poll() is None
            time.sleep(0.05)
        max(workers[0].children(), key=psutil.Process.create_time).kill()
        assert "Propagating:" not in job.output
        assert job.finish() == 0, job.output
    assert "Lost executor" in log.read_text()
    assert build_id(out) != build_id(reference)
    assert_same_lexicon(out, reference)
    assert not leftovers(out)
