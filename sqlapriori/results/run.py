"""What a finished run hands to its results."""

from dataclasses import dataclass, field
from typing import Any

from sqlapriori.baskets import Baskets, Profile
from sqlapriori.job import Level
from sqlapriori.options import Options
from sqlapriori.templates import Rows, Table


@dataclass(frozen=True)
class Run:
    """Shared by a result and all that are derived from it. Nothing here reads the source again."""

    options: Options
    groups: Table
    """(grp, n_baskets, min_count, by_0, by_1, ...)"""
    n_baskets: int
    """Over all groups."""
    min_count: int
    """The threshold in force; with groups, the lowest."""
    group_names: tuple[str, ...] = ()
    item_columns: tuple[str, ...] = ()
    levels: list[Level] = field(default_factory=list)
    stats: dict[str, Any] = field(default_factory=dict)
    profile: Profile | None = None
    known: Rows | None = None
    """(grp, items, n): itemsets whose counts are at hand."""
    known_is_complete: bool = False
    """Whether `known` holds every subset of every result. If not, the rest is counted from `baskets`."""
    baskets: Baskets | None = None
    """`None` for a result that was loaded."""
    item_counts: Table | None = None
    """(grp, item, n): what rules keep of `baskets`, for charts."""
    item_info: Table | None = None
    labels: Table | None = None
    """(item, label)"""
    values: Table | None = None
    """(grp, tid, item, value): the summed `value` of each frequent item in each basket."""
