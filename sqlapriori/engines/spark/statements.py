"""From a tree to a statement that knows how much it reads."""

from collections.abc import Callable, Mapping
from math import inf

from sqlglot import exp

from sqlapriori.engines.spark.broadcasts import Size, definition_of, hint_broadcasts
from sqlapriori.engines.spark.dialect import own_nodes, spark_sql
from sqlapriori.engines.spark.numbering import Numbering, numbering_of
from sqlapriori.templates import literal

ONE_TASK_BYTES = 2**21
"""A table below this size is read by one task, which spares its statements their shuffles."""
_SQUARED_SHARE = 16
"""A step that pairs its rows is spread over the cluster from this share of `ONE_TASK_BYTES` on."""


class Statement(str):
    """A SELECT. It is right as it stands, and what it carries lets the engine do better."""

    reads: float = inf
    """Bytes, if it reads working tables alone."""
    is_one_task = False
    numbering: Numbering | None = None


def statement_of(tree: exp.Expr, sizes: Mapping[str, Size], threads: Callable[[], int]) -> Statement:
    # Also in users' own SQL, whose subqueries may read anything.
    tables = [node for node in tree.walk() if isinstance(node, exp.Table) and not definition_of(node)]
    read = [sizes.get(table.name, Size()).bytes for table in tables]
    is_one_task = max(read, default=0) < ONE_TASK_BYTES
    if not is_one_task:
        hint_broadcasts(tree, sizes)
    source = _paired(tree)
    paired = sizes.get(source.name, Size()).bytes if source else 0
    if source and paired > ONE_TASK_BYTES / _SQUARED_SHARE and paired < ONE_TASK_BYTES * threads():
        hint_broadcasts(tree, sizes)
        _spread(source, threads())
        is_one_task = False
    numbering = numbering_of(tree, is_one_task=is_one_task)
    statement = Statement(spark_sql(tree))
    statement.numbering, statement.is_one_task = numbering, is_one_task
    statement.reads = sum(read)
    return statement


def _paired(tree: exp.Expr) -> exp.Table | None:
    """The first table of a step that orders two columns, as in a < b: its work is its input squared."""
    for node in own_nodes(tree):
        if isinstance(node, exp.LT | exp.GT) and all(
            isinstance(side, exp.Column) for side in node.unnest_operands()
        ):
            rows: exp.Expr | None = node.parent_select
            while rows is not None:
                if isinstance(rows, exp.Table) and not definition_of(rows):
                    return rows
                source = rows.args.get("from_") if isinstance(rows, exp.Select) else rows
                rows = definition_of(rows) if isinstance(rows, exp.Table) else source and source.this
    return None


def _spread(table: exp.Table, tasks: int) -> None:
    hint = exp.Hint(expressions=[exp.Anonymous(this="REPARTITION", expressions=[literal(tasks)])])
    rows = exp.Select(
        hint=hint, expressions=[exp.Star()], from_=exp.From(this=exp.Table(this=table.this.copy()))
    )
    table.replace(exp.Subquery(this=rows, alias=table.args.get("alias")))
