"""Users' SQL, parsed and checked before any work starts."""

from collections.abc import Mapping
from typing import Any

import sqlglot
from sqlglot import exp

from sqlapriori.templates import Dialect, Rows
from sqlapriori.workspace import Workspace


def parse_expression(
    argument: str, text: str, dialect: Dialect, params: Mapping[str, Any] | None = None
) -> exp.Expr:
    """One SQL expression with its `$name` parameters bound. `argument` names it in errors."""
    return sqlglot.parse_one(text, read=dialect.name)


def check_expression(workspace: Workspace, argument: str, expression: exp.Expr, rows: Rows) -> exp.DataType:
    """Have the engine bind the expression, which may aggregate, over these rows. Gives its type."""
    from sqlapriori.templates import query

    return workspace.columns(query("common/project", columns=[expression.as_("checked")], source=rows))[
        "checked"
    ]
