import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from lisa_spark import Lexicon
from lisa_spark.commands import main
from lisa_spark.graph.export import export
from lisa_spark.runtime.session import spark_session


@pytest.fixture(scope="session")
def spark():
    with spark_session("tests", "local[2]", graphframes=True, short=True) as session:
        session.conf.set("spark.sql.shuffle.partitions", 2)
        yield session


@pytest.fixture(scope="session")
def lisa():
    """Runs the command in this process. A build uses the `spark` fixture's session, if active."""

    def run(*arguments, **options):
        arguments = [str(argument) for argument in arguments]
        return CliRunner().invoke(main, arguments, catch_exceptions=False, **options)

    return run


@pytest.fixture(scope="session")
def graph():
    """WordNet 3.0 with the built-in hierarchy."""
    return export()


@pytest.fixture(scope="session")
def lexicon_dir(request, tmp_path_factory, lisa):
    """The default lexicon. LISA_TEST_LEXICON names one that is built already."""
    if built := os.environ.get("LISA_TEST_LEXICON"):
        return Path(built).resolve()
    request.getfixturevalue("spark")
    folder = tmp_path_factory.mktemp("default") / "lexicon"
    result = lisa("build", "--out", folder)
    assert result.exit_code == 0, result.output
    return folder


@pytest.fixture(scope="session")
def lexicon(lexicon_dir):
    return Lexicon.open(lexicon_dir)


@pytest.fixture(scope="session")
def tiny_wordnet():
    return Path(__file__).parent / "fixtures" / "tiny-wordnet.xml"


@pytest.fixture(scope="session")
def shared_data():
    """Rated data and third parties' samples, which the project may not ship."""
    if not (folder := os.environ.get("LISA_DATA")):
        pytest.skip("LISA_DATA is not set, so there is no rated data or third-party sample")
    return Path(folder).resolve()
