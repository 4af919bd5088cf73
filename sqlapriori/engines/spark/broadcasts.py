"""Marks the joins that have a side which is sure to be small. Spark knows little of a checkpoint's size."""

from collections.abc import Mapping
from math import inf, prod
from typing import NamedTuple

from sqlglot import exp

from sqlapriori.engines.spark.dialect import own_nodes

BROADCAST_BYTES = 32 * 2**20


class Size(NamedTuple):
    """At most how many rows a relation has, and about how many bytes each takes."""

    rows: float = inf
    width: float = 1.0

    @property
    def bytes(self) -> float:
        return self.rows * self.width


def hint_broadcasts(tree: exp.Expr, sizes: Mapping[str, Size]) -> None:
    """`sizes` holds the working tables. Every other join is left to Spark, which measures its shuffles."""
    for select in own_nodes(tree):
        if not isinstance(select, exp.Select) or not select.args.get("joins"):
            continue
        first = select.args["from_"].this
        left, small = _size(first, sizes), []
        for join in select.args["joins"]:
            right = _size(join.this, sizes)
            # Only an inner join can send either side.
            is_inner = not join.side and join.kind not in ("SEMI", "ANTI")
            if is_inner and join.index == 0 and left.bytes < min(right.bytes, BROADCAST_BYTES):
                small.append(first)
            elif right.bytes < BROADCAST_BYTES and join.side in ("", "LEFT"):
                small.append(join.this)
        if names := [exp.Var(this=f"`{item.alias_or_name}`") for item in small if item.alias_or_name]:
            select.set("hint", exp.Hint(expressions=[exp.JoinHint(this="BROADCAST", expressions=names)]))


def _size(rows: exp.Expr, sizes: Mapping[str, Size]) -> Size:
    """An upper bound, from the shape of the query alone."""
    match rows:
        case exp.Table() if rows.name in sizes:
            return sizes[rows.name]
        case exp.Table(this=exp.Identifier()) if (definition := definition_of(rows)) is not None:
            return _size(definition, sizes)
        case exp.Values():
            return Size(len(rows.expressions), 64)
        case exp.Subquery():
            return _size(rows.this, sizes)
        case exp.SetOperation():
            left, right = _size(rows.this, sizes), _size(rows.expression, sizes)
            return Size(left.rows + right.rows, max(left.width, right.width))
        case exp.Select():
            return _selected(rows, sizes)
    return Size()


def _selected(select: exp.Select, sizes: Mapping[str, Size]) -> Size:
    if any(output.find(exp.Explode, exp.GenerateSeries) for output in select.expressions):
        return Size()
    source = select.args.get("from_")
    joined = [join.this for join in select.args.get("joins") or [] if join.kind not in ("SEMI", "ANTI")]
    parts = [_size(item, sizes) for item in ([source.this] if source else []) + joined]
    return Size(prod(max(part.rows, 1) for part in parts), sum(part.width for part in parts) or 8)


def definition_of(table: exp.Table) -> exp.Expr | None:
    """What a WITH around the table says that its name stands for."""
    inner: exp.Expr = table
    while (outer := inner.parent) is not None:
        if isinstance(outer, exp.Query):
            for definition in outer.ctes:
                if definition.alias == table.name and not table.db:
                    found: exp.Expr = definition.this
                    return found
        inner = outer
    return None
