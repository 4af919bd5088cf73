"""Gives the columns of a text file the types that the user's SQL expects of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from sqlapriori.errors import DataError, UsageError
from sqlapriori.filters.expressions import check_expression
from sqlapriori.sources.readings import Finding, find_readings
from sqlapriori.sources.source import Sheet, Spelling, find_name, is_text
from sqlapriori.sources.uses import Use, use_of
from sqlapriori.templates import Rows, column, named, query
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class Typed:
    sheet: Sheet
    texts: dict[str, str]
    """For each column that got a type, the column that holds it as it was written."""


def with_types(
    workspace: Workspace,
    sheet: Sheet,
    spelling: Spelling,
    expressions: Sequence[exp.Expr],
    params: Mapping[str, Any] | None,
    *,
    keep: Collection[str] = (),
) -> Typed:
    """Columns in `keep` stay text."""
    texts = [name for name, kind in sheet.types.items() if is_text(kind) and name not in keep]
    uses: dict[str, Use] = {}
    for node in (node for expression in expressions for node in expression.find_all(exp.Column)):
        if (name := find_name(node.name, texts)) and (use := use_of(node, params or {})) > Use.TEXT:
            uses[name] = max(use, uses.get(name, use))
    if not uses:
        return Typed(sheet, {})
    findings = find_readings(workspace, sheet.rows, {name: name for name in uses}, spelling)
    needed = {name for name, use in uses.items() if _must_be_typed(name, findings[name], use)}
    open_to_choice = [name for name, use in uses.items() if use is Use.EITHER]
    readable = {name for name in open_to_choice if findings[name].reading or not findings[name].values}
    preferred = {name for name in readable if findings[name].values and not findings[name].is_code}

    def typed(names: set[str]) -> dict[str, exp.Expr]:
        return {name: findings[name].convert(column(name)) for name in uses if name in needed | names}

    # What a macro or a rare function takes, only the engine knows.
    calls = [sql for sql in expressions if open_to_choice and not isinstance(sql, exp.Column)]
    for chosen in (preferred, set(), readable):
        values = typed(chosen)
        if not (complaint := _complaint(workspace, calls, _rows(sheet, values))):
            break
    else:
        values = typed(preferred)
        doubts = [doubt for name in open_to_choice if (doubt := findings[name].doubt)]
        if doubts and "VARCHAR" in complaint:
            raise DataError(doubts[0])
    rows = _rows(sheet, values)
    stable = sheet.stable and not values
    return Typed(Sheet(rows, workspace.columns(rows), stable), _text_names(values))


def works_on_text(
    workspace: Workspace, expression: exp.Expr, rows: Rows, params: Mapping[str, Any] | None
) -> bool:
    uses = (use_of(node, params or {}) for node in expression.find_all(exp.Column))
    return all(use <= Use.EITHER for use in uses) and not _complaint(workspace, [expression], rows)


def _must_be_typed(name: str, finding: Finding, use: Use) -> bool:
    if use is Use.EITHER or not finding.values:
        return use >= Use.VALUE
    if finding.doubt:
        raise DataError(finding.doubt)
    if use is Use.DATE and finding.kind != "date":
        raise DataError(
            f"Column {name!r} is compared with a date, but holds {finding.example!r:.60}. "
            "Name its format, as in csv_options={'dateformat': '%Y%m%d'}, or compare it as it is written."
        )
    if use is Use.VALUE and finding.reading is None:
        raise DataError(
            f"Column {name!r} is used as a number or a date, but holds {finding.example!r:.60}. "
            "Compare it with text in quotes, or take the value out of it with a function such as replace."
        )
    return finding.reading is not None


def _text_names(values: Mapping[str, exp.Expr]) -> dict[str, str]:
    return {name: f"_sa_text_{place}" for place, name in enumerate(values)}


def _rows(sheet: Sheet, values: Mapping[str, exp.Expr]) -> Rows:
    columns = [named(values.get(name, column(name)), name) for name in sheet.types]
    columns += [named(column(name), copy) for name, copy in _text_names(values).items()]
    return query("common/project", columns=columns, source=sheet.rows)


def _complaint(workspace: Workspace, expressions: Sequence[exp.Expr], rows: Rows) -> str:
    """What the engine has against these expressions, if anything."""
    try:
        for expression in expressions:
            check_expression(workspace, "", expression, rows)
    except UsageError as error:
        return str(error)
    return ""
