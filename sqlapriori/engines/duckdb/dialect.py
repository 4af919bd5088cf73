"""DuckDB's SQL, and how to keep its meaning on a connection whose defaults were changed."""

from functools import cache

from sqlglot import exp

from sqlapriori.templates import Dialect, identifier

DUCKDB = Dialect("duckdb", renders_alike=True)
SPELLED_OUT = Dialect("duckdb", lambda tree: tree, renders_alike=True)
"""For `spelled_out`. It is a dialect of its own so that the two never share a cached text."""


def quoted(name: str) -> str:
    return identifier(name).sql("duckdb")


def text(value: str) -> str:
    return exp.Literal.string(value).sql("duckdb")


@cache
def data_type(name: str) -> exp.DataType:
    """A type as DuckDB prints it. The node is shared: copy it before changing it."""
    return exp.DataType.build("NULL" if name == '"NULL"' else name, dialect="duckdb", udt=True)


def spelled_out(select: exp.Expr) -> str:
    """SQL that does not lean on `integer_division`, `default_order` or `default_null_order`.

    Users' own expressions are printed as they were typed, so the settings still apply to them.
    """
    # Innermost first, because a finished part turns into text: sqlglot prints no default.
    for node in reversed(list(select.find_all(exp.Div, exp.Order, exp.ArraySort))):
        if isinstance(node, exp.Div):
            # The setting changes the operator, but not the function behind it.
            node.replace(exp.Anonymous(this=identifier("/"), expressions=[node.this, node.expression]))
        elif isinstance(node, exp.Order):
            node.set("expressions", [_sort_key(term) for term in node.expressions])
        else:
            direction = "DESC" if node.args.get("asc") == exp.false() else "ASC"
            arguments = [node.this, exp.Literal.string(direction), exp.Literal.string("NULLS LAST")]
            node.replace(exp.Anonymous(this="list_sort", expressions=arguments))
    return select.sql("duckdb", copy=False, comments=False)


def _sort_key(term: exp.Expr) -> exp.Expr:
    ordered = term if isinstance(term, exp.Ordered) else exp.Ordered(this=term)
    direction = "DESC" if ordered.args.get("desc") else "ASC"
    nulls = "FIRST" if ordered.args.get("nulls_first") else "LAST"
    return exp.Var(this=f"{ordered.this.sql('duckdb', comments=False)} {direction} NULLS {nulls}")
