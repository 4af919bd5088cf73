"""Types and frames on their way into and out of Spark."""

from operator import call
from typing import TYPE_CHECKING, Any

import duckdb
from sqlglot import exp

from sqlapriori.engines.duckdb.dialect import data_type as duckdb_type
from sqlapriori.engines.duckdb.frames import as_pandas
from sqlapriori.errors import UsageError
from sqlapriori.templates import column, identifier, named

if TYPE_CHECKING:
    import pandas as pd

_NEAREST = {
    exp.DType.UTINYINT: "SMALLINT",
    exp.DType.USMALLINT: "INT",
    exp.DType.UINT: "BIGINT",
    exp.DType.UBIGINT: "DECIMAL(20, 0)",
    exp.DType.INT128: "DECIMAL(38, 0)",
    exp.DType.ENUM: "TEXT",
    exp.DType.UUID: "TEXT",
}
"""For the types that Spark lacks."""


def data_type(kind: Any) -> exp.DataType:
    """One of pyspark's types as sqlglot's."""
    match kind.typeName():
        case "array":
            return exp.DataType(this=exp.DType.ARRAY, expressions=[data_type(kind.elementType)], nested=True)
        case "struct":
            fields = [
                exp.ColumnDef(this=identifier(each.name), kind=data_type(each.dataType)) for each in kind
            ]
            return exp.DataType(this=exp.DType.STRUCT, expressions=fields, nested=True)
        case "string" | "char" | "varchar":
            return exp.DType.TEXT.into_expr()
        case "void":
            return exp.DType.NULL.into_expr()
    return exp.DataType.build(kind.simpleString(), dialect="spark", udt=True)


def to_spark(spark: Any, data: Any) -> Any:
    """A frame that Python holds, with the types that it would have on DuckDB."""
    with duckdb.connect() as con:
        if isinstance(data, duckdb.DuckDBPyRelation):
            raise UsageError(
                "A DuckDB relation cannot be read on Spark. Leave out con, or pass relation.df()."
            )
        con.register("given", data)
        rows = con.table("given")
        casts = [
            named(exp.Cast(this=column(name), to=duckdb_type(str(kind)).transform(_nearest)), name)
            for name, kind in zip(rows.columns, rows.types, strict=True)
        ]
        table = rows.project(", ".join(cast.sql("duckdb") for cast in casts)).to_arrow_table()
    return spark.createDataFrame(table)


def to_pandas(table: Any) -> "pd.DataFrame":
    """By way of DuckDB, so that both engines give the same frame."""
    with duckdb.connect() as con:
        return as_pandas(con.from_arrow(table), call)


def _nearest(part: exp.Expr) -> exp.Expr:
    return (
        exp.DataType.build(_NEAREST[part.this])
        if isinstance(part, exp.DataType) and part.this in _NEAREST
        else part
    )
