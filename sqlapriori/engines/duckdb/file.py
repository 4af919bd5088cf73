"""The engine for a database file that is given by its path."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import duckdb

from sqlapriori.engines.base import Engine
from sqlapriori.engines.duckdb.dialect import quoted, text
from sqlapriori.engines.duckdb.engine import DuckDBEngine
from sqlapriori.engines.duckdb.private import PrivateEngine
from sqlapriori.errors import EngineError, SqlaprioriError, UsageError, did_you_mean

_RESERVED = ("", "memory", "main", "system", "temp")


def file_engine(name: str | os.PathLike[str]) -> DuckDBEngine:
    """A second connection to this process's own instance of the file if there is one, else a private one."""
    path = Path(os.path.realpath(os.path.expanduser(name)))
    if not os.path.isfile(path):
        neighbours = [file.name for file in path.parent.glob("*db")] if os.path.isdir(path.parent) else []
        hint = did_you_mean(path.name, neighbours) if neighbours else "Check the path."
        raise UsageError(
            f"There is no DuckDB file {os.fspath(name)!r}. {hint} (Only duckdb.connect(path) creates one.)"
        )
    shared = _connection_in_this_process(path)
    return FileEngine(path) if shared is None else DuckDBEngine(shared)


class FileEngine(PrivateEngine):
    """Attaches the file only while a call needs it, and read-only unless the call saves."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        stem = path.name.lstrip(".").partition(".")[0]
        self._alias = quoted(f"{stem}_db" if stem.lower() in _RESERVED else stem)
        self._mode: str | None = None
        self._was_read = False

    @contextmanager
    def user_database(self) -> Iterator[None]:
        """A result outlives its access to the file: later calls fail only if they turn out to need it."""
        with ExitStack() as stack:
            obstacle = None
            try:
                if self._mode is None:
                    if self._was_read and _connection_in_this_process(self._path) is not None:
                        raise _open_elsewhere(self._path)
                    stack.enter_context(self._attached("READ_ONLY"))
            except SqlaprioriError as error:
                if not self._was_read:
                    raise
                obstacle = str(error)
            self._was_read = True
            try:
                yield
            except SqlaprioriError as error:
                if obstacle:
                    error.args = (f"{error}\nThe database's own tables were out of reach. {obstacle}",)
                raise

    @contextmanager
    def for_saving(self) -> Iterator[Engine]:
        shared = None if self._mode else _connection_in_this_process(self._path)
        if shared is not None:
            with shared:
                yield DuckDBEngine(shared)
        else:
            with self._attached("READ_WRITE"):
                yield self

    @contextmanager
    def _attached(self, mode: str) -> Iterator[None]:
        before = self._mode
        try:
            self._switch(mode)
            yield
            self._switch(before)
        except BaseException:
            with suppress(SqlaprioriError):  # the first error is the one to report
                self._switch(before)
            raise

    def _switch(self, mode: str | None) -> None:
        if self._mode is not None:
            self._session.run("USE memory", f"DETACH DATABASE IF EXISTS {self._alias}")
        self._mode = None
        if mode is None:
            return
        if not self._path.is_file():  # attaching it for writing would create it
            raise UsageError(
                f"The DuckDB file {str(self._path)!r} is gone. Put it back, or pass another con."
            )
        self._mode = mode
        attach = f"ATTACH {text(str(self._path))} AS {self._alias} (TYPE duckdb, {mode})"
        try:
            self._session.run(attach, f"USE {self._alias}.main")
        except EngineError as error:
            raise _cannot_open(self._path, str(error)) from error


def _connection_in_this_process(path: Path) -> duckdb.DuckDBPyConnection | None:
    """Closing a second handle on the file would drop the lock that the user's own connection holds."""
    if not _may_be_open(path):
        return None
    try:
        # No instance of the user's has this configuration, so it is refused exactly if there is one.
        duckdb.connect(path, read_only=True, config={"custom_user_agent": "sqlapriori"}).close()
    except duckdb.ConnectionException:
        for read_only in (False, True):
            with suppress(duckdb.ConnectionException):
                return duckdb.connect(path, read_only=read_only)
        raise _open_elsewhere(path) from None
    except duckdb.Error as error:
        raise _cannot_open(path, str(error)) from error
    return None


def _may_be_open(path: Path) -> bool:
    """Spares most runs the start of a second instance."""
    try:
        wanted, handles = path.stat(), os.listdir("/dev/fd")
    except OSError:
        return path.exists()
    for handle in handles:
        with suppress(OSError):
            if os.path.samestat(os.fstat(int(handle)), wanted):
                return True
    return False


def _open_elsewhere(path: Path) -> UsageError:
    return UsageError(
        f"{str(path)!r} is open on another connection in this process. "
        "Pass that connection as con, or close it."
    )


def _cannot_open(path: Path, message: str) -> SqlaprioriError:
    if "Unique file handle conflict" in message:
        return _open_elsewhere(path)
    if "Could not set lock" in message or "used by another process" in message:
        holder = re.search(r"held in (.*?\(PID \d+\))", message)
        return EngineError(
            f"{str(path)!r} is locked by another process{f', {holder[1]}' if holder else ''}. "
            "Close its connection there (a notebook, the DuckDB shell, a database tool), or work on a copy. "
            "Several processes may read a file if all of them open it read-only."
        )
    if "not a valid DuckDB database" in message or "Cannot launch in-memory" in message:
        return UsageError(
            f"{str(path)!r} is not a DuckDB database. A data file is given as the source, without con."
        )
    return EngineError(f"Cannot open {str(path)!r}: {message}")
