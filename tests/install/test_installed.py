"""The package as users get it: in a new environment, away from the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
import zipfile
from importlib import metadata

import pytest

from lisa_spark import Lexicon
from tests.cluster.jobs import CHECKOUT, TIME_OUT, assert_one_error

pytestmark = pytest.mark.slow


class Environment:
    """A new virtual environment. Its commands run in its own folder."""

    def __init__(self, folder, requirement, lowest=False):
        self.folder = folder
        venv.create(folder, symlinks=True)
        # The versions under test, whose jars are known to resolve.
        pins = folder / "constraints.txt"
        names = ("pyspark", "graphframes-py")
        pins.write_text("".join(f"{name}=={metadata.version(name)}\n" for name in names))
        if lowest:
            bounds = re.findall(
                r"^ +([\w-]+)>=([\d.]+)", (CHECKOUT / "setup.cfg").read_text(), re.M
            )
            pins.write_text("".join(f"{name}=={version}\n" for name, version in bounds))
        pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python"]
        self._run([*pip, "install", "--no-compile", "--constraint", pins, requirement])

    def run(self, program, *arguments, status=0, java=True):
        without_java = {"PATH": str(self.folder / "bin"), "JAVA_HOME": ""}
        command = [self.folder / "bin" / program, *arguments]
        return self._run(command, status, **({} if java else without_java))

    def _run(self, command, status=0, **changes):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHONPATH", "PYSPARK_", "SPARK_HOME"))
        }
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=inherited | changes,
            capture_output=True,
            text=True,
            timeout=TIME_OUT,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stderr if status else done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, so it has only what the sdist has too."""
    folder = tmp_path_factory.mktemp("wheel")
    ignored = shutil.ignore_patterns(".*", "out", "dist", "*.egg-info", "__pycache__")
    source = shutil.copytree(CHECKOUT, folder / "source", symlinks=True, ignore=ignored)
    shutil.rmtree(source / "build", ignore_errors=True)
    subprocess.run(
        [sys.executable, "-m", "build", "--outdir", folder, source], check=True, cwd=folder
    )
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def with_spark(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("with-spark")
    yield Environment(folder, f"{wheel}[spark]")
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def without_spark(wheel, tmp_path_factory):
    """With the lowest version that we declare of each dependency."""
    folder = tmp_path_factory.mktemp("without-spark")
    yield Environment(folder, wheel, lowest=True)
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def built(with_spark, tiny_wordnet):
    with_spark.run("lisa", "build", "--wordnet", tiny_wordnet)
    return with_spark.folder / "out/lexicon"


def test_the_wheel_has_every_file_of_the_package(wheel):
    package = CHECKOUT / "lisa_spark"
    files = [each for each in package.rglob("*") if each.is_file() and each.suffix != ".pyc"]
    expected = {path.relative_to(CHECKOUT).as_posix() for path in files}
    assert "lisa_spark/profiles/paper.toml" in expected
    assert not expected - set(zipfile.ZipFile(wheel).namelist())


def assert_tells_happy_from_sad(folder):
    lexicon = Lexicon.open(folder)
    happy, sad = lexicon.score_words(["happy", "sad"])["valence"].to_pylist()
    assert lexicon.manifest["engine"] == "pregel"
    assert happy > 0 > sad


def test_a_build_from_the_wheel(built):
    assert_tells_happy_from_sad(built)


def test_a_build_from_git(tiny_wordnet, tmp_path):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    url = CHECKOUT.as_uri().replace("file://", "git+file://localhost")  # pip 23 wants a host
    from_git = Environment(tmp_path / "git", f"lisa-spark[spark] @ {url}")
    from_git.run("lisa", "build", "--wordnet", tiny_wordnet)
    assert_tells_happy_from_sad(from_git.folder / "out/lexicon")
    shutil.rmtree(from_git.folder)


def test_a_build_without_java_says_so(with_spark):
    assert_one_error(with_spark.run("lisa", "build", status=1, java=False), "Install Java")


def test_a_build_without_the_extra_says_so(without_spark):
    assert_one_error(without_spark.run("lisa", "build", status=1, java=False), "[spark]")


def test_a_plain_install_scores_reports_and_fits_with_no_build(without_spark):
    def lisa(*arguments):
        return without_spark.run("lisa", *arguments, java=False)

    rows = "".join(f"a {word} day,{n}\n" for n, word in enumerate(["vile", "dull", "fine"], -1))
    (without_spark.folder / "days.csv").write_text(f"text,rating\n{rows}")
    assert ",negative," in lisa("score", "days.csv", "--by", "sentence", "--lang", "auto")
    assert "terror" in lisa("words", "--top", "99", "--by", "fear")
    assert "<mark" in lisa("report", "days.csv", "--out", "-")
    assert "Pearson r" in lisa("fit", "days.csv", "--rating", "rating", "--out", "mine.xlsx")


def test_reading_needs_neither_the_extra_nor_java(without_spark, built):
    def lisa(*arguments):
        return without_spark.run("lisa", *arguments, "--lexicon", built, java=False)

    absent = (
        "import importlib.util as u; print(*map(u.find_spec, ['pyspark', 'pandas', 'sklearn']))"
    )
    assert without_spark.run("python", "-c", absent) == "None None None\n"
    assert "happy.a.01" in lisa("lookup", "happy")
    assert "happy.a.01" in lisa("explain", "happy")

    (without_spark.folder / "texts.txt").write_text("so happy\nso sad\n")
    happy, sad = map(json.loads, lisa("score", "texts.txt", "--to", "jsonl").splitlines())
    assert happy["valence"] > 0 > sad["valence"]

    ratings = "word,valence\nhappy,8.2\njoy,8.6\nsad,1.6\nmurder,1.5\ntable,5.2\nfear,2.8\n"
    (without_spark.folder / "ratings.csv").write_text(ratings)
    assert "valence" in lisa("evaluate", "ratings.csv").lower()
