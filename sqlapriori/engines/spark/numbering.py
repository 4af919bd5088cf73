"""Row numbers from 1 to n for a stored table, without one task that sees every row."""

from itertools import accumulate
from typing import Any, NamedTuple

from sqlglot import exp

from sqlapriori.engines.spark.dialect import own_nodes, spark_sql
from sqlapriori.templates import column, literal, named

_KEY = "_sa_sort_key_"
_POSITION = "_sa_position"
_PLACE_BITS = 33
"""monotonically_increasing_id() holds a row's place in these bits, and its partition above them."""


class Numbering(NamedTuple):
    column: str
    unnumbered: str
    """The same rows, sorted, with each numbered as if it were the first."""


def numbering_of(tree: exp.Expr, *, is_one_task: bool) -> Numbering | None:
    """How to store a SELECT, if one of its own columns counts the rows. That column is made dense."""
    if not isinstance(tree, exp.Select) or (found := _counting_column(tree)) is None:
        return None
    select = tree.copy()
    if not found[1].args.get("order"):
        found[1].set("order", exp.Order(expressions=[exp.Ordered(this=exp.true())]))
    if is_one_task:
        return None
    name, window = _counting_column(select) or found
    terms = order.expressions if (order := window.args.get("order")) else []
    window.replace(exp.cast(literal(1), exp.DType.BIGINT))
    for place, term in enumerate(terms):
        select.append("expressions", named(term.this.copy(), f"{_KEY}{place}"))
        term.set("this", column(f"{_KEY}{place}"))
    select.set("order", order)
    return Numbering(name, spark_sql(select))


def positioned(unnumbered: Any) -> Any:
    """The frame to store: each row knows its partition and its place there."""
    keys = [name for name in unnumbered.columns if name.startswith(_KEY)]
    return unnumbered.selectExpr("*", f"monotonically_increasing_id() AS {_POSITION}").drop(*keys)


def renumbered(stored: Any, name: str, *, in_one_partition: bool) -> Any:
    """Add to column `name` the number of rows before each. The driver sees a count per partition."""
    from pyspark.sql import functions

    position = functions.col(_POSITION)
    partition, before = functions.shiftright(position, _PLACE_BITS), position.bitwiseAND(2**_PLACE_BITS - 1)
    if not in_one_partition:
        counts = dict(stored.groupBy(partition).count().collect())
        starts = accumulate((counts.get(each, 0) for each in range(max(counts))), initial=0)
        listed = functions.expr(f"array({', '.join(f'{start}L' for start in starts)})")
        before += functions.get(listed, partition.cast("int"))
    number = (stored[name] + before).cast(stored.schema[name].dataType)
    return stored.withColumn(name, number).drop(_POSITION)


def _counting_column(select: exp.Select) -> tuple[str, exp.Window] | None:
    """The output that is row_number() over all rows, give or take a constant."""
    if any(map(select.args.get, ("distinct", "qualify", "order", "limit"))):
        return None
    for output in select.expressions:
        for node in own_nodes(output):
            if isinstance(node, exp.RowNumber) and isinstance(window := node.parent, exp.Window):
                step: exp.Expr = window
                while step.arg_key == "this" and isinstance(
                    step.parent, exp.Add | exp.Sub | exp.Cast | exp.Paren
                ):
                    step = step.parent
                if (
                    step.parent is output
                    and isinstance(output, exp.Alias)
                    and not window.args.get("partition_by")
                ):
                    return output.alias, window
    return None
