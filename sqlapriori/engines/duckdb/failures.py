"""DuckDB's errors as this package's, each with its fix."""

import re

import duckdb

from sqlapriori.errors import EngineError

_ABORTED = "DuckDB has aborted your open transaction. Call rollback() on the connection to go on."


def explained(error: duckdb.Error, sql: str | None, *, aborted: bool = False) -> EngineError:
    message = _with_fix(error) or str(error)
    return EngineError(f"{message}\n{_ABORTED}" if aborted and _ABORTED not in message else message, sql)


def _with_fix(error: duckdb.Error) -> str | None:
    message = str(error)
    cause = re.sub(r"^[\w ]+ Error: ", "", message.partition("\n")[0]).rstrip(".")
    if "max_temp_directory_size" in message:
        return (
            f"DuckDB ran out of space for temporary files ({cause}). Raise max_temp_directory_size, point "
            "temp_directory (TMPDIR without a connection) at a larger disk, or raise min_support."
        )
    if isinstance(error, duckdb.OutOfMemoryException):
        return (
            f"DuckDB ran out of memory ({cause}). Raise memory_limit or lower threads (SET them on the "
            "connection; --memory-limit and --threads on the command line), or raise min_support."
        )
    if isinstance(error, duckdb.IOException) and re.search("duckdb_temp_|create directory", message):
        return (
            f"DuckDB could not write its temporary files ({cause}). Point temp_directory (TMPDIR without a "
            "connection) at a disk with room, or raise memory_limit."
        )
    if "No space left" in message or "File too large" in message:
        return f"The disk is full ({cause}). Free some space, or write somewhere else."
    if isinstance(error, duckdb.ConnectionException) and "closed" in message:
        return (
            "The DuckDB connection is closed, and results live in it. "
            "Keep it open while you use them, or call save(), write() or df() first."
        )
    if "transaction is aborted" in message:
        return _ABORTED
    if re.search(r'Table with name "?_sa_\w+"? does not exist', message):
        return (
            "This result's tables are gone, as happens when the transaction that it was mined in is rolled "
            "back. Mine again, and commit or stay in the transaction."
        )
    return None
