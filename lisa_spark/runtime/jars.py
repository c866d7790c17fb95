"""The GraphFrames jars that match the installed Spark and GraphFrames wheel."""

import os
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from lisa_spark.errors import SetupError
from lisa_spark.storage.downloads import fetch

MAVEN_CENTRAL = "https://repo1.maven.org/maven2"


def spark_home() -> Path:
    """The Spark that will run: SPARK_HOME's, or else the one inside pyspark."""
    import pyspark

    return Path(os.environ.get("SPARK_HOME") or pyspark.__path__[0])


def coordinates(spark_version: str, graphframes_version: str, scala: str = "") -> list[str]:
    """Maven coordinates of GraphFrames and of its GraphX sibling."""
    if spark_version.startswith("3.5") and not graphframes_version.startswith("0.11."):
        raise SetupError(
            f"Spark {spark_version} is tested with GraphFrames 0.11, not {graphframes_version}. "
            "Run `pip install graphframes-py==0.11.0`, or use the engine dijkstra, or Spark 4."
        )
    builds = {"3.5": f"spark3_{scala or '2.12'}", "4.": "spark4_2.13"}
    for prefix, build in builds.items():
        if spark_version.startswith(prefix):
            artifacts = (f"graphframes-{build}", f"graphframes-graphx-{build}")
            return [f"io.graphframes:{name}:{graphframes_version}" for name in artifacts]
    raise SetupError(f"GraphFrames has no jar for Spark {spark_version}. Use Spark 3.5 or 4.")


def installed_coordinates() -> list[str]:
    for core in spark_home().glob("jars/spark-core_*.jar"):
        scala, version = core.stem.removeprefix("spark-core_").split("-", 1)
        return coordinates(version, metadata.version("graphframes-py"), scala)
    raise SetupError(f"There is no Spark in {spark_home()}. Correct SPARK_HOME, or unset it.")


def missing_jars(given: Iterable[str]) -> list[str]:
    """GraphFrames' jars, unless the `given` jars and packages, or Spark's own, include it."""
    present = [*map(Path, given), *spark_home().glob("jars/*.jar")]
    if any("graphframes" in jar.name.lower() for jar in present):
        return []
    return [str(jar) for jar in graphframes_jars()]


def graphframes_jars() -> list[Path]:
    """The jars, downloaded once."""
    wanted = installed_coordinates()
    cure = (
        f"Get {' and '.join(wanted)} some other way and pass them with --jars, "
        "or use --engine dijkstra, which needs no jar."
    )
    return [fetch_jar(coordinate, cure) for coordinate in wanted]


def fetch_jar(coordinate: str, cure: str) -> Path:
    """group:artifact:version from Maven Central, checked and cached."""
    group, artifact, version = coordinate.split(":")
    name = f"{artifact}-{version}.jar"
    url = f"{MAVEN_CENTRAL}/{group.replace('.', '/')}/{artifact}/{version}/{name}"
    sha1 = fetch(f"{url}.sha1", None, f"{name}.sha1", cure).read_text()[:40]
    return fetch(url, f"sha1:{sha1}", name, cure)
