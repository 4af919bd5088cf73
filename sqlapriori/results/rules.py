"""Association rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

from sqlglot import exp

from sqlapriori.errors import UsageError
from sqlapriori.options import Options, as_list, check_choice, check_count
from sqlapriori.results.base import Result
from sqlapriori.results.recommendations import Recommendations
from sqlapriori.results.record import settings_of
from sqlapriori.results.run import Run
from sqlapriori.results.stored import Order, sort_keys
from sqlapriori.rules import diversity, redundancy, significance
from sqlapriori.rules.details import line_values
from sqlapriori.rules.evaluation import measure
from sqlapriori.rules.induce import induce
from sqlapriori.rules.measures import Measures, Wanted
from sqlapriori.rules.options import RuleOptions, check_number
from sqlapriori.rules.other_data import READING, ROWS, encode_all, meeting_place, read_other, reading_options
from sqlapriori.rules.recommendation import Recommender, is_one_basket
from sqlapriori.rules.table import LABELS, SIDES, RuleTable, check_names
from sqlapriori.sources import Lines
from sqlapriori.templates import Rows, Table, column, query
from sqlapriori.transfer import carried
from sqlapriori.workspace import Workspace


class Rules(Result):
    """Rules `antecedent` → `consequent`, with their counts and measures."""

    _noun = "rule"
    _order: Order = (("leverage", True), ("confidence", True), ("antecedent", False), ("consequent", False))
    _why_none: str | None = None
    _settings: dict[str, Any] | None = None
    """The arguments of `Itemsets.rules`."""
    _measures: Sequence[Any] = ()
    """What `measures` asked for, as plain values."""
    _saved_attributes = ("_settings", "_why_none", "_measures")

    def non_redundant(self) -> Self:
        """Without each rule for which one here has the same consequent, a part of the antecedent, and at
        least its confidence."""
        with self._deriving(user_database=False) as workspace:
            return self._derived(workspace, redundancy.non_redundant(workspace, self._rows), "non_redundant")

    def diverse(self, n: int = 10, by: str | None = None, *, per_group: bool = False) -> Self:
        """The best n rules that share no item, nor close variants of one. There may be fewer than n.

        `by` and `per_group` are as in `top`.
        """
        n, run = check_count("n", n, 0), self._run
        with self._deriving() as workspace:
            rows, order = self._ranked(by)
            choice = {"columns": self._carried_columns(order), "order": sort_keys(order)}
            chosen = diversity.diverse(workspace, rows, run, n=n, per_group=per_group, **choice)
            order = (("_grp", False), *order) if per_group else order
            step = f"diverse {n}{f' by {by}' if by else ''}{' per group' if per_group else ''}"
            return self._derived(workspace, chosen, step, order=order)

    def significant(self, alpha: float = 0.05, adjust: str | None = "bh") -> Self:
        """The rules whose sides go together by more than chance, by Fisher's one-sided exact test.

        Adds `p_value`, and `p_adjusted`, which is compared with `alpha`. `adjust` is "bh", "holm",
        "bonferroni" or None, and counts the rules here, group by group, as the tests made.
        """
        alpha, run = check_number("alpha", alpha, 1), self._run
        check_names("by", run.group_names, significance.COLUMNS)
        if adjust is not None:
            check_choice("adjust", adjust, significance.ADJUSTMENTS)
        with self._deriving(user_database=False) as workspace:
            tested = significance.p_values(workspace, self._rows, run.groups, run.n_baskets, adjust)
            added = significance.COLUMNS
            own = [name for name in self._carried_columns(self._order) if name.name not in added]
            kept = query("significance/kept", rules=self._rows, tested=tested, columns=own, alpha=alpha)
            columns = [*(name for name in self._columns if name not in added), *added]
            step = f"significant at {alpha:g}{f' ({adjust})' if adjust else ''}"
            return self._derived(workspace, workspace.table("significant", kept), step, columns=columns)

    def recommend(self, baskets: Any, k: int = 5, *, con: Any = None, **reading: Any) -> Recommendations:
        """Up to k items that each basket lacks, ranked by their best rule's confidence, then lift.

        `baskets` is one basket, as a list of items, or any source that `mine` takes. It is read as the
        mined data was, but with no filter, unless `con`, `tid`, `item`, `where` and so on say otherwise.
        """
        k, run = check_count("k", k), self._run
        one = is_one_basket(baskets)
        source = [list(baskets)] if one else baskets
        inherited = tuple(name for name in READING if name not in ROWS)
        options = reading_options(run.options, source, reading, allowed=READING, inherited=inherited)
        if options.by is not None and len(as_list(options.by)) != len(run.group_names):
            raise UsageError(
                f"by must match the groups of the rules: {', '.join(run.group_names) or 'they have none'}. "
                "Pass by=None to apply every group's rules to every basket."
            )
        with self._deriving() as home, meeting_place(home, source, con) as (workspace, has_con):
            run = replace(run, groups=self._moved(run.groups, workspace), profile=None, item_counts=None)
            run = replace(run, labels=run.labels and self._moved(run.labels, workspace))
            rules = self._moved(self._rows, workspace)
            recommender = Recommender(workspace, rules, run.groups, run.group_names, run.labels, k)
            if one and not reading and options.taxonomy is None:
                table, columns = recommender.for_one(source[0])
            else:
                lines = self._read(workspace, source, options, has_con)
                table, columns = recommender.for_many(lines, options)
            columns = [name for name in columns if name != "tid" or not one]
            result = Recommendations(workspace, run, table, columns, table.rows)
            result._order = tuple(
                (name, False) for name in ("_grp", "tid", "rank") if name != "tid" or not one
            )
            return result

    def evaluate(
        self, source: Any, *, con: Any = None, measures: Wanted | None = None, **reading: Any
    ) -> "Rules":
        """The same rules with their counts and measures in `source`, and with `by` in each of its groups.

        No rule is left out, however rare. The source is read and filtered as the mined data was, unless
        `con`, `tid`, `item`, `where`, `by`, `value` and so on say otherwise.
        """
        mined, arguments = self._run, (*READING, "value", "max_results")
        options = reading_options(mined.options, source, reading, allowed=arguments, inherited=arguments)
        labelled = mined.labels is not None
        with self._deriving() as home, meeting_place(home, source, con) as (workspace, has_con):
            wanted = Measures.parse(
                self._measures if measures is None else measures, workspace.engine.dialect
            )
            lines = self._read(workspace, source, options, has_con)
            baskets, profile = encode_all(workspace, lines, options)
            run = Run(
                options,
                baskets.groups,
                profile.n_baskets,
                min_count=0,
                group_names=lines.group_names,
                item_columns=mined.item_columns,
                stats={"scans": 1},
                profile=profile,
                baskets=baskets,
                labels=mined.labels and self._moved(mined.labels, workspace),
                values=line_values(workspace, lines, baskets),
            )
            sides = [column(name) for name in (*SIDES, *(LABELS if labelled else ()))]
            rules = carried(query("evaluate/distinct", columns=sides, rules=self._rows), home, workspace)
            table = RuleTable(workspace, run, wanted)
            return _finished(table, measure(table, rules, baskets))

    def _read(self, workspace: Workspace, source: Any, options: Options, has_con: bool) -> Lines:
        item_type = self._workspace.columns(self._rows)["antecedent"].expressions[0]
        return read_other(workspace, source, options, item_type, has_con=has_con)

    def _moved(self, rows: Rows, workspace: Workspace) -> Table:
        """Rows of this result as a table that the workspace can read."""
        readable = carried(rows, self._workspace, workspace)
        return rows if readable is rows and isinstance(rows, Table) else workspace.table("moved", readable)

    def _carried_columns(self, order: Order) -> list[exp.Expr]:
        """The columns that a narrower result needs."""
        return [column(name) for name in dict.fromkeys([*self._columns, *dict(order), "_grp"])]

    def _nothing_found(self) -> str:
        return self._why_none or super()._nothing_found()


def find_rules(
    workspace: Workspace, run: Run, itemsets: Rows, options: RuleOptions, measures: Wanted
) -> Rules:
    """The rules of a run's (grp, items, n) rows."""
    table = RuleTable(workspace, run, Measures.parse(measures, workspace.engine.dialect))
    stored, why_none = induce(table, itemsets, options)
    rules = _finished(table, stored)
    rules._why_none = why_none
    rules._settings = {"min_confidence": options.min_confidence, **settings_of(options)}
    return rules


def _finished(table: RuleTable, stored: Table) -> Rules:
    # Rules never count again, so they need not keep the baskets alive.
    run = table.run
    item_counts = run.baskets.items if run.baskets else None
    known = run.known and table.workspace.table("pairs", query("rules/small", known=run.known))
    kept = replace(
        run, known=known, known_is_complete=False, baskets=None, values=None, item_counts=item_counts
    )
    rules = Rules(table.workspace, kept, stored, table.columns, stored.rows)
    rules._measures = [*table.measures.built_in, dict(table.measures.own)]
    return rules
