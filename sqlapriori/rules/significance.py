"""Fisher's exact test of each rule, adjusted for how many rules are tested."""

from collections.abc import Sequence
from functools import reduce
from math import lgamma, log

from sqlglot import exp

from sqlapriori.rules.measures import CELLS, formula, widened
from sqlapriori.templates import Query, Rows, column, literal, named, query, select_tree
from sqlapriori.workspace import Workspace

ADJUSTMENTS = ("bh", "holm", "bonferroni")
COLUMNS = ("p_value", "p_adjusted")


def p_values(workspace: Workspace, rules: Rows, groups: Rows, n_baskets: int, adjust: str | None) -> Rows:
    """(_grp, count, antecedent_count, consequent_count, p_value, p_adjusted) for each distinct table."""
    dialect = workspace.engine.dialect
    fisher = query(
        "significance/fisher",
        tables=query("significance/tables", rules=rules, groups=groups),
        counts=widened(n_baskets),
        cells=[named(formula(cell, dialect), cell) for cell in CELLS],
        log_first=_log_probability(workspace),
    )
    adjusted = query(f"significance/{adjust}") if adjust else column("p_value")
    return query("significance/adjusted", tested=workspace.table("tested", fisher), adjusted=adjusted)


def _log_probability(workspace: Workspace) -> exp.Expr:
    """Of the table (w, x; y, z), given its margins. Spark has no lgamma, and this is the more exact."""

    def tree(filled: Query) -> exp.Expr:
        return select_tree(filled, workspace.engine.dialect)

    margins = [tree(_remainder(_sum(cells))) for cells in ("wx", "yz", "wy", "xz")]
    cells = [
        tree(
            query(
                "significance/log_cell",
                cell=column(cell),
                across=_sum(across),
                down=_sum(down),
                remainder=_remainder(column(cell)),
            )
        )
        for cell, across, down in (("w", "wx", "wy"), ("x", "wx", "xz"), ("y", "yz", "wy"), ("z", "yz", "xz"))
    ]
    return _added(margins) - _added([tree(_remainder(_sum("wxyz"))), *cells])


def _remainder(k: exp.Expr) -> Query:
    small = [lgamma(number + 1) - number * log(number or 1) + number for number in range(16)]
    return query("significance/log_factorial", k=k, small=exp.Array(expressions=list(map(literal, small))))


def _sum(cells: str) -> exp.Expr:
    return _added([column(cell) for cell in cells])


def _added(terms: Sequence[exp.Expr]) -> exp.Expr:
    return reduce(lambda so_far, term: exp.Add(this=so_far, expression=term), terms)
