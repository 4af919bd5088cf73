"""The engines that can run the miner's SQL."""

from typing import Any

from duckdb import connect

from sqlapriori.engines.base import Engine
from sqlapriori.engines.duckdb import DuckDBEngine


def choose_engine(source: Any, con: Any) -> Engine:
    """The engine of `con`, else the source's own, else a private in-memory DuckDB."""
    return DuckDBEngine(connect() if con is None else con)
