"""Running the real commands as processes, and following their output."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pandas as pd

from lisa_spark.lexicon.store import LexiconStore

CHECKOUT = Path(__file__).parents[2]
LISA = [sys.executable, "-m", "lisa_spark"]
SUBMIT = [CHECKOUT / "spark-submit.sh"]
ENVIRONMENT = {"PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
TIME_OUT = 900


class Job:
    """A command in a process group of its own, as a shell would start it."""

    def __init__(self, *command, **environment):
        self.output = ""
        self.process = subprocess.Popen(
            list(map(str, command)),
            env={**os.environ, **ENVIRONMENT, **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self._deadline = threading.Timer(TIME_OUT, self.send, [signal.SIGKILL])
        self._deadline.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._deadline.cancel()
        self.send(signal.SIGKILL)
        self.process.communicate()

    def send(self, number):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def wait_for(self, text):
        while text not in self.output:
            line = self.process.stdout.readline()
            assert line, f"The job ended before {text!r}:\n{self.output}"
            self.output += line

    def finish(self):
        self.output += self.process.stdout.read()
        return self.process.wait()


def run(*command, status=0, **environment):
    with Job(*command, **environment) as job:
        assert job.finish() == status, job.output
    return job.output


def word(number):
    """The name of a generated synset, in letters so that it is one token of a text."""
    return "q" + "".join("abcdefghij"[int(digit)] for digit in str(number))


def assert_same_lexicon(found, expected):
    stores = [LexiconStore.open(folder) for folder in (found, expected)]
    for name, key in (("senses", ["synset"]), ("words", ["word", "pos"])):
        tables = (store.table(name).to_pandas().set_index(key).sort_index() for store in stores)
        pd.testing.assert_frame_equal(*tables, rtol=0, atol=1e-9)


def assert_one_error(output, cause):
    assert len(re.findall("^Error:", output, re.MULTILINE)) == 1, output
    assert cause in output.partition("Error:")[2], output
    assert_no_stack_trace(output)


def assert_no_stack_trace(output):
    assert "Traceback" not in output and "\tat " not in output, output


def build_id(folder):
    return LexiconStore.open(folder).manifest.build_id


def leftovers(out):
    """Folders beside the lexicon, and scratch folders within it."""
    beside = [path for path in out.parent.glob(f".{out.name}.*") if path.is_dir()]
    return beside + [path for path in out.glob("_*") if path.is_dir()]
