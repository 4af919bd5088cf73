"""The public columns of rules: groups, sides, labels, counts, measures and values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlglot import exp

from sqlapriori.errors import EngineError, UsageError
from sqlapriori.filters.expressions import check_expression, parse_expression
from sqlapriori.rules.measures import STANDARD, Measures, widened
from sqlapriori.templates import Rows, Table, column, named, query
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    from sqlapriori.results.run import Run

SIDES = ("antecedent", "consequent")
LABELS = ("antecedent_labels", "consequent_labels")
COUNTS = ("count", "antecedent_count", "consequent_count")
VALUES = ("value", "consequent_value")


@dataclass(frozen=True)
class RuleTable:
    """Turns rows with `grp`, the sides, the counts, and any labels and values into a result's table."""

    workspace: Workspace
    run: Run
    measures: Measures

    @property
    def columns(self) -> list[str]:
        measures = [*STANDARD, *self.measures.built_in]
        return [*self.run.group_names, *self._leading, *measures, *self._values, *self.measures.own]

    def check(self, itemsets: Rows) -> None:
        """Refuse clashing names and faulty SQL. `itemsets` has `grp` and `items`, for their types."""
        standard = [*self._leading, *STANDARD, *self.measures.built_in, *self._values, "n_baskets"]
        check_names("by", self.run.group_names, standard)
        check_names("measures", list(self.measures.own), [*self.run.group_names, *standard])
        if own := self._own:
            blanks = dict.fromkeys(LABELS, "TEXT[]") | dict.fromkeys(VALUES, "DOUBLE")
            blanks |= dict.fromkeys(COUNTS, "BIGINT")
            extras = [
                named(exp.cast(exp.Null(), kind, dialect="duckdb"), name) for name, kind in blanks.items()
            ]
            shape = self._measured(
                query("rules/shape", itemsets=itemsets, extras=extras), column("n_baskets")
            )
            for name, expression in own.items():
                check_expression(self.workspace, f"measures[{name!r}]", expression, shape)
                self._refuse_aggregate(name, expression, shape)

    def _refuse_aggregate(self, name: str, expression: exp.Expr, shape: Rows) -> None:
        try:
            self.workspace.columns(
                query("common/project", columns=[column("count"), expression], source=shape)
            )
        except EngineError as error:
            raise UsageError(
                f"In measures[{name!r}]: a measure has a value for each rule. Add OVER () to the aggregate."
            ) from error

    def store(self, rules: Rows) -> Table:
        own = [named(expression, name) for name, expression in self._own.items()]
        if not own:
            return self.workspace.table("rules", self._measured(rules))
        columns = [*map(column, self.columns[: -len(own)]), *own, column("_grp")]
        measured = self._measured(rules, column("n_baskets"))
        return self.workspace.table("rules", query("common/project", columns=columns, source=measured))

    @property
    def _leading(self) -> tuple[str, ...]:
        return (*SIDES, *(LABELS if self.run.labels else ()), *COUNTS)

    @property
    def _values(self) -> tuple[str, ...]:
        return VALUES if self.run.values else ()

    @property
    def _own(self) -> Mapping[str, exp.Expr]:
        dialect, params = self.workspace.engine.dialect, self.run.options.params
        return {
            name: parse_expression(f"measures[{name!r}]", text, dialect, params)
            for name, text in self.measures.own.items()
        }

    def _measured(self, rules: Rows, *more: exp.Expr) -> Rows:
        columns = [
            *(named(column(f"by_{place}"), name) for place, name in enumerate(self.run.group_names)),
            *map(column, self._leading),
            *self.measures.columns(self.workspace.engine.dialect),
            *map(column, self._values),
            *more,
        ]
        counts = widened(self.run.n_baskets)
        return query("rules/measured", rules=rules, groups=self.run.groups, columns=columns, counts=counts)


def check_names(argument: str, names: Sequence[str], others: Sequence[str]) -> None:
    """Refuse the user's names for columns where a result has its own."""
    uses = Counter(name.casefold() for name in (*names, *others))
    for name in names:
        if uses[name.casefold()] > 1 or name.casefold() in ("_grp", "_place"):
            raise UsageError(
                f"The name {name!r} is taken by another column of this result. "
                f"Choose another, with {argument}={{'name': 'expression'}}."
            )
