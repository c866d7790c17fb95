"""Compose a spark-submit command: the user's options, plus this package and the jars it needs."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from lisa_spark.errors import InputError, LisaError
from lisa_spark.runtime import configuration
from lisa_spark.runtime.configuration import JAVA_OPTIONS, Options, driver_is_here, listed
from lisa_spark.runtime.jars import missing_jars, spark_home
from lisa_spark.runtime.requirements import check_spark
from lisa_spark.runtime.shipping import zipped_package

_HELP = ("-h", "--help")
_QUIET_LOG = Path(__file__).parent / "data" / "log4j2.properties"
# Printed by the JVM itself on every start, so no logging setting reaches it.
_JVM_NOTICE = b"WARNING: Using incubator modules"
_SECONDS_TO_STOP = 15


def split_arguments(
    arguments: Sequence[str], jobs: Sequence[str]
) -> tuple[Options, str, list[str]]:
    """spark-submit's options, the job's name and the job's options."""
    options, rest = configuration.leading_options(arguments)
    if not rest or rest[0] not in jobs:
        raise InputError(f"Name a job. {_usage(jobs)}")
    job, *job_options = rest
    # `lisa` takes these two itself, but here the JVM is running by the time the job sees them.
    own = []
    while job_options:
        name, equals, value = (argument := job_options.pop(0)).partition("=")
        if name in ("--master", "--jars") and (equals or job_options):
            options.append((name, value if equals else job_options.pop(0)))
        else:
            own.append(argument)
    return options, job, own


def with_our_options(
    options: Options, graphframes: bool, package: Path, short: bool = False
) -> Options:
    """Our settings fill the gaps in the user's, and our files join theirs."""
    users = configuration.users_settings(options)
    ours = configuration.our_settings(users, short)
    jars = listed(users, "--jars")
    if graphframes:  # fetched here, since a driver on the cluster may have no network
        jars += missing_jars([*jars, *listed(users, "--packages")])
    lists = {"--py-files": [*listed(users, "--py-files"), str(package)], "--jars": jars}
    has_own_log = (configuration.conf_folder() / "log4j2.properties").exists()
    if driver_is_here(users) and not has_own_log and not {("-v",), ("--verbose",)} & set(options):
        java = (users | ours).get(JAVA_OPTIONS, "")
        ours[JAVA_OPTIONS] = f"-Dlog4j2.configurationFile={_QUIET_LOG.as_uri()} {java}".strip()
    return [
        *(option for option in options if option[0] not in lists),
        *(("--conf", f"{key}={value}") for key, value in ours.items()),
        *((name, ",".join(values)) for name, values in lists.items() if values),
    ]


def submit(folder: Path, arguments: Sequence[str]) -> int:
    """Run the job in `folder` that `arguments` name, and return its exit status."""
    jobs = sorted(path.stem for path in folder.glob("*.py"))
    if arguments and arguments[0] in _HELP:
        print(_usage(jobs))
        return 0
    options, job, own = split_arguments(arguments, jobs)
    script = str(folder / f"{job}.py")
    if set(own) & set(_HELP):  # which needs no JVM
        paths = {"PYTHONPATH": str(folder.parent)}
        return subprocess.call([sys.executable, script, *own], env={**os.environ, **paths})
    check_spark()
    users = configuration.users_settings(options)
    pregel = job == "build" and "--engine=dijkstra" not in "=".join(own)
    short = job == "build" and "--wordnet" not in "=".join(own)
    options = with_our_options(options, pregel, zipped_package(), short)
    command = [str(spark_home() / "bin" / "spark-submit"), *chain(*options), script, *own]
    environment = {"SPARK_HOME": str(spark_home()), **configuration.executors_python(users)}
    return _run(command, {**os.environ, **environment}, driver_is_here(users))


def _run(command: list[str], environment: dict[str, str], here: bool) -> int:
    # Ctrl-C reaches the JVM too. Ignoring it there lets the Python driver clear up through it.
    signal.signal(signal.SIGINT, signal.SIG_IGN if here else signal.SIG_DFL)
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE) as spark:
        deadline = threading.Timer(_SECONDS_TO_STOP, spark.terminate)
        deadline.daemon = True
        signal.signal(signal.SIGINT, lambda *_: None if deadline.ident else deadline.start())
        signal.signal(signal.SIGTERM, lambda *_: spark.terminate())
        for line in spark.stderr or ():
            if _JVM_NOTICE not in line:
                sys.stderr.buffer.write(line)
                sys.stderr.buffer.flush()
    return spark.returncode


def _usage(jobs: Sequence[str]) -> str:
    return f"Usage: spark-submit.sh [spark-submit options] {'|'.join(jobs)} [job options]"


if __name__ == "__main__":
    try:
        sys.exit(submit(Path(sys.argv[1]), sys.argv[2:]))
    except LisaError as error:
        sys.exit(f"Error: {error}")
