"""What a Spark job needs of this machine, checked before any work."""

import os
import shutil
import sys
from importlib.util import find_spec

from lisa_spark.errors import SetupError, missing_extra


def submitted() -> bool:
    """Whether spark-submit started this process, and so has started the JVM already."""
    return "PYSPARK_GATEWAY_PORT" in os.environ


def check_packages() -> None:
    if not all(map(find_spec, ("pyspark", "graphframes", "sklearn", "javaproperties"))):
        raise missing_extra("This job", "spark")


def check_spark() -> None:
    check_packages()
    home = os.environ.get("JAVA_HOME")
    if not submitted() and not shutil.which("java", path=f"{home}/bin" if home else None):
        where = f"in JAVA_HOME ({home})" if home else "on the PATH"
        raise SetupError(
            f"Spark needs Java, and there is none {where}. "
            "Install Java 17, and point JAVA_HOME at it."
        )


def check_pairing(spark_version: str, java_version: str) -> None:
    """Spark 3.5 starts on these, and then fails at its first Arrow batch."""
    if not spark_version.startswith("3."):
        return
    if int(java_version.partition(".")[0]) > 17:
        raise SetupError(
            f"Spark {spark_version} cannot exchange Arrow data on Java {java_version}. "
            "Point JAVA_HOME at Java 17, or use Spark 4."
        )
    if sys.version_info >= (3, 12) and not find_spec("setuptools"):
        raise SetupError(
            f"Spark {spark_version} imports distutils, which this Python lacks. "
            "Run `pip install setuptools` for the driver and the executors, or use Spark 4."
        )
