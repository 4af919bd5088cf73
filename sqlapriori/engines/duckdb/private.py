"""An in-memory DuckDB of the package's own."""

import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import duckdb

from sqlapriori.engines.base import Engine
from sqlapriori.engines.duckdb.engine import DuckDBEngine
from sqlapriori.errors import EngineError, UsageError
from sqlapriori.options import check_count

_CHOSEN: ContextVar[tuple[tuple[str, Any], ...]] = ContextVar("private_settings", default=())


@contextmanager
def private_settings(*, memory_limit: str | None = None, threads: int | None = None) -> Iterator[None]:
    """Limits for the private instances that start in this block: those of runs on files, frames and paths."""
    given = {
        "memory_limit": memory_limit,
        "threads": None if threads is None else check_count("threads", threads),
    }
    token = _CHOSEN.set(
        (*_CHOSEN.get(), *((name, value) for name, value in given.items() if value is not None))
    )
    try:
        yield
    finally:
        _CHOSEN.reset(token)


class PrivateEngine(DuckDBEngine):
    """It ends with its last result, and spills into a temporary folder that ends with it."""

    def __init__(self) -> None:
        chosen = dict(_CHOSEN.get())
        folder = tempfile.mkdtemp(prefix="sqlapriori-")
        try:
            con = duckdb.connect(config={"temp_directory": folder, **chosen})
        except duckdb.Error as error:
            shutil.rmtree(folder)
            given = ", ".join(f"{name}={value!r}" for name, value in chosen.items())
            raise UsageError(
                f"DuckDB cannot start with {given or 'its defaults'} ({error}). "
                "Write a memory limit as in '2GB'."
            ) from error
        weakref.finalize(con, shutil.rmtree, folder, ignore_errors=True)
        super().__init__(con)
        # In a notebook DuckDB would draw a bar of its own for each long statement. Without ipywidgets it
        # draws none, and refuses to have the setting touched.
        with suppress(EngineError):
            self._session.run("SET enable_progress_bar = false")

    def for_saving(self) -> AbstractContextManager[Engine]:
        raise UsageError(
            "This result was mined in memory, so there is no database to save into. Name one, as in "
            "save(name, con='shop.duckdb') or with a connection, or use write('rules.parquet') for a file."
        )
