"""What the user's SQL does with a column, which tells whether its text needs a type."""

import re
from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from sqlglot import exp

from sqlapriori.options import as_list


class Use(IntEnum):
    """Of a column's uses, the highest decides."""

    TEXT = 0
    """It is matched, cut, counted or tested for NULL."""
    EITHER = 1
    """Typed if that is certain. Where text will not do, the engine says so."""
    ORDER = 2
    """Words may stay text, but numbers or dates would sort wrongly."""
    VALUE = 3
    DATE = 4


_TEXT_FUNCTIONS = re.compile(
    "regexp.*|i?like|similarto|glob|dpipe|concat|concatws|upper|lower|trim|length|replace|reverse|startswith"
    "|endswith|contains|strposition|strtotime|strtodate|try_strptime|prefix|suffix|count"
)
_CUTTERS = (exp.Left, exp.Right, exp.Substring, exp.Pad, exp.Split, exp.SplitPart, exp.Bracket)
_CHOOSERS = (exp.Min, exp.Max, exp.Greatest, exp.Least, exp.Median)
_TRANSPARENT = (exp.Paren, exp.Coalesce, exp.Nullif, exp.Distinct, exp.AnyValue, exp.Filter, *_CHOOSERS)
_EQUALITIES = (exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.In)
_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Neg, exp.Sum, exp.Avg)
_DATE = re.compile(r"\d{4}-\d\d?-\d\d?([ T]\d.*)?")
_NUMBER_OR_TIME = re.compile(r"-?\d+(\.\d+)?|\d\d?:\d\d.*")
_SPELLED_VARIOUSLY = re.compile(r"-?\d+\.\d+|\d\d?:\d\d.*|true|false", re.I)


def use_of(node: exp.Expr, params: Mapping[str, Any]) -> Use:
    use = Use.TEXT
    is_in_subquery = node.find_ancestor(exp.Select) is not None
    while isinstance(node.parent, _TRANSPARENT):
        node = node.parent
        use = Use.ORDER if isinstance(node, _CHOOSERS) else use
    use = max(use, _direct_use(node, params))
    # There the name may belong to another table.
    return min(use, Use.ORDER) if is_in_subquery else use


def _direct_use(node: exp.Expr, params: Mapping[str, Any]) -> Use:
    parent = node.parent
    if parent is None:
        return Use.EITHER
    function = parent.name.lower() if isinstance(parent, exp.Anonymous) else parent.key
    if _TEXT_FUNCTIONS.fullmatch(function) or (isinstance(parent, _CUTTERS) and node.arg_key == "this"):
        return Use.TEXT
    if isinstance(parent, exp.Is) and isinstance(parent.expression, exp.Null):
        return Use.TEXT
    if isinstance(parent, exp.Cast):
        if parent.to.is_type(*exp.DataType.TEXT_TYPES):
            return Use.TEXT
        return Use.EITHER if isinstance(parent, exp.TryCast) else Use.ORDER
    if isinstance(parent, (*_EQUALITIES, *_ORDERINGS)):
        others = [other for other in parent.iter_expressions() if other is not node]
        constants = [value for other in others for value in _constants(other, params)]
        return _comparison_use(constants, is_ordering=isinstance(parent, _ORDERINGS))
    if isinstance(parent, exp.Ordered | exp.ArgMax | exp.ArgMin):
        return Use.ORDER
    return Use.VALUE if isinstance(parent, _ARITHMETIC) else Use.EITHER


def _comparison_use(constants: list[Any], *, is_ordering: bool) -> Use:
    if not constants:
        return Use.ORDER if is_ordering else Use.EITHER
    if not all(isinstance(value, str) for value in constants):
        return Use.VALUE
    if all(map(_DATE.fullmatch, constants)):
        return Use.DATE
    if is_ordering:
        return Use.ORDER if all(map(_NUMBER_OR_TIME.fullmatch, constants)) else Use.TEXT
    return Use.EITHER if all(map(_SPELLED_VARIOUSLY.fullmatch, constants)) else Use.TEXT


def _constants(node: exp.Expr, params: Mapping[str, Any]) -> list[Any]:
    """The values in one side of a comparison. Only a string's content matters."""
    if isinstance(node, exp.Placeholder | exp.Parameter):
        return [value for value in as_list(params.get(node.name)) if value is not None]
    if isinstance(node, exp.Array | exp.Paren):
        return [value for member in node.iter_expressions() for value in _constants(member, params)]
    if node.is_string:
        return [node.name]
    is_typed = isinstance(node, exp.Cast) and not node.to.is_type(*exp.DataType.TEXT_TYPES)
    return [node] if node.is_number or isinstance(node, exp.Boolean) or is_typed else []
