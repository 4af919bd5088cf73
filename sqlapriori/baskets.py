"""The baskets as the algorithms see them: frequent items only, each as a dense integer rank."""

from dataclasses import dataclass

from sqlapriori.templates import Rows, Table, query


@dataclass(frozen=True)
class Profile:
    """What the input looked like, for the summary. Sizes count lines that have an item."""

    n_baskets: int
    empty_baskets: int
    median_size: int
    largest_size: int
    rows_without_tid: int
    commonest: Rows
    """(item, n): the few items in the most baskets."""


@dataclass(frozen=True)
class Packed:
    """The baskets as they are stored."""

    rows: Rows
    """(grp, tid, mask, ranks): `items` says which bit an item has, and whether it is `listed` in `ranks`."""
    n_rows: int
    entries: int
    """How many items the baskets hold in all."""
    listed: int
    """How many ranks the lists may hold."""
    masked: int
    """How many only the masks hold."""


@dataclass(frozen=True)
class Baskets:
    """A snapshot of the data, which stays right when the source changes.

    Each group has ranks of its own, so itemsets of different groups never meet. Without `by` there is
    one group, number 0.
    """

    groups: Table
    """(grp, n_baskets, min_count, by_0, by_1, ...)"""
    items: Table
    """(r, grp, item, n, min_count): the frequent items. Within a group, low ranks are the rare items."""
    horizontal: Rows
    """(grp, tid, ranks): each rank once, in no order. A rank that is not in `items` is to be ignored."""
    min_count: int = 1
    """No group has a lower threshold."""
    packed: Packed | None = None

    @property
    def vertical(self) -> Rows:
        """(grp, tid, r): a row per frequent item of each basket."""
        return query("encode/vertical", horizontal=self.horizontal, items=self.items)
