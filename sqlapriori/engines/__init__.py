"""The engines that can run the miner's SQL."""

import os
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from sqlapriori.engines.base import Engine
from sqlapriori.engines.duckdb import (
    DuckDBEngine,
    PrivateEngine,
    file_engine,
    private_settings,
    relation_engine,
)
from sqlapriori.engines.spark import SparkEngine, session_of
from sqlapriori.errors import UsageError

__all__ = ["Engine", "choose_engine", "private_settings"]


def choose_engine(source: Any, con: Any) -> Engine:
    """The engine of `con`, else the source's own, else a private in-memory DuckDB."""
    if (spark := session_of(source if con is None else con)) is not None:
        return SparkEngine(spark)
    if session_of(source) is not None:
        raise UsageError("A Spark DataFrame is mined in its own session. Leave out con.")
    if con is None:
        return relation_engine(source) if isinstance(source, DuckDBPyRelation) else PrivateEngine()
    if isinstance(con, DuckDBPyConnection):
        return DuckDBEngine(con)
    if isinstance(con, str | os.PathLike):
        return PrivateEngine() if con == ":memory:" else file_engine(con)
    raise UsageError(
        f"con must be a DuckDB connection, the path of a DuckDB file or a SparkSession, "
        f"not {type(con).__name__}."
    )
