"""What the counting methods have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from sqlapriori.templates import Rows


@dataclass(frozen=True)
class Tally:
    """The outcome of counting a level."""

    candidates: int
    frequent: int
    pending: int
    """About how many candidates the next level has."""
    larger: Mapping[int, int] = field(default_factory=dict)
    """Larger itemsets that are now known without counting, by how many more items they have."""


class Method(Protocol):
    """Some prefix classes, in the layout that one way of counting needs. It serves for one level."""

    name: str

    def shares(self) -> Sequence["Method"]:
        """If the next level is over the memory budget, parts to mine to the end one after another."""

    def count(self, size: int) -> Tally:
        """Join the members of each class into candidates of this size, and find the frequent ones."""

    @property
    def itemsets(self) -> Rows:
        """(grp, items, n, major, minor): what `count` found. The last two are the method's own key."""

    @property
    def members(self) -> Rows:
        """(grp, class, prefix, n, whole, min_count, perfect): the same, for judging how far they may grow."""

    def keep(self, kept: Rows) -> None:
        """Extend only the itemsets whose (major, minor) is among these."""

    def raise_to(self, bars: Rows) -> Tally:
        """Go on at higher thresholds, given as (grp, bar), and tell what is left of the level."""

    def harvest(self) -> None:
        """Add what `count` found to the results."""

    def successors(self, size: int) -> list["Method"]:
        """The classes whose members are the itemsets just found, which have this size."""
