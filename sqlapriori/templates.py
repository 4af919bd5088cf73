"""Loads the queries in `sql/` and fills their `$name` placeholders on sqlglot's tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import takewhile
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import exp

_PACKAGE = Path(__file__).parent
# A wheel holds sql/ inside the package; a checkout has it beside the package.
SQL_FOLDER = _PACKAGE / "sql" if (_PACKAGE / "sql").is_dir() else _PACKAGE.parent / "sql"


@dataclass(frozen=True)
class Dialect:
    """sqlglot's name for an engine, and what to rewrite in a template so that it means the same there."""

    name: str
    adapt: Callable[[exp.Expr], exp.Expr] = lambda tree: tree
    renders_alike: bool = False
    """Whether a query's text depends on nothing about its tables but their names."""


@dataclass(eq=False)
class Table:
    """A table of the workspace. It lives for as long as Python refers to it."""

    name: str
    rows: int = 0


@dataclass(frozen=True, eq=False)
class Query:
    """A template with values for its placeholders. Nothing runs until a workspace is given it."""

    name: str
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class UnionAll:
    """The rows of several relations that have the same columns in the same order."""

    parts: tuple[Rows, ...]


Rows = Table | Query | UnionAll | exp.Query | exp.Table
"""Anything that can stand after FROM."""


def query(name: str, /, **values: Any) -> Query:
    """The file `sql/<name>.sql`, filled with `values`.

    After FROM or JOIN a placeholder takes `Rows`, and its own name is the default alias. Elsewhere it
    takes a plain value (as a literal), a sqlglot node, a `Query`, or a list, whose members are spliced
    into the surrounding list. Every placeholder needs a value.
    """
    return Query(name, values)


def union_all(parts: Iterable[Rows]) -> Rows:
    listed = tuple(parts)
    return listed[0] if len(listed) == 1 else UnionAll(listed)


def lookup(small: Rows) -> Query:
    """The same rows, as the side of a join that is to be hashed."""
    return query("common/lookup", small=small)


def identifier(name: str) -> exp.Identifier:
    return exp.Identifier(this=name, quoted=True)


def column(name: str, table: str | None = None) -> exp.Column:
    return exp.Column(this=identifier(name), table=identifier(table) if table else None)


def named(value: exp.Expr, name: str) -> exp.Alias:
    return exp.Alias(this=value, alias=identifier(name))


def literal(value: Any) -> exp.Expr:
    """A Python value as SQL. A float becomes the same double; as a bare literal it would be a decimal."""
    if isinstance(value, float):
        return exp.Cast(this=exp.Literal.string(repr(float(value))), to=exp.DType.DOUBLE.into_expr())
    return exp.convert(value)


def select_tree(rows: Rows, dialect: Dialect) -> exp.Expr:
    """A fresh tree that selects these rows."""
    if isinstance(rows, Query):
        return _fill(rows, dialect)
    if isinstance(rows, UnionAll):
        selects: list[exp.Expr] = [_select_all(_from_item(part, "part", dialect)) for part in rows.parts]
        return reduce(lambda left, right: exp.Union(this=left, expression=right, distinct=False), selects)
    if isinstance(rows, exp.Query):
        return rows.copy()
    return _select_all(_from_item(rows, "whole", dialect))


@cache
def template(name: str, dialect: Dialect) -> exp.Expr:
    """The parsed file, shared by all callers: copy it before changing it."""
    own_version = SQL_FOLDER / f"{name}.{dialect.name}.sql"
    if own_version.exists():
        # Only DuckDB's parser takes $name for a placeholder.
        return sqlglot.parse_one(re.sub(r"\$(?=\w)", ":", own_version.read_text("utf-8")), read=dialect.name)
    return dialect.adapt(sqlglot.parse_one(_text(name), read="duckdb"))


def explanation(rows: Rows) -> str:
    """The comments at the top of the query's file and of those that it reads, innermost first."""
    return "\n".join(filter(None, map(_comment, dict.fromkeys(_files_read(rows)))))


def _files_read(rows: Any) -> Iterator[str]:
    if isinstance(rows, UnionAll | Query):
        for part in rows.parts if isinstance(rows, UnionAll) else rows.values.values():
            yield from _files_read(part)
    if isinstance(rows, Query) and not rows.name.startswith("common/"):
        yield rows.name


@cache
def _comment(name: str) -> str:
    return "\n".join(takewhile(lambda line: line.startswith("--"), _text(name).splitlines()))


@cache
def _text(name: str) -> str:
    return (SQL_FOLDER / f"{name}.sql").read_text("utf-8")


def _fill(filled: Query, dialect: Dialect) -> exp.Expr:
    tree = template(filled.name, dialect).copy()
    for placeholder in list(tree.find_all(exp.Placeholder)):
        if placeholder.name not in filled.values:
            raise KeyError(f"sql/{filled.name}.sql needs a value for ${placeholder.name}")
        value, slot = filled.values[placeholder.name], placeholder.parent
        if isinstance(slot, exp.Table) and placeholder.arg_key == "this":
            item = _from_item(value, placeholder.name, dialect)
            for key, argument in slot.args.items():
                if key != "this" and argument:
                    item.set(key, argument)
            slot.replace(item)
        elif isinstance(value, list):
            placeholder.replace([_node(member, dialect) for member in value])
        else:
            placeholder.replace(_bracketed(_node(value, dialect)))
    return tree


def _node(value: Any, dialect: Dialect) -> exp.Expr:
    if isinstance(value, Query):
        tree = _fill(value, dialect)
        return exp.Subquery(this=tree) if isinstance(tree, exp.Query) else tree
    return value.copy() if isinstance(value, exp.Expr) else literal(value)


def _bracketed(node: exp.Expr) -> exp.Expr:
    # sqlglot prints a tree without regard to precedence.
    loose = isinstance(node, exp.Binary | exp.Predicate | exp.Not | exp.Neg)
    return exp.Paren(this=node) if loose else node


def _from_item(rows: Rows, alias: str, dialect: Dialect) -> exp.Expr:
    item: exp.Expr
    if isinstance(rows, Table):
        item = exp.Table(this=identifier(rows.name))
    elif isinstance(rows, exp.Table):
        item = rows.copy()
    else:
        item = exp.Subquery(this=select_tree(rows, dialect))
    if not item.alias:  # a user's table keeps its name, which their filters may qualify columns with
        item.set("alias", exp.TableAlias(this=identifier(alias)))
    return item


def _select_all(item: exp.Expr) -> exp.Select:
    return exp.Select(expressions=[exp.Star()], from_=exp.From(this=item))
