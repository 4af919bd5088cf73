"""Tests that each level's candidates must pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlglot import exp

from sqlapriori.templates import Rows, Table, column, named, query


@dataclass(frozen=True)
class Screen:
    """A test on the facts of a candidate's items."""

    facts: Table
    """A row per `item`."""
    names: Sequence[str]
    condition: Callable[[Sequence[Sequence[exp.Expr]]], exp.Expr]
    """Is given, for each of `names`, that fact of the item in each place. It is NULL past the last item."""

    def passing(self, candidates: Rows, columns: Sequence[str], size: int) -> Rows:
        """The candidates that pass. None has more than `size` items."""
        places = range(1, size + 1)
        for place in places:
            facts = [named(column(name, "facts"), f"_sa_{name}_{place}") for name in self.names]
            candidates = query(
                "filters/look_up", candidates=candidates, facts=self.facts, columns=facts, place=place
            )
        by_name = [[column(f"_sa_{name}_{place}") for place in places] for name in self.names]
        kept = [column(name) for name in columns]
        return query(
            "filters/select_where", columns=kept, source=candidates, condition=self.condition(by_name)
        )


def unpruned(rows: Rows, columns: Sequence[str], items: exp.Expr, condition: exp.Expr) -> Rows:
    """The rows whose list `items` meets the user's condition on `items` and `size`."""
    hidden = [named(column(name), f"_sa_{name}") for name in columns]
    shown = [named(column(f"_sa_{name}"), name) for name in columns]
    return query("filters/prune", source=rows, hidden=hidden, columns=shown, items=items, condition=condition)
