"""Finds the rules of some itemsets, level by level.

A candidate is a split of an itemset: some items have moved to one side, and the rest are the other side.
As a rule they move to the consequent, since confidence then only falls and a split that fails has no
children. Under a small `max_antecedent` it is shorter to move them to the antecedent and try them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlglot import exp

from sqlapriori.rules.keys import with_unique_keys
from sqlapriori.rules.limits import Room, most_splits
from sqlapriori.rules.measures import formula, widened
from sqlapriori.rules.options import RuleOptions
from sqlapriori.rules.sides import Sides
from sqlapriori.rules.subsets import Counts, Subsets
from sqlapriori.templates import Rows, Table, column, query, union_all
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class Found:
    rules: Rows
    """(whole, n, antecedent, consequent): the three sets as keys in `subsets`."""
    subsets: Rows
    """(key, grp, items, n)"""
    why_empty: str | None

    def spelled(self, subsets: Rows | None = None, labels: Sequence[exp.Expr] = ()) -> Rows:
        """(grp, whole, antecedent, consequent, count, antecedent_count, consequent_count)"""
        return query("rules/spelled", rules=self.rules, subsets=subsets or self.subsets, labels=list(labels))


@dataclass
class Search:
    workspace: Workspace
    itemsets: Rows
    """(grp, items, n): the sets to split."""
    counts: Counts
    groups: Rows
    """(grp, n_baskets)"""
    n_baskets: float
    """Over all groups. With 1.0 here and in `groups`, each `n` may be a support."""
    options: RuleOptions
    sides: Sides | None = None

    def run(self) -> Found:
        options = self.options
        sizes = dict(self.workspace.fetch(query("rules/sizes", itemsets=self.itemsets)))
        largest_side = max([2, *sizes]) - 1
        most_left = min(options.max_antecedent or largest_side, largest_side)
        most_right = min(options.max_consequent or largest_side, largest_side)
        self._sizes = {size: n for size, n in sizes.items() if 2 <= size <= most_left + most_right}
        # Moving to the antecedent prunes nothing, so it has to be much the shorter way.
        self._to_consequent = most_splits(self._sizes, most_right) <= 3 * most_splits(self._sizes, most_left)
        self._most_moved, self._most_rest = (most_right, most_left)[:: 1 if self._to_consequent else -1]
        self._filtered = not self._to_consequent or bool(options.min_lift) or most_left < largest_side
        return with_unique_keys(lambda keys: self._levels(Subsets(self.workspace, keys, self.counts)))

    def _levels(self, subsets: Subsets) -> Found:
        room = Room(self.options.max_results, self._sizes, self._most_moved, self._filtered)
        first = moves = self._first_moves(subsets, room)
        levels: list[Rows] = []
        while True:
            splits = self._splits(subsets, moves, room.for_level)
            room.check_level(splits.rows)
            rules, number = self._rules(subsets, splits)
            room.add(number)
            room.short_rules_fit |= self._to_consequent
            levels.append(rules)
            if splits.rows < 2 or len(levels) == self._most_moved:
                break
            moves = query("rules/next_moves", splits=splits)
        why_empty = None if room.found else self._why_empty(subsets, first)
        return Found(
            query("rules/oriented", splits=union_all(levels), **self._ends()), subsets.rows, why_empty
        )

    def _first_moves(self, subsets: Subsets, room: Room) -> Rows:
        itemsets = query(
            "rules/splittable", itemsets=self.itemsets, largest=self._most_moved + self._most_rest
        )
        subsets.require(itemsets)
        wholes = subsets.keys.keyed(itemsets)
        if self.sides is not None:
            return self.sides.first_moves(self.workspace, subsets, wholes, to_consequent=self._to_consequent)
        if self._to_consequent:
            room.refuse_hopeless(self.workspace, subsets, wholes, self.options.min_confidence)
        members = subsets.keys.members(wholes)
        subsets.require(query("rules/alone", members=members))
        return query("rules/first_moves", members=members)

    def _splits(self, subsets: Subsets, moves: Rows, most: int | None) -> Table:
        """The candidates that are worth extending."""
        splits = self._proper(moves)
        subsets.require_difference(splits, "parent", "code")
        if self._to_consequent:
            confidence = self.options.min_confidence
            splits = query("rules/confident", splits=splits, subsets=subsets.rows, min_confidence=confidence)
        if most is not None:
            splits = query("rules/limit", source=splits, most=most + 1)
        return self.workspace.table("splits", splits)

    def _rules(self, subsets: Subsets, splits: Table) -> tuple[Rows, int]:
        """Those of a level's splits that are rules, and how many they are."""
        sides = query("rules/sides", splits=splits)
        subsets.require_difference(sides, "whole", "rest")
        if not self._filtered:
            return sides, splits.rows
        dialect = self.workspace.engine.dialect
        passing = query(
            "rules/passing",
            splits=sides,
            subsets=subsets.rows,
            groups=self.groups,
            counts=widened(self.n_baskets),
            most_rest=self._most_rest,
            confidence=formula("confidence", dialect),
            min_confidence=self.options.min_confidence,
            lift=formula("lift", dialect),
            min_lift=self.options.min_lift or 0,
            **self._ends(),
        )
        rules = self.workspace.table("passing", passing)
        return rules, rules.rows

    def _proper(self, moves: Rows) -> Rows:
        return query("rules/proper", moves=moves, most_moved=self._most_moved)

    def _ends(self) -> dict[str, exp.Expr]:
        antecedent, consequent = ("rest", "moved") if self._to_consequent else ("moved", "rest")
        return {"antecedent": column(antecedent), "consequent": column(consequent)}

    def _why_empty(self, subsets: Subsets, first_moves: Rows) -> str:
        options = self.options
        if not self._sizes and options.max_antecedent is None:
            return "A rule needs an itemset of two or more items, and there is none. Lower min_support."
        sides = query("rules/sides", splits=self._proper(first_moves))
        best = self.workspace.fetch_row(query("rules/best_confidence", splits=sides, subsets=subsets.rows))[0]
        if self._to_consequent and best is not None and best < options.min_confidence:
            return (
                f"No rule reaches min_confidence={options.min_confidence:g}. "
                f"The best confidence is {int(best * 1000) / 1000:g}. Lower min_confidence."
            )
        names = ("min_lift", "max_antecedent", "max_consequent", "antecedent", "consequent", "across")
        given = [name for name in names if getattr(options, name) is not None]
        return (
            f"No rule passes min_confidence={options.min_confidence:g} with {' and '.join(given)}. "
            "Relax that, or lower min_support."
        )
