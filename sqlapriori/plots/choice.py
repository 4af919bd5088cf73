"""Which of a result's rows a chart draws from."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from sqlglot import exp

from sqlapriori.results.stored import plain_column, sort_keys
from sqlapriori.results.text import cell_text
from sqlapriori.templates import Query, Rows, column, literal, query

if TYPE_CHECKING:
    from sqlapriori.results.base import Result

DEPTH = 5_000
"""How far down a result the charts look for rows worth drawing."""


class Group(NamedTuple):
    number: int
    n_baskets: int
    values: tuple[str, ...]


@dataclass(frozen=True)
class OneGroup:
    """Figures of different groups do not belong in one picture, so most charts take the largest."""

    group: Group
    rows: Rows
    caption: str


def largest_groups(result: "Result", n: int) -> tuple[list[Group], int]:
    """The largest groups that have a row, and how many groups have one."""
    run, types = result._run, result._workspace.columns(result._run.groups)
    keys = [plain_column(f"by_{place}", types[f"by_{place}"]) for place in range(len(run.group_names))]
    largest = query("plots/largest_groups", groups=run.groups, source=result._rows, keys=keys, n=n)
    rows = result._workspace.peek(largest)
    return [Group(row[0], row[1], tuple(map(cell_text, row[3:]))) for row in rows], rows[0][2]


def one_group(result: "Result") -> OneGroup:
    (group,), present = largest_groups(result, 1)
    if not group.values:
        return OneGroup(group, result._rows, "")
    name = ", ".join(map(" = ".join, zip(result._run.group_names, group.values, strict=True)))
    others = f", the largest of {present:,} groups" if present > 1 else ""
    rows = query("common/filter", source=result._rows, condition=column("_grp").eq(literal(group.number)))
    return OneGroup(group, rows, f"Only {name}{others}. ")


def members(result: "Result") -> Query | exp.Expr:
    """A row's items, as an expression."""
    return query("plots/members") if result._noun == "rule" else column("items")


def leading(result: "Result", rows: Rows, n: int) -> Query:
    """The first rows that have two items or more, with `_members` and `_place`."""
    links, order = result._noun == "rule" or column("size") > 1, sort_keys(result._order)
    return query(
        "plots/leading", source=rows, links=links, members=members(result), order=order, n=max(n, DEPTH)
    )
