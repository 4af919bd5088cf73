"""Items that the user names in Python, matched with those in the engine.

They are compared as text, so that 7 finds the "7" of a text file, and "7" an integer.
"""

from collections.abc import Iterable
from typing import Any

from sqlglot import exp

from sqlapriori.errors import UsageError
from sqlapriori.filters.values import value_literal
from sqlapriori.templates import column


def as_texts(argument: str, items: Iterable[Any]) -> exp.Expr:
    """A SQL list of the items' texts."""
    members = [value_literal(argument, item) for item in items]
    if any(isinstance(member, exp.Array) for member in members):
        raise UsageError(f"{argument} must be a flat list of items, with no list inside it.")
    texts = [member if member.is_string else exp.cast(member, "TEXT") for member in members]
    present = [text for member, text in zip(members, texts, strict=True) if not isinstance(member, exp.Null)]
    return exp.cast(exp.Array(expressions=present), "ARRAY<TEXT>")


def is_among(name: str, texts: exp.Expr) -> exp.Expr:
    return exp.ArrayContains(this=texts.copy(), expression=exp.cast(column(name), "TEXT"))
