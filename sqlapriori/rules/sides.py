"""The first candidates when `antecedent`, `consequent` or `across` restrict the two sides."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from sqlglot import exp

from sqlapriori.rules.details import info_column
from sqlapriori.rules.items import as_texts, is_among
from sqlapriori.rules.options import RuleOptions
from sqlapriori.rules.subsets import Subsets
from sqlapriori.templates import Rows, column, literal, named, query
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    from sqlapriori.results.run import Run


@dataclass(frozen=True)
class Sides:
    """Conditions on `item` and `label` for each side, and the tables that they need."""

    antecedent: exp.Expr
    consequent: exp.Expr
    labels: Rows
    """(item, label)"""
    shared: Rows
    """(item, shared): the value of `across`."""
    needs_agreement: bool
    """Whether the items of one block may differ in what they are allowed."""

    @classmethod
    def build(cls, workspace: Workspace, run: Run, itemsets: Rows, options: RuleOptions) -> Sides:
        nothing = query("rules/no_details", itemsets=itemsets)
        listed = options.antecedent is not None or options.consequent is not None
        return cls(
            _allowed("antecedent", options.antecedent, run.item_columns),
            _allowed("consequent", options.consequent, run.item_columns),
            run.labels or nothing,
            nothing if options.across is None else _shared(workspace, run, options.across),
            needs_agreement=listed and options.across is not None,
        )

    def first_moves(
        self, workspace: Workspace, subsets: Subsets, wholes: Rows, *, to_consequent: bool
    ) -> Rows:
        stays, moves = (self.antecedent, self.consequent)[:: 1 if to_consequent else -1]
        details = {"labels": self.labels, "shared": self.shared}
        roles = workspace.table(
            "roles", query("rules/roles", itemsets=wholes, stays=stays, moves=moves, **details)
        )
        placed: Rows = query("rules/placed", members=subsets.keys.members(wholes), roles=roles)
        if self.needs_agreement:
            placed = query("rules/together", placed=placed)
        blocks = query("rules/blocks", placed=placed)
        subsets.require(blocks)
        forced = query("common/filter", source=blocks, condition=column("block").eq(0))
        subsets.require_difference(forced, "whole", "code")
        return query("rules/first_block_moves", blocks=blocks)


def _allowed(argument: str, items: Sequence[Any] | None, item_columns: Sequence[str]) -> exp.Expr:
    if items is None:
        return exp.true()
    texts = as_texts(argument, items)
    of_columns = [
        exp.StartsWith(this=column("item"), expression=literal(f"{name}="))
        for name in item_columns
        if name in items
    ]
    return exp.or_(is_among("item", texts), is_among("label", texts), *of_columns)


def _shared(workspace: Workspace, run: Run, across: str) -> Rows:
    shared = named(info_column(workspace, run.item_info, "across", across), "shared")
    return query("common/project", columns=[column("item"), shared], source=run.item_info)
