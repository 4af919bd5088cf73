"""Items that the user names in Python, matched with those in the engine."""

from collections.abc import Iterable
from typing import Any

from sqlglot import exp

from sqlapriori.templates import column, literal


def as_text(item: Any) -> str:
    """Items are compared as text, so that 7 finds the "7" of a text file, and "7" an integer."""
    return str(item).lower() if isinstance(item, bool) else str(item)


def is_one_of(name: str, items: Iterable[Any]) -> exp.Expr:
    texts = [literal(as_text(item)) for item in items]
    return exp.cast(column(name), "TEXT").isin(*texts) if texts else exp.false()
