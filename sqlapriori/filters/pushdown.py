"""The parts of `having` that are provably anti-monotone: once false of a set, false of all its supersets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from sqlglot import exp

from sqlapriori.errors import EngineError
from sqlapriori.filters.screens import Screen
from sqlapriori.filters.terms import Term, limiting_terms
from sqlapriori.templates import Rows, Table, column, literal, named, query
from sqlapriori.workspace import Workspace

_AT_MOST: dict[type[exp.Binary] | None, type[exp.Binary]] = {
    exp.LT: exp.LT,
    exp.LTE: exp.LTE,
    exp.EQ: exp.LTE,
}
_AT_LEAST: dict[type[exp.Binary] | None, type[exp.Binary]] = {
    exp.GT: exp.GT,
    exp.GTE: exp.GTE,
    exp.EQ: exp.GTE,
}
# A sum of floats depends on their order, so a candidate this near its limit is left to the final filter.
_ROUNDING = 1e-6
_MOST_DECIMALS = 6  # Spark rounds wider decimals when it adds them


@dataclass(frozen=True)
class Budget:
    """A limit on a total to which each item adds an amount that is not negative."""

    amount: exp.Expr
    comparison: type[exp.Binary]
    limit: exp.Expr
    distinct: bool = False
    """Whether the total is the number of different amounts."""

    def allows(self, amounts: Sequence[exp.Expr]) -> exp.Expr:
        if self.distinct:
            shares = [_if_new(amount, amounts[:place]) for place, amount in enumerate(amounts)]
        else:
            shares = [exp.Coalesce(this=amount.copy(), expressions=[literal(0)]) for amount in amounts]
        total = reduce(lambda left, right: exp.Add(this=left, expression=right), shares)
        return _not_false(self.comparison(this=total, expression=self.limit.copy()))


@dataclass(frozen=True)
class Pushdown:
    """What `having` rules out before anything is counted."""

    items: Rows
    """(item): those that can be in an answer."""
    screen: Screen | None
    """The test of larger candidates, where being made of `items` is not enough."""


def push_down(workspace: Workspace, having: exp.Expr, facts: Table) -> Pushdown | None:
    """`facts` has a row for each item, with the columns that `having` sees."""
    conditions: list[exp.Expr] = []
    budgets: list[Budget] = []
    sums: list[Budget] = []
    for term in limiting_terms(having, workspace.engine.dialect):
        kind = _argument_type(workspace, term, facts)
        if kind is None:
            continue
        if condition := _on_each_item(term):
            conditions.append(_not_false(condition))
        elif budget := _budget(term, kind):
            (sums if term.function == "sum" else budgets).append(budget)
    viable = query("common/filter", source=facts, condition=exp.and_(exp.true(), *conditions))
    if sums:
        checks = [query("filters/negative", amount=budget.amount) for budget in sums]
        negative = workspace.fetch_row(query("common/project", columns=checks, source=viable))
        budgets += [budget for budget, unsafe in zip(sums, negative, strict=True) if not unsafe]
    if not budgets:
        return Pushdown(viable, None) if conditions else None

    names = [f"amount_{place}" for place in range(len(budgets))]
    amounts = [named(budget.amount, name) for budget, name in zip(budgets, names, strict=True)]
    alone = exp.and_(*(budget.allows([budget.amount]) for budget in budgets))
    items = workspace.table(
        "amounts",
        query("filters/select_where", columns=[column("item"), *amounts], source=viable, condition=alone),
    )

    def within_budgets(amounts: Sequence[Sequence[exp.Expr]]) -> exp.Expr:
        return exp.and_(*map(Budget.allows, budgets, amounts))

    return Pushdown(items, Screen(items, names, within_budgets))


def _argument_type(workspace: Workspace, term: Term, facts: Table) -> exp.DataType | None:
    """`None` unless the argument is a fact of one item, and the limit is a constant of a like type."""
    nothing = query("common/project", columns=[named(exp.Null(), "_sa_nothing")], source=facts)
    kind = _scalar_type(workspace, term.argument, facts)
    if kind is None or term.limit is None:
        return kind
    limit = _scalar_type(workspace, term.limit, nothing)
    if limit is None:
        return None
    if term.function not in ("min", "max"):
        return kind if limit.is_type(*exp.DataType.NUMERIC_TYPES) else None
    # max() and a comparison may disagree on the order of an enum, or of text that is compared as a number.
    is_text = kind.is_type(*exp.DataType.TEXT_TYPES)
    unordered = kind.is_type(exp.DType.ENUM) or (is_text and not limit.is_type(*exp.DataType.TEXT_TYPES))
    return None if unordered else kind


def _scalar_type(workspace: Workspace, value: exp.Expr, rows: Rows) -> exp.DataType | None:
    # An aggregate, also one inside a macro, does not bind in WHERE.
    test = exp.Is(this=value.copy(), expression=exp.Null())
    probe = query("filters/select_where", columns=[named(value.copy(), "x")], source=rows, condition=test)
    try:
        [kind, *others] = workspace.columns(probe).values()
    except EngineError:
        return None
    return None if others else kind


def _on_each_item(term: Term) -> exp.Expr | None:
    """For a term that is false of a set just when it is false of one of its items."""
    if term.limit is None:
        return term.argument.copy() if term.function in ("bool_and", "every") else None
    comparison = {"max": _AT_MOST, "min": _AT_LEAST}.get(term.function, {}).get(term.comparison)
    return comparison(this=term.argument.copy(), expression=term.limit.copy()) if comparison else None


def _budget(term: Term, kind: exp.DataType) -> Budget | None:
    comparison, argument = _AT_MOST.get(term.comparison), term.argument.copy()
    if comparison is None or term.limit is None:
        return None
    if term.function == "count" and term.distinct:
        return Budget(argument, comparison, term.limit, distinct=True)
    if term.function == "count":
        return Budget(_if_new(argument, []), comparison, term.limit)
    if term.distinct or term.function not in ("sum", "count_if", "countif"):
        return None
    if kind.is_type(exp.DType.BOOLEAN):
        return Budget(exp.cast(argument, exp.DType.INT), comparison, term.limit)
    if term.function != "sum" or not kind.is_type(*exp.DataType.NUMERIC_TYPES):
        return None
    return Budget(_addable(argument, kind), comparison, term.limit)


def _addable(amount: exp.Expr, kind: exp.DataType) -> exp.Expr:
    """An amount that adds up without overflow, and never to more than `sum` would give."""
    scale = int(kind.expressions[1].name) if len(kind.expressions) == 2 else 0
    is_exact = kind.is_type(exp.DType.TINYINT, exp.DType.SMALLINT, exp.DType.INT, exp.DType.BIGINT)
    if is_exact or (kind.is_type(exp.DType.DECIMAL) and scale <= _MOST_DECIMALS):
        return exp.cast(amount, f"DECIMAL(38, {scale})")
    return exp.Mul(this=exp.cast(amount, exp.DType.DOUBLE), expression=literal(1 - _ROUNDING))


def _if_new(value: exp.Expr, earlier: Sequence[exp.Expr]) -> exp.Expr:
    """1 for a value that is not NULL and equals none of the earlier ones, else 0."""
    seen = [exp.EQ(this=value.copy(), expression=other.copy()) for other in earlier]
    old = exp.or_(exp.Is(this=value.copy(), expression=exp.Null()), *seen, copy=False)
    return exp.case().when(old, literal(0), copy=False).else_(literal(1), copy=False)


def _not_false(condition: exp.Expr) -> exp.Expr:
    return exp.Coalesce(this=exp.cast(condition, exp.DType.BOOLEAN), expressions=[exp.true()])
