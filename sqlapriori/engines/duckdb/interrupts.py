"""Ctrl-C, at any moment of a statement."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def interruptibly(statement: Callable[[], T], interrupt: Callable[[], None]) -> T:
    """Run a statement on a second thread, so that the main one is free to notice signals.

    DuckDB 2.0 looks for them only between tasks of its own, and not while it waits for one long task.
    """
    main = threading.main_thread()
    if threading.current_thread() is not main or not main.is_alive():  # it has ended when atexit runs
        return statement()
    running = _runner(os.getpid()).submit(statement)
    try:
        while True:
            try:
                return running.result(0.1)  # on Windows, only a wait that ends lets a signal in
            except TimeoutError:
                if running.done():
                    return running.result()
    finally:
        while not running.done():
            interrupt()
            wait([running], 0.02)
        del running  # or an error's traceback would hold it, and so itself, in a cycle


def is_interrupt(error: BaseException) -> bool:
    """Whether this is how DuckDB reports a Ctrl-C that it has noticed itself."""
    return type(error) is RuntimeError and str(error) == "Query interrupted"


@cache
def _runner(process: int) -> ThreadPoolExecutor:
    """One for each process, since a thread does not survive a fork."""
    return ThreadPoolExecutor(1, "sqlapriori")
