import subprocess
import sys
from pathlib import Path

import pytest

from lisa_spark.errors import InputError, SetupError
from lisa_spark.runtime import jars
from lisa_spark.runtime.configuration import executors_python, our_settings, users_settings
from lisa_spark.runtime.submit import split_arguments, with_our_options

CHECKOUT = Path(__file__).parents[2]
JOBS = ["build", "score"]


@pytest.fixture(autouse=True)
def spark_home(tmp_path, monkeypatch):
    """A Spark with no settings, and a stand-in for the download of GraphFrames."""
    (tmp_path / "conf").mkdir()
    (tmp_path / "jars").mkdir()
    monkeypatch.setenv("SPARK_HOME", str(tmp_path))
    for name in ("SPARK_CONF_DIR", "MASTER", "PYSPARK_PYTHON", "PYSPARK_DRIVER_PYTHON"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(jars, "graphframes_jars", lambda: [Path("fetched.jar")])
    return tmp_path


def final(command, graphframes=True):
    """The properties that spark-submit ends up with."""
    options, _, _ = split_arguments([*command.split(), "build"], JOBS)
    return users_settings(with_our_options(options, graphframes, Path("ours.zip")))


def test_arguments_are_split_at_the_job():
    arguments = "-v --name build --conf=a=b score in.csv --master yarn --jars=a.jar --out score"
    assert split_arguments(arguments.split(), JOBS) == (
        [
            ("-v",),
            ("--name", "build"),
            ("--conf", "a=b"),
            ("--master", "yarn"),
            ("--jars", "a.jar"),
        ],
        "score",
        ["in.csv", "--out", "score"],
    )


@pytest.mark.parametrize("arguments", [[], ["biuld"], ["--master"], ["--master", "build"]])
def test_no_job_is_named(arguments):
    with pytest.raises(InputError, match=r"Usage: .* build\|score"):
        split_arguments(arguments, JOBS)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("", "fetched.jar"),
        ("--jars aws.jar", "aws.jar,fetched.jar"),
        ("--conf spark.jars=aws.jar", "aws.jar,fetched.jar"),
        ("--jars /graphframes/aws.jar", "/graphframes/aws.jar,fetched.jar"),
        ("--jars hdfs:///graphframes-spark4.jar", "hdfs:///graphframes-spark4.jar"),
        ("--packages io.graphframes:graphframes-spark4_2.13:0.11.0", None),
    ],
)
def test_graphframes_joins_the_users_jars_unless_it_is_among_them(command, expected):
    assert final(command).get("spark.jars") == expected


def test_nothing_is_fetched_if_spark_has_it_or_the_job_needs_none(spark_home):
    assert "spark.jars" not in final("", graphframes=False)
    (spark_home / "jars/graphframes-spark4.jar").touch()
    assert "spark.jars" not in final("")


def test_the_jars_follow_spark_home(spark_home, monkeypatch):
    monkeypatch.setattr(jars.metadata, "version", lambda _package: "0.11.0")
    with pytest.raises(SetupError, match="Correct SPARK_HOME"):
        jars.installed_coordinates()
    (spark_home / "jars/spark-core_2.13-3.5.1-vendor-2.jar").touch()
    assert jars.installed_coordinates()[0].startswith("io.graphframes:graphframes-spark3_2.13:")


def test_the_users_settings_stand(spark_home):
    (spark_home / "conf/spark-defaults.conf").write_bytes(
        b"# spark.ui.enabled true\r\nspark.master = yarn\r\n  spark.driver.memory\t9g \r\n"
        b"spark.submit.pyFiles: a.zip,\\\r\n    hdfs\\:///b.zip\r\n"
        b"spark.driver.defaultJavaOptions -Dmine=1\r\n"
    )
    settings = final("")
    assert settings["spark.driver.memory"] == "9g"
    assert settings["spark.submit.pyFiles"] == "a.zip,hdfs:///b.zip,ours.zip"
    assert settings["spark.driver.defaultJavaOptions"].endswith("log4j2.properties -Dmine=1")
    assert not {"spark.ui.enabled", "spark.driver.host"} & set(settings)
    assert final("--master local[2]")["spark.driver.host"] == "127.0.0.1"


def test_a_properties_file_replaces_the_defaults_file(spark_home):
    (spark_home / "conf/spark-defaults.conf").write_text("spark.master yarn")
    option = f"--properties-file {spark_home}/mine"
    with pytest.raises(InputError, match=r"Cannot read .*mine"):
        final(option)
    (spark_home / "mine").write_text("spark.driver.memory 9g")
    assert "spark.master" not in final(option)
    assert final(f"{option} --load-spark-defaults")["spark.master"] == "yarn"


@pytest.mark.parametrize("command", ["--master yarn --deploy-mode cluster", "--verbose"])
def test_the_log_is_left_alone(command):
    assert "log4j" not in final(command).get("spark.driver.defaultJavaOptions", "")


@pytest.mark.parametrize(
    ("master", "mode", "driver", "executors"),
    [
        ("spark://host:7077", "client", sys.executable, sys.executable),
        ("yarn", "client", sys.executable, None),
        ("k8s://host", "cluster", None, None),
    ],
)
def test_containers_keep_their_own_python(master, mode, driver, executors):
    users = {"spark.master": master, "spark.submit.deployMode": mode}
    assert our_settings(users).get("spark.pyspark.driver.python") == driver
    assert executors_python(users).get("PYSPARK_PYTHON") == executors


def test_the_executors_python_does_not_replace_the_drivers():
    settings = final("--conf spark.pyspark.python=/opt/python")
    assert settings["spark.pyspark.driver.python"] == sys.executable
    assert executors_python(settings) == {"PYSPARK_PYTHON": "/opt/python"}


def test_the_memory_in_spark_env_stands(spark_home):
    (spark_home / "conf/spark-env.sh").write_text("# SPARK_DRIVER_MEMORY=1g\n")
    assert final("")["spark.driver.memory"] == "2g"
    (spark_home / "conf/spark-env.sh").write_text("export SPARK_DRIVER_MEMORY=9g\n")
    assert "spark.driver.memory" not in final("")


def test_the_local_settings_file_states_the_defaults():
    stated = users_settings([("--properties-file", str(CHECKOUT / "conf/local.properties"))])
    defaults = our_settings({"spark.master": stated.pop("spark.master")})
    assert len(stated) == 4 and stated.items() <= defaults.items()


@pytest.mark.parametrize(
    ("arguments", "expected"), [(["-h"], "build|polarity|score"), (["build", "--help"], "--engine")]
)
def test_help_needs_no_jvm(arguments, expected, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHON", sys.executable)
    command = [CHECKOUT / "spark-submit.sh", *arguments]
    assert expected in subprocess.check_output(command, cwd=tmp_path, text=True)
