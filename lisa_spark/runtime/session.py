"""A Spark session ready for our jobs: the caller's own, spark-submit's, or a quiet new one."""

import os
import shlex
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lisa_spark.errors import SetupError
from lisa_spark.runtime import configuration
from lisa_spark.runtime.failures import root_cause, spark_errors
from lisa_spark.runtime.interrupts import interruptible, uninterrupted
from lisa_spark.runtime.jars import graphframes_jars, installed_coordinates
from lisa_spark.runtime.requirements import check_pairing, check_spark, submitted
from lisa_spark.runtime.shipping import ARCHIVE, zipped_package
from lisa_spark.storage.locations import scheme_of

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


@contextmanager
def spark_session(
    app_name: str,
    master: str | None = None,
    graphframes: bool = False,
    jars: Sequence[str] = (),
    short: bool = False,
) -> Iterator["SparkSession"]:
    """A prepared session. One that is already active is left running.

    `short` says that the job is mostly planning, with too little data for the JVM to warm up.
    """
    check_spark()
    _check_jars(jars)
    from py4j.protocol import Py4JError
    from pyspark.sql import SparkSession

    def stop(session: SparkSession) -> None:
        with suppress(Py4JError, ConnectionError):  # the JVM may be what failed
            session.stop()

    with ExitStack() as stack, spark_errors("For Spark's log, set LISA_SPARK_LOG to a file."):
        spark = SparkSession.getActiveSession()
        if spark is None:
            stack.enter_context(interruptible())
            spark = _start(app_name, master, jars, short)
            # Again, since a new SparkContext takes SIGINT for itself.
            stack.enter_context(interruptible(spark.sparkContext._jsc.stop))
            stack.callback(stop, spark)
        prepare(spark, graphframes, jars)
        yield spark


def prepare(spark: "SparkSession", graphframes: bool, jars: Sequence[str] = ()) -> None:
    """Give this package to the executors, and GraphFrames to the driver, if they lack them."""
    _check_jars(jars)
    check_versions(spark)
    context = spark.sparkContext
    shipped = context.getConf().get("spark.submit.pyFiles", "") + str(context.listFiles)
    if ARCHIVE not in shipped and not is_local(spark):
        context.addPyFile(str(zipped_package()))
    if graphframes and not _has_graphframes(spark):
        _load_graphframes(spark, jars or graphframes_jars())


def check_versions(spark: "SparkSession") -> None:
    check_pairing(spark.version, jvm(spark).System.getProperty("java.specification.version"))


def is_local(spark: "SparkSession") -> bool:
    return configuration.is_local_master(str(spark.sparkContext.master))


def jvm(spark: "SparkSession") -> Any:
    """Py4J's view of the driver's JVM."""
    return spark._jvm


def _check_jars(jars: Sequence[str]) -> None:
    for jar in jars:
        if not scheme_of(jar) and not Path(jar).is_file():
            raise SetupError(f"There is no jar at {jar}. Correct --jars, or leave it out.")


def _start(app_name: str, master: str | None, jars: Sequence[str], short: bool) -> "SparkSession":
    from pyspark import SparkConf, SparkContext
    from pyspark.errors import PySparkRuntimeError
    from pyspark.java_gateway import launch_gateway
    from pyspark.sql import SparkSession

    if submitted():
        return SparkSession.builder.appName(app_name).getOrCreate()
    options, _ = configuration.leading_options(shlex.split(os.getenv("PYSPARK_SUBMIT_ARGS", "")))
    users = configuration.users_settings(options)
    given = {"spark.app.name": app_name, "spark.submit.deployMode": "client"}
    if master:
        given["spark.master"] = master
    if jars:
        given["spark.jars"] = ",".join([*configuration.listed(users, "--jars"), *jars])
    os.environ.update(configuration.executors_python(users | given))
    conf = SparkConf().setAll([*(configuration.our_settings(users | given, short) | given).items()])
    named = os.environ.get("LISA_SPARK_LOG")
    with Path(named).open("w+b") if named else tempfile.TemporaryFile() as log:
        try:
            with uninterrupted():  # a JVM that is abandoned before it has answered never exits
                # Not SparkSession.builder, whose JVM would write its log over our progress.
                gateway = SparkContext._gateway or launch_gateway(conf, {"stderr": log})
        except PySparkRuntimeError:
            log.seek(0)
            raise SetupError(
                f"Spark did not start: {root_cause(log.read().decode(errors='replace'))}\n"
                "Check --master and --jars, and that Java is version 17, or 21 for Spark 4."
            ) from None
    return SparkSession(SparkContext(conf=conf, gateway=gateway))


def _has_graphframes(spark: "SparkSession") -> bool:
    loader = jvm(spark).Thread.currentThread().getContextClassLoader()
    return loader.getResource("org/graphframes/GraphFrame.class") is not None


def _load_graphframes(spark: "SparkSession", jars: Sequence[str | Path]) -> None:
    """Only the driver needs it: Pregel's plans are plain Spark SQL."""
    from py4j.protocol import Py4JError

    java = jvm(spark)
    loader = java.Thread.currentThread().getContextClassLoader()
    with suppress(Py4JError):  # some platforms' class loaders take no more jars
        for jar in jars:
            loader.addURL(java.java.io.File(str(Path(jar).resolve())).toURI().toURL())
    if not _has_graphframes(spark):
        raise SetupError(
            f"Spark has no GraphFrames jar. Start it with {' and '.join(installed_coordinates())} "
            "in --jars or spark.jars.packages, or use the engine dijkstra, which needs no jar."
        )
