"""DuckDB as the engine: on the caller's connection, on a file, on a relation's connection, or in private."""

from sqlapriori.engines.duckdb.dialect import DUCKDB
from sqlapriori.engines.duckdb.engine import DuckDBEngine
from sqlapriori.engines.duckdb.file import file_engine
from sqlapriori.engines.duckdb.private import PrivateEngine, private_settings
from sqlapriori.engines.duckdb.relation import relation_engine

__all__ = ["DUCKDB", "DuckDBEngine", "PrivateEngine", "file_engine", "private_settings", "relation_engine"]
