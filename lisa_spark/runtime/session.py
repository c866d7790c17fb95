"""A quiet Spark session for a job, whether `lisa` or spark-submit started it."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lisa_spark.errors import SetupError, SparkError, missing_extra
from lisa_spark.runtime.failures import failure_message, root_cause
from lisa_spark.runtime.interrupts import interruptible, uninterrupted
from lisa_spark.runtime.jars import installed_coordinates, missing_jars
from lisa_spark.runtime.shipping import ARCHIVE, zip_package
from lisa_spark.storage.locations import scheme_of

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

# For a driver on this machine. The parallel collector wastes less time than G1 on short jobs.
_DRIVER_SETTINGS = {
    "spark.driver.memory": "2g",
    "spark.driver.defaultJavaOptions": "-XX:+UseParallelGC",
    "spark.ui.showConsoleProgress": "false",
    "spark.python.sql.dataFrameDebugging.enabled": "false",  # or each Column records its call site
}
_LOCAL_SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
}


def default_settings(master: str) -> dict[str, str]:
    return _DRIVER_SETTINGS | (_LOCAL_SETTINGS if master.partition("[")[0] == "local" else {})


def submitted() -> bool:
    """Whether spark-submit started this process, and so has started the JVM already."""
    return "PYSPARK_GATEWAY_PORT" in os.environ


def check_spark() -> None:
    if not all(map(find_spec, ("pyspark", "graphframes", "sklearn"))):
        raise missing_extra("This job", "spark")
    home = os.environ.get("JAVA_HOME")
    if not submitted() and not shutil.which("java", path=f"{home}/bin" if home else None):
        where = f"in JAVA_HOME ({home})" if home else "on the PATH"
        raise SetupError(
            f"Spark needs Java, and there is none {where}. "
            "Install Java 17 or 21, and point JAVA_HOME at it."
        )


def resolve_jars(jars: Sequence[str], graphframes: bool) -> list[str]:
    """The user's jars, and GraphFrames' where they are wanted and not among those."""
    for jar in jars:
        if not scheme_of(jar) and not Path(jar).is_file():
            raise SetupError(f"There is no jar at {jar}. Correct --jars, or leave it out.")
    return [*jars, *(missing_jars(jars) if graphframes and not submitted() else ())]


@contextmanager
def spark_session(
    app_name: str, master: str | None = None, graphframes: bool = False, jars: Sequence[str] = ()
) -> Iterator["SparkSession"]:
    """A session with this package on its executors. One that is already active is left running."""
    check_spark()
    jars = resolve_jars(jars, graphframes)
    from py4j.protocol import Py4JError
    from pyspark.errors import PySparkException
    from pyspark.sql import SparkSession

    def stop(session: SparkSession) -> None:
        with suppress(Py4JError, ConnectionError):  # the JVM may be what failed
            session.stop()

    with tempfile.TemporaryDirectory(prefix="lisa-") as scratch, ExitStack() as stack:
        try:
            spark = SparkSession.getActiveSession()
            if spark is None:
                stack.enter_context(interruptible())
                spark = _start(app_name, master, jars, Path(scratch))
                # Again, since a new SparkContext takes SIGINT for itself.
                stack.enter_context(interruptible(spark.sparkContext._jsc.stop))
                stack.callback(stop, spark)
                shipped = ARCHIVE in spark.sparkContext.getConf().get("spark.submit.pyFiles", "")
                if not shipped and not is_local(spark):
                    spark.sparkContext.addPyFile(str(zip_package(Path(scratch))))
            if graphframes:
                _check_graphframes(spark)
            yield spark
        except (Py4JError, PySparkException, ConnectionError) as error:
            if isinstance(error, BrokenPipeError):  # our own output's reader has gone
                raise
            raise SparkError(failure_message(error)) from error


def is_local(spark: "SparkSession") -> bool:
    return str(spark.sparkContext.master).partition("[")[0] == "local"


def _start(app_name: str, master: str | None, jars: list[str], scratch: Path) -> "SparkSession":
    from pyspark import SparkConf, SparkContext
    from pyspark.errors import PySparkRuntimeError
    from pyspark.java_gateway import launch_gateway
    from pyspark.sql import SparkSession

    if submitted():
        return SparkSession.builder.appName(app_name).getOrCreate()
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    master = master or "local[*]"
    conf = SparkConf().setAppName(app_name).setMaster(master)
    conf.setAll(list(default_settings(master).items()))
    if jars:
        conf.set("spark.jars", ",".join(jars))
    log = Path(os.environ.get("LISA_SPARK_LOG") or scratch / "spark.log")
    try:
        # A JVM that is abandoned before it has answered never exits.
        with log.open("w") as stream, uninterrupted():
            gateway = SparkContext._gateway or launch_gateway(conf, {"stderr": stream})
    except PySparkRuntimeError:
        raise SetupError(
            f"Spark did not start: {root_cause(log.read_text(errors='replace'))}\n"
            "Check --master and --jars, and that Java is version 17 or 21."
        ) from None
    return SparkSession(SparkContext(conf=conf, gateway=gateway))


def _check_graphframes(spark: "SparkSession") -> None:
    from py4j.protocol import Py4JJavaError

    loader = jvm(spark).Thread.currentThread().getContextClassLoader()
    try:
        loader.loadClass("org.graphframes.GraphFrame")
    except Py4JJavaError:
        raise SetupError(
            f"Spark has no GraphFrames jar. Pass {' and '.join(installed_coordinates())} with "
            "--jars, or use --engine dijkstra, which needs no jar."
        ) from None


def jvm(spark: "SparkSession") -> Any:
    """Py4J's view of the driver's JVM."""
    return spark._jvm
