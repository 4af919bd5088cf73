"""Ordinary tables in Spark's catalog."""

import secrets
from contextlib import suppress
from typing import Any

from sqlglot import exp

from sqlapriori.engines.base import Place
from sqlapriori.engines.spark.session import guarded, run
from sqlapriori.errors import EngineError, UsageError


def locate(spark: Any, table: exp.Table) -> Place:
    with guarded(None):
        schema = ".".join(part.sql("spark") for part in table.parts[:-1])
        if schema and not spark.catalog.databaseExists(schema):
            shown = ".".join(part.name for part in table.parts[:-1])
            raise UsageError(f"There is no schema or catalog {shown!r}. Create it first.")
        if not spark.catalog.tableExists(table.sql("spark")):
            return Place(table)
        found = spark.catalog.getTable(table.sql("spark"))
    is_view = found.isTemporary or "VIEW" in found.tableType
    return Place(table, holds="view" if is_view else "table", comment=found.description)


def comments(spark: Any) -> dict[str, str]:
    with guarded(None):
        return {table.name: table.description for table in spark.catalog.listTables() if table.description}


def save(spark: Any, table: exp.Table, select: str, comment: str | None, replace: bool) -> None:
    """In the session's default format. The old table stays until the new one is whole."""
    remark = "" if comment is None else f"COMMENT {exp.Literal.string(comment).sql('spark')} "
    if not replace or not locate(spark, table).holds:
        run(spark, f"CREATE TABLE {table.sql('spark')} {remark}AS {select}")
        return
    try:
        run(spark, f"CREATE OR REPLACE TABLE {table.sql('spark')} {remark}AS {select}")
    except EngineError as error:
        if "UNSUPPORTED_FEATURE.TABLE_OPERATION" not in str(error):
            raise
        _swap(spark, table, f"{remark}AS {select}")


def _swap(spark: Any, table: exp.Table, definition: str) -> None:
    """Plain Parquet tables cannot be replaced in one step, as Delta and Iceberg tables can."""
    name, new, old = table.sql("spark"), _beside(table, "new"), _beside(table, "old")
    try:
        run(spark, f"CREATE TABLE {new} {definition}")
        run(spark, f"ALTER TABLE {name} RENAME TO {old}")
        run(spark, f"ALTER TABLE {new} RENAME TO {name}")
    except BaseException:
        with suppress(EngineError):
            if not locate(spark, table).holds:
                run(spark, f"ALTER TABLE {old} RENAME TO {name}")
            run(spark, f"DROP TABLE IF EXISTS {old}")
            run(spark, f"DROP TABLE IF EXISTS {new}")
        raise
    run(spark, f"DROP TABLE {old}")


def _beside(table: exp.Table, role: str) -> str:
    other = table.copy()
    other.set("this", exp.to_identifier(f"{table.name}_{role}_{secrets.token_hex(4)}", quoted=True))
    return other.sql("spark")
