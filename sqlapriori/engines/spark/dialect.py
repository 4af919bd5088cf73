"""Spark SQL with the meaning that the same tree has on DuckDB."""

from collections.abc import Iterator, Sequence
from functools import cache

from sqlglot import exp

from sqlapriori.templates import Dialect, column, identifier, literal, named, template

SPARK = Dialect("spark")

_FUNCTION_NAMES: dict[type[exp.Expr], str] = {
    exp.Length: "len",
    exp.ArraySize: "len",
    exp.ArraySort: "list_sort",
    exp.ArraySlice: "list_slice",
    exp.ArrayOverlaps: "list_has_any",
    exp.ArrayContainsAll: "list_has_all",
    exp.ArraySum: "list_sum",
    exp.BitwiseLeftShift: "shift_left",
    exp.BitwiseRightShift: "shift_right",
    exp.Div: "divide",
}
_BIND_OTHERWISE = (exp.BitwiseAnd, exp.BitwiseOr, exp.BitwiseXor, exp.BitwiseNot)
_KEPT = "_sa_kept"


def spark_sql(tree: exp.Expr) -> str:
    """The text of a tree, which is changed on the way. Users' own SQL stays as they typed it."""
    root = exp.Paren(this=tree)
    for node in reversed(list(own_nodes(tree))):  # innermost first
        parent, key, place = node.parent, node.arg_key, node.index
        rewritten = _rewritten(node)
        if rewritten is not node and parent is not None and key is not None:
            parent.set(key, rewritten, place)
    return _text(root.this)


def own_nodes(tree: exp.Expr) -> Iterator[exp.Expr]:
    """Outermost first, without the syntax trees that hang below users' own SQL."""
    return tree.walk(prune=lambda node: isinstance(node, exp.Var))


def _text(tree: exp.Expr) -> str:
    return tree.sql("spark", copy=False, comments=False)


def _rewritten(node: exp.Expr) -> exp.Expr:
    match node:
        case exp.Anonymous() if node.name.lower() == "hash":
            return _call("hash", node.expressions)
        case exp.Anonymous() if node.name.lower() in _functions():
            return _call(node.name.lower(), *node.expressions)
        case exp.ArraySort() if node.args.get("asc") == exp.false():
            return _call("list_reverse_sort", node.this)
        case _ if type(node) in _FUNCTION_NAMES:
            given = (node.args.get(key) for key in node.arg_types)
            return _call(_FUNCTION_NAMES[type(node)], *(part for part in given if isinstance(part, exp.Expr)))
        case exp.ArrayConcat():
            joined: exp.Expr = node.this
            for more in node.expressions:
                joined = _call("list_concat", joined, more)
            return joined
        case exp.GenerateSeries():
            return _series(node)
        case exp.ArrayAgg() | exp.Filter() if _ends_a_list(node):
            return _call("list", node)
        case exp.Bracket():
            return _call("list_extract", node.this, node.expressions[0])
        case exp.Window():
            return _window(node)
        case exp.DataType(this=exp.DType.INT128 | exp.DType.UBIGINT):
            return exp.DataType.build("DECIMAL(38, 0)")
        case exp.DataType(this=exp.DType.NULL):
            return exp.DataType.build("VOID", udt=True)
        case exp.TryCast():
            node.set("safe", True)
        case exp.Select():
            return _select(node)
        case _ if isinstance(node, _BIND_OTHERWISE):
            for operand in list(node.iter_expressions()):
                node.set(operand.arg_key or "this", _bracketed(operand))
            return exp.Paren(this=node)
    return node


@cache
def _functions() -> dict[str, exp.Expr]:
    return {each.alias: each.this for each in template("spark/functions", SPARK).expressions}


def _call(name: str, *arguments: exp.Expr | Sequence[exp.Expr]) -> exp.Expr:
    """A function of sql/spark/functions.spark.sql. A list of arguments is spliced in."""
    whole = exp.Paren(this=_functions()[name].copy())
    for slot in list(whole.find_all(exp.Column)):
        if slot.name[1:].isdigit():
            given = arguments[int(slot.name[1:]) - 1]
            slot.replace(_bracketed(given.copy()) if isinstance(given, exp.Expr) else list(given))
    return _bracketed(whole.this)


def _bracketed(node: exp.Expr) -> exp.Expr:
    return exp.Paren(this=node) if isinstance(node, exp.Binary | exp.Predicate | exp.Neg | exp.Not) else node


def _window(window: exp.Window) -> exp.Expr:
    if not window.args.get("partition_by"):
        if isinstance(window.this, exp.RowNumber) and not window.args.get("order"):
            return _call("any_row_number")
        window.set("partition_by", [_call("one_partition")])
    is_int = isinstance(window.this, exp.RowNumber | exp.Rank | exp.DenseRank)
    return exp.cast(window, exp.DType.BIGINT) if is_int else window


def _series(node: exp.GenerateSeries) -> exp.Expr:
    start, end, step = node.args["start"], node.args["end"], node.args.get("step") or literal(1)
    if node.args.get("is_end_exclusive"):
        end = exp.Sub(this=_bracketed(end), expression=exp.Sign(this=step.copy()))
    return _call("generate_series", start, end, step)


def _ends_a_list(node: exp.Expr) -> bool:
    aggregate = node.this if isinstance(node, exp.Filter) else node
    return isinstance(aggregate, exp.ArrayAgg) and not isinstance(node.parent, exp.Filter | exp.Window)


def _select(select: exp.Select) -> exp.Expr:
    _zip_unnests(select)
    if select.args.get("qualify"):
        select = _without_qualify(select)
    # As text, because sqlglot would lift a nested WITH to the top, where its names may clash.
    return exp.Var(this=_text(select)) if select.ctes else select


def _zip_unnests(select: exp.Select) -> None:
    """DuckDB unnests several lists side by side, also inside an expression. Spark would cross them."""
    unnests = [
        node
        for output in select.expressions
        for node in output.walk(prune=lambda inner: isinstance(inner, exp.Query | exp.Var))
        if isinstance(node, exp.Explode)
    ]
    if not unnests or (len(unnests) == 1 and isinstance(unnests[0].parent, exp.Alias)):
        return
    names = [f"_sa_member_{place}" for place in range(len(unnests))]
    zipped = exp.Anonymous(this="arrays_zip", expressions=[unnest.this.copy() for unnest in unnests])
    alias = exp.TableAlias(this=identifier("_sa_members"), columns=list(map(identifier, names)))
    select.append("laterals", exp.Lateral(this=exp.Inline(this=zipped), view=True, alias=alias))
    for unnest, name in zip(unnests, names, strict=True):
        unnest.replace(column(name))


def _without_qualify(select: exp.Select) -> exp.Select:
    """Spark 4.0 has no QUALIFY, and sqlglot's stand-in lets its helper column out through `*`."""
    select.append("expressions", named(select.args["qualify"].pop().this, _KEPT))
    outer = exp.Select(expressions=[exp.Star(except_=[column(_KEPT)])], where=exp.Where(this=column(_KEPT)))
    for clause in ("distinct", "order", "limit", "offset"):
        if given := select.args.get(clause):
            outer.set(clause, given.pop())
    inner = exp.Var(this=_text(select))
    outer.set(
        "from_", exp.From(this=exp.Subquery(this=inner, alias=exp.TableAlias(this=identifier("ranked"))))
    )
    return outer
