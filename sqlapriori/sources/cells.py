"""Small expressions over one cell."""

from collections.abc import Sequence
from typing import Any

from sqlglot import exp

from sqlapriori.sources.source import is_float, is_text
from sqlapriori.templates import Dialect, literal, query, select_tree

TEXT = exp.DType.TEXT.into_expr()
BLANKS = " \t\r\n\x1a\u00a0\u2007\u202f\u3000\ufeff"
"""What is trimmed from the cells of a text file: spaces of any kind, and marks at a file's two ends."""

_DUCKDB = Dialect("duckdb")


def fragment(name: str, /, **values: Any) -> exp.Expr:
    """The expression in `sql/sources/cells/<name>.sql`, as a node that larger ones can be built from."""
    return select_tree(query(f"sources/cells/{name}", **values), _DUCKDB)


def trimmed(cell: exp.Expr) -> exp.Expr:
    return fragment("trimmed", cell=cell, blanks=BLANKS)


def without_missing(cell: exp.Expr, spellings: Sequence[Any]) -> exp.Expr:
    for spelling in spellings:
        cell = exp.Nullif(this=cell, expression=literal(str(spelling)))
    return cell


def as_text(cell: exp.Expr) -> exp.Expr:
    return exp.Cast(this=cell, to=TEXT.copy())


def plain_value(cell: exp.Expr, kind: exp.DataType) -> exp.Expr:
    """NaN as NULL, and a category as its text, which sorts as text does."""
    if is_float(kind):
        return exp.Nullif(this=cell, expression=exp.Cast(this=literal("NaN"), to=kind.copy()))
    if kind.is_type(exp.DType.JSON):  # a field that is a number on some lines and text on others
        return fragment("json_text", cell=cell)
    return as_text(cell) if kind.is_type(exp.DType.ENUM, exp.DType.NULL) else cell


def item_value(cell: exp.Expr, kind: exp.DataType, missing: Sequence[Any]) -> exp.Expr:
    """A cell as an item: NULL if it is NaN, empty or a spelling of "missing"."""
    value = plain_value(cell, kind)
    if is_text(kind) or kind.is_type(exp.DType.ENUM, exp.DType.JSON):
        return without_missing(value, ["", *missing])
    if missing and kind.is_type(*exp.DataType.NUMERIC_TYPES):
        for spelling in missing:
            value = (
                exp.Nullif(this=value, expression=exp.TryCast(this=literal(str(spelling)), to=kind.copy()))
                if _is_exact(spelling, kind)
                else value
            )
    return value


def _is_exact(spelling: Any, kind: exp.DataType) -> bool:
    """A cast to a whole number would round 0.4 to the item 0."""
    return str(spelling).lstrip("-").isdigit() or not kind.is_type(*exp.DataType.INTEGER_TYPES)
