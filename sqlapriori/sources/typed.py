"""Gives the columns of a text file the types that the user's SQL expects of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any

from sqlglot import exp

from sqlapriori.errors import DataError
from sqlapriori.options import as_list
from sqlapriori.sources.readings import Finding, find_readings
from sqlapriori.sources.source import Sheet, Spelling, find_name, is_text
from sqlapriori.templates import column, named, query
from sqlapriori.workspace import Workspace


class Use(IntEnum):
    """What an expression does with a column. The highest use decides."""

    NONE = 0
    """Any type will do."""
    TEXT = 1
    EITHER = 2
    """Typed if that is certain, else text."""
    VALUE = 3
    """As text it would give a wrong answer or none."""


_TEXT_FUNCTIONS = {
    *[
        "like",
        "ilike",
        "similarto",
        "glob",
        "dpipe",
        "concat",
        "concatws",
        "upper",
        "lower",
        "left",
        "right",
        "substring",
        "trim",
        "length",
        "pad",
    ],
    *[
        "replace",
        "reverse",
        "split",
        "splitpart",
        "startswith",
        "endswith",
        "contains",
        "strposition",
        "strtotime",
        "strtodate",
    ],
    *["prefix", "suffix", "try_strptime", "md5", "translate", "levenshtein", "strip_accents"],
}
_COMPARISONS = (exp.EQ, exp.NEQ, exp.NullSafeEQ, exp.NullSafeNEQ, exp.In)
_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_INDIFFERENT = (exp.Anonymous, exp.Case, exp.If, exp.Tuple, exp.Array, exp.Select, exp.Alias, exp.Window)
_LOOKS_TYPED = re.compile(r"\d{4}-\d\d?-\d\d?\b.*|\d\d?:\d\d.*|true|false|-?\d+\.\d+", re.I)


def with_types(
    workspace: Workspace,
    sheet: Sheet,
    spelling: Spelling,
    expressions: Iterable[exp.Expr],
    params: Mapping[str, Any] | None,
    *,
    keep: Iterable[str] = (),
) -> tuple[Sheet, dict[str, str]]:
    """The sheet with typed columns, and the new name of each one's text. Columns in `keep` stay text."""
    texts = [name for name, kind in sheet.types.items() if is_text(kind) and name not in keep]
    uses: dict[str, Use] = defaultdict(lambda: Use.NONE)
    for node in (node for expression in expressions for node in expression.find_all(exp.Column)):
        if (name := find_name(node.name, texts)) is not None:
            use = _use(node, params or {})
            # In a subquery the name may belong to another table.
            uses[name] = max(uses[name], min(use, Use.EITHER) if node.find_ancestor(exp.Select) else use)
    wanted = {name: name for name, use in uses.items() if use >= Use.EITHER}
    if not wanted:
        return sheet, {}
    findings = find_readings(workspace, sheet.rows, wanted, spelling)
    typed = {
        name: value for name in wanted if (value := _typed(name, findings[name], uses[name])) is not None
    }
    copies = {name: f"_sa_text_{place}" for place, name in enumerate(typed)}
    columns = [named(typed.get(name, column(name)), name) for name in sheet.types]
    columns += [named(column(name), copy) for name, copy in copies.items()]
    rows = query("common/project", columns=columns, source=sheet.rows)
    return Sheet(rows, workspace.columns(rows), stable=sheet.stable and not typed), copies


def _typed(name: str, finding: Finding, use: Use) -> exp.Expr | None:
    if not finding.values:
        return exp.Null() if use is Use.VALUE else None
    if use is Use.VALUE and finding.doubt:
        raise DataError(finding.doubt)
    if finding.reading is None or (finding.is_code and use is not Use.VALUE):
        return None
    return finding.convert(column(name))


def _use(node: exp.Expr, params: Mapping[str, Any]) -> Use:
    while isinstance(node.parent, exp.Paren | exp.Coalesce | exp.Nullif | exp.Distinct | exp.AnyValue):
        node = node.parent
    parent = node.parent
    if parent is None or isinstance(parent, exp.Var):
        return Use.EITHER
    if isinstance(parent, exp.Count) or (
        isinstance(parent, exp.Is) and isinstance(parent.expression, exp.Null)
    ):
        return Use.NONE
    function = parent.name.lower() if isinstance(parent, exp.Anonymous) else parent.key
    if function in _TEXT_FUNCTIONS or function.startswith("regexp") or isinstance(parent, exp.Bracket):
        return (
            Use.TEXT
            if node.arg_key == "this" or not isinstance(parent, exp.Left | exp.Right | exp.Substring)
            else Use.VALUE
        )
    if isinstance(parent, exp.Cast):
        return (
            Use.TEXT if is_text(parent.to) else Use.EITHER if isinstance(parent, exp.TryCast) else Use.VALUE
        )
    if isinstance(parent, (*_COMPARISONS, *_ORDERINGS)):
        others = [
            value
            for other in parent.iter_expressions()
            if other is not node
            for value in _values(other, params)
        ]
        if others and all(isinstance(value, str) for value in others):
            is_ordered_number = isinstance(parent, _ORDERINGS) and all(
                value.lstrip("-").isdigit() for value in others
            )
            return Use.VALUE if is_ordered_number or all(map(_LOOKS_TYPED.fullmatch, others)) else Use.TEXT
        return Use.VALUE if others or isinstance(parent, _ORDERINGS) else Use.EITHER
    return Use.EITHER if isinstance(parent, _INDIFFERENT) else Use.VALUE


def _values(node: exp.Expr, params: Mapping[str, Any]) -> list[Any]:
    """The constants that a column is compared with. Only whether each is a string matters."""
    if isinstance(node, exp.Placeholder | exp.Parameter):
        return as_list(params.get(node.name))
    if isinstance(node, exp.Array | exp.Paren):
        return [value for member in node.iter_expressions() for value in _values(member, params)]
    if node.is_string:
        return [node.name]
    return [] if node.find(exp.Column, exp.Select) else [node]
