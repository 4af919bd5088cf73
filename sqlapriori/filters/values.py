"""Python values as SQL literals."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from numbers import Integral
from typing import Any
from uuid import UUID

from sqlglot import exp

from sqlapriori.errors import UsageError
from sqlapriori.templates import literal


def value_literal(argument: str, value: Any) -> exp.Expr:
    """A number, text, date or the like, or a list of them. `argument` names it in errors."""
    value = _plain(value)
    if isinstance(value, str):
        return exp.Literal.string(checked_text(argument, str.__str__(value)))
    if value is None or isinstance(value, bool | float | bytes):
        return literal(value)
    if isinstance(value, Integral) and abs(int(value)) < 2**128:
        return exp.Literal.number(int(value))
    if isinstance(value, Decimal):
        return exp.Literal.number(f"{value:f}") if value.is_finite() else literal(float(value))
    if isinstance(value, datetime):
        return _from_text(value.isoformat(" "), "TIMESTAMPTZ" if value.tzinfo else "TIMESTAMPNTZ")
    if isinstance(value, date | time):
        return _from_text(value.isoformat(), "DATE" if isinstance(value, date) else "TIME")
    if isinstance(value, timedelta):
        return exp.Interval(this=exp.Literal.string(f"{value // timedelta(microseconds=1)} microseconds"))
    if isinstance(value, UUID):
        return exp.Literal.string(str(value))
    if isinstance(value, Iterable) and not isinstance(value, Mapping) and getattr(value, "ndim", 1) == 1:
        return exp.Array(expressions=[value_literal(argument, member) for member in value])
    raise UsageError(
        f"{argument} cannot hold this {type(value).__name__}. "
        "Give a number, text, a date or time, None, or a list of them."
    )


def checked_text(argument: str, text: str) -> str:
    """Refuse the characters that a SQL statement cannot carry."""
    for character in text:
        if character == "\0" or "\ud800" <= character <= "\udfff":
            raise UsageError(f"{argument} holds the character {character!r}, which SQL cannot. Remove it.")
    return text


def _plain(value: Any) -> Any:
    """Python's own type for a scalar of NumPy, pandas or Arrow."""
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(value, "as_py"):
        return value.as_py()
    if getattr(value, "ndim", None) != 0:
        return value
    kind = value.dtype.kind
    if kind in "mM" and value.dtype.name.endswith("[ns]"):  # `item` would give an integer
        value = value.astype(f"{kind}8[us]")
    return value.item()


def _from_text(text: str, kind: str) -> exp.Cast:
    return exp.Cast(this=exp.Literal.string(text), to=exp.DType[kind].into_expr())
