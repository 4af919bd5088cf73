"""From a filled query to its text, once for all the levels that run it on different tables."""

import re
import secrets
from collections.abc import Hashable
from typing import Any

from sqlglot import exp

from sqlapriori.engines.base import Engine
from sqlapriori.templates import Query, Rows, Table, UnionAll, select_tree

TABLE_PREFIX = f"_sa_{secrets.token_hex(4)}"
"""Starts the name of every working table. It differs between processes, which may share a Spark session."""

_TABLE_NAME = re.compile(rf'(?<="){TABLE_PREFIX}_\w+(?=")')
_MOST_TEXTS = 512
_LONGEST_TEXT = 50_000
_texts: dict[Hashable, tuple[str, list[str]]] = {}


def rendered(rows: Rows, engine: Engine) -> str:
    """Generating SQL takes longer than a small level's work, so only the tables' names are renewed."""
    dialect = engine.dialect
    if not dialect.renders_alike:
        return engine.render(select_tree(rows, dialect))
    places: dict[str, int] = {}
    key = (dialect, _shape(rows, places))
    if known := _texts.get(key):
        renamed = dict(zip(known[1], places, strict=True))
        return _TABLE_NAME.sub(lambda name: renamed.get(name[0], name[0]), known[0])
    text = engine.render(select_tree(rows, dialect))
    if len(text) <= _LONGEST_TEXT:
        if len(_texts) >= _MOST_TEXTS:
            _texts.clear()
        _texts[key] = (text, list(places))
    return text


def _shape(value: Any, places: dict[str, int]) -> Hashable:
    """All that decides the text, with each working table as the order in which it first appears."""
    match value:
        case Table(name=name) if name.startswith(TABLE_PREFIX):
            return places.setdefault(name, len(places))
        case Query():
            return (value.name, *((name, _shape(filled, places)) for name, filled in value.values.items()))
        case UnionAll():
            return (UnionAll, *(_shape(part, places) for part in value.parts))
        case list():
            return (list, *(_shape(member, places) for member in value))
        case exp.Expr():
            # sqlglot's own equality ignores letter case, which a user's text must keep.
            return (type(value), *((name, _shape(part, places)) for name, part in value.args.items()))
    return (type(value).__qualname__, repr(value))
