"""Spark's stack traces, put into a line or two."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager

from lisa_spark.errors import SparkError

_CURES = {
    "No space left": "Make room beside the output and in spark.local.dir, then run it again.",
    "OutOfMemoryError": "Give spark-submit.sh more --driver-memory or --executor-memory.",
    "FileNotFoundException": "On a cluster, every machine must see the same input and output.",
    "s3a.S3AFileSystem not found": "Add Hadoop's hadoop-aws package; see docs/cluster.md.",
    "No module named": "Set PYSPARK_PYTHON to a Python that has this package's dependencies.",
    "stopped SparkContext": "Check that the master is running, and at that address.",
}


@contextmanager
def spark_errors(hint: str = "") -> Iterator[None]:
    """Turn whatever Spark raises in the block into one SparkError."""
    from py4j.protocol import Py4JError, Py4JJavaError
    from pyspark.errors import PySparkException

    try:
        yield
    except BrokenPipeError:  # our own output's reader has gone
        raise
    except (Py4JError, PySparkException, ConnectionError) as error:
        lost = not isinstance(error, Py4JJavaError | PySparkException)
        cause = f"its JVM ended or stopped answering ({error})" if lost else root_cause(str(error))
        raise SparkError(f"Spark failed: {cause}\n{_advice(cause)} {hint}".strip()) from error
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise SparkError(f"{error}\n{_advice(str(error))}") from error
        raise


def _advice(cause: str) -> str:
    cure = next((f" {cure}" for sign, cure in _CURES.items() if sign in cause), "")
    return f"Nothing was replaced.{cure}"


def root_cause(trace: str, lines: int = 1) -> str:
    """The last lines of a Python or Java stack trace that name an exception."""
    named = re.findall(r"[\w.]*(?:Exception|Error): .{,500}", trace)[-lines:]
    return " ".join(dict.fromkeys(named)) or trace.strip().partition("\n\t")[0][:500]
