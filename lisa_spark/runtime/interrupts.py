"""Ending a Spark job promptly, and with no stack traces, on Ctrl-C or SIGTERM."""

import logging
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_SECONDS_TO_STOP = 10
# Py4J logs a stack trace on these for each broken call, which it also raises.
_PY4J_LOGGERS = ("root", "py4j.clientserver", "py4j.java_gateway")


@contextmanager
def interruptible(stop: Callable[[], object] = lambda: None) -> Iterator[None]:
    """On either signal call `stop`, then end the block with KeyboardInterrupt.

    Spark is stopped first so that no task still writes to a folder that is being cleared up.
    """
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield
        return
    interrupted = threading.Event()

    def try_to_stop() -> None:
        with suppress(Exception):  # the signal may have reached the JVM too
            stop()

    def interrupt(*_signal_and_frame: object) -> None:
        if not interrupted.is_set():
            interrupted.set()
            # This thread's connection to the JVM may be in the middle of a call.
            stopper = threading.Thread(target=try_to_stop, daemon=True)
            stopper.start()
            stopper.join(_SECONDS_TO_STOP)
        raise KeyboardInterrupt

    def not_from_py4j(record: logging.LogRecord) -> bool:
        return Path(record.pathname).parent.name != "py4j"

    before = {number: signal.signal(number, interrupt) for number in _SIGNALS}
    for name in _PY4J_LOGGERS:
        logging.getLogger(name).addFilter(not_from_py4j)
    try:
        yield
    except Exception:
        if interrupted.is_set():  # whatever then failed on the stopped Spark
            raise KeyboardInterrupt from None
        raise
    finally:
        for name in _PY4J_LOGGERS:
            logging.getLogger(name).removeFilter(not_from_py4j)
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Put off either signal until the block ends."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    arrived: list[int] = []
    before = {each: signal.signal(each, lambda got, _: arrived.append(got)) for each in _SIGNALS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if arrived:
            signal.raise_signal(arrived[0])
