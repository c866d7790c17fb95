import zipfile

import pytest

from lisa_spark.errors import SetupError, SparkError
from lisa_spark.runtime import jars
from lisa_spark.runtime.requirements import check_pairing, check_spark
from lisa_spark.runtime.session import spark_session
from lisa_spark.runtime.shipping import zipped_package
from lisa_spark.runtime.sql import sql_settings


@pytest.mark.parametrize(("version", "build"), [("3.5.7", "spark3_2.12"), ("4.1.0", "spark4_2.13")])
def test_the_jar_follows_spark(version, build):
    assert jars.coordinates(version, "0.11.0") == [
        f"io.graphframes:graphframes-{build}:0.11.0",
        f"io.graphframes:graphframes-graphx-{build}:0.11.0",
    ]


def test_a_spark_with_no_jar():
    with pytest.raises(SetupError, match=r"pip install graphframes-py==0\.11"):
        jars.coordinates("3.5.7", "0.12.3")
    with pytest.raises(SetupError, match=r"Spark 3\.4"):
        jars.coordinates("3.4.1", "0.11.0")


def test_a_jar_that_cannot_be_had_names_both_cures(monkeypatch, tmp_path):
    monkeypatch.setenv("LISA_CACHE", str(tmp_path))
    monkeypatch.setattr(jars, "MAVEN_CENTRAL", "nowhere://")
    with pytest.raises(SetupError, match=r"--jars.*--engine dijkstra"):
        jars.graphframes_jars()


def test_no_java(monkeypatch, tmp_path):
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(SetupError, match="Install Java"):
        check_spark()


def test_spark_3_is_refused_on_a_java_that_its_arrow_cannot_use():
    check_pairing("3.5.7", "17"), check_pairing("3.5.7", "1.8"), check_pairing("4.0.0", "21")
    with pytest.raises(SetupError, match="Java 17, or use Spark 4"):
        check_pairing("3.5.7", "21")


def test_a_failed_job_gives_its_root_cause(spark):
    with pytest.raises(SparkError, match="the disk is full"), spark_session("test") as same:
        same.range(1).selectExpr("raise_error('the disk is full')").collect()
    assert spark.range(1).count() == 1


def test_sql_settings_are_put_back(spark):
    changes = {"spark.sql.shuffle.partitions": 7, "spark.sql.adaptive.enabled": False}
    before = [spark.conf.get(key) for key in changes]
    with sql_settings(spark, changes):
        assert [spark.conf.get(key) for key in changes] == ["7", "false"]
    assert [spark.conf.get(key) for key in changes] == before


def test_the_shipped_package_has_its_data():
    names = set(zipfile.ZipFile(zipped_package()).namelist())
    assert {"lisa_spark/profiles/paper.toml", "lisa_spark/build/seeds/data/seeds.tsv"} <= names
