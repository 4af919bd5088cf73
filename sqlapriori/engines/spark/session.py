"""Finding or starting a SparkSession, and calling it so that only this package's errors come out."""

import logging
import re
import secrets
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from sqlapriori.errors import EngineError, SqlaprioriError, UsageError, optional_import

_FIXES = {
    "CHECKPOINT_RDD_BLOCK_ID_NOT_FOUND": (
        "Spark lost both copies of a working table, along with their executors. Mine again, on executors "
        "that stay or with spark.storage.decommission.enabled, and save() the results that must last."
    ),
    "OutOfMemory": (
        "Spark ran out of memory. Raise spark.executor.memory (spark.driver.memory in local mode) or "
        "spark.sql.shuffle.partitions, or raise min_support."
    ),
    "spark.driver.maxResultSize": (
        "The result is too large for the driver. Narrow it with where() or top(), "
        "or keep it on the cluster with save() or relation.write."
    ),
    "stopped SparkContext|NO_ACTIVE_SESSION|SESSION_CLOSED|SESSION_NOT_FOUND": (
        "The SparkSession is stopped, and results live in it. "
        "Keep it running while you use them, or call save(), write() or df() first."
    ),
}
_LOGGERS = ("SQLQueryContextLogger", "DataFrameQueryContextLogger")


def session_of(value: Any) -> Any:
    """The SparkSession that this is or belongs to, or `None`."""
    for module in ("pyspark.sql", "pyspark.sql.connect.session"):
        if isinstance(value, getattr(sys.modules.get(module), "SparkSession", ())):
            return value
    is_frame = isinstance(value, getattr(sys.modules.get("pyspark.sql"), "DataFrame", ()))
    return value.sparkSession if is_frame else None


def is_remote(spark: Any) -> bool:
    return type(spark).__module__.startswith("pyspark.sql.connect")


def same_session(one: Any, other: Any) -> bool:
    """pyspark may wrap one session in several objects."""
    if is_remote(one) or is_remote(other):
        return is_remote(one) == is_remote(other) and one.session_id == other.session_id
    return bool(one._jsparkSession.equals(other._jsparkSession))


def start_session(master: str) -> Any:
    """The session of the command line, which ends with the process. `master` may be a Spark Connect address, sc://host."""
    builder = optional_import("pyspark.sql", "spark").SparkSession.builder
    if master.startswith("sc://"):
        builder = builder.remote(master)
    else:
        builder = builder.master(master).appName("sqlapriori").config("spark.ui.showConsoleProgress", "false")
    try:
        with guarded(None):
            return builder.getOrCreate()
    except EngineError as error:
        raise UsageError(
            f"Spark cannot start on {master!r} ({error}). It needs Java 17 or later, and a master such as "
            "'local[*]', 'yarn', 'spark://host:7077' or 'sc://host'."
        ) from error


def run(spark: Any, sql: str) -> Any:
    """A statement's frame. A SELECT is only checked; any other statement has run."""
    with guarded(sql):
        # Spark would put a setting's value in the place of ${name}, even inside quotes.
        return spark.sql(sql.replace("${", "$\\u007B"))


@contextmanager
def cancellable(spark: Any) -> Iterator[None]:
    """Ctrl-C in the block also stops the jobs that it started on the cluster."""
    tag = f"sqlapriori-{secrets.token_hex(4)}"
    with guarded(None):
        if is_remote(spark):
            add, cancel, remove = spark.addTag, spark.interruptTag, spark.removeTag
        else:  # a session's tags belong to a JVM thread, which py4j abandons on Ctrl-C
            context = spark.sparkContext
            add, cancel, remove = context.addJobTag, context.cancelJobsWithTag, context.removeJobTag
        add(tag)
    try:
        yield
    except KeyboardInterrupt:
        with suppress(EngineError), guarded(None):
            cancel(tag)
        raise
    finally:
        with suppress(EngineError), guarded(None):
            remove(tag)


@contextmanager
def guarded(sql: str | None) -> Iterator[None]:
    """Spark's errors as `EngineError`, without the Java stack that pyspark would log for each."""
    thread = threading.get_ident()

    def is_others(record: logging.LogRecord) -> bool:
        return record.thread != thread

    loggers = [sys.modules["pyspark.logger"].PySparkLogger.getLogger(name) for name in _LOGGERS]
    for logger in loggers:
        logger.addFilter(is_others)
    try:
        yield
    except SqlaprioriError:
        raise
    except (Exception, KeyboardInterrupt) as error:
        if not _is_interrupt(error):
            raise _explained(error, sql) from error
        raise KeyboardInterrupt from None
    finally:
        for logger in loggers:
            logger.removeFilter(is_others)


def _is_interrupt(error: BaseException | None) -> bool:
    # py4j wraps whatever reaches it while it waits for the JVM.
    return error is not None and (isinstance(error, KeyboardInterrupt) or _is_interrupt(error.__cause__))


def _explained(error: BaseException, sql: str | None) -> EngineError:
    whole = str(error)
    message = re.sub(r"^An error occurred while calling \S+\s+: [\w.]+: ", "", whole)
    # What follows is the statement, its plan or a Java stack.
    cause = re.split(r" SQLSTATE: |\n\tat |\n+== SQL|\n+JVM stacktrace|; line \d+ pos", message)[0].strip()
    fix = next((fix for sign, fix in _FIXES.items() if re.search(sign, whole)), None)
    return EngineError(fix or cause, sql)
