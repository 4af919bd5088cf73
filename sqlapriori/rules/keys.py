"""Integer keys for itemsets, so that finding a subset is an XOR and an integer join."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from sqlglot import exp

from sqlapriori.errors import DataError
from sqlapriori.templates import Query, Rows, column, query
from sqlapriori.workspace import Workspace

T = TypeVar("T")
KEY_BITS = 63
_SALTS = 50


class _Collision(Exception):
    """Two itemsets have the same key."""


@dataclass(frozen=True)
class Keys:
    """One way of giving every (group, item) a code."""

    salt: int
    """From 1 on: with 0, DuckDB would give the item 0 the code 0."""

    def code(self, item: str = "item", grp: str = "grp") -> Query:
        return self._code(column(item), grp)

    def key(self, items: str = "items", grp: str = "grp") -> Query:
        return query("rules/key", items=column(items), code=self._code(exp.to_identifier("member"), grp))

    def keyed(self, itemsets: Rows) -> Rows:
        """(grp, items, n) rows with their `key`."""
        return query("rules/keyed", itemsets=itemsets, key=self.key())

    def members(self, wholes: Rows) -> Rows:
        """(whole, grp, n, size, item, code) for each item of the keyed itemsets."""
        return query("rules/members", wholes=wholes, code=self.code())

    def _code(self, item: exp.Expr, grp: str) -> Query:
        # No salt would part two values that the engine hashes alike, but their texts differ.
        hashed = exp.cast(item, "TEXT") if self.salt > 1 else item
        return query("rules/code", item=hashed, grp=column(grp), salt=self.salt, unused_bits=64 - KEY_BITS)


def check_unique(workspace: Workspace, keyed: Rows) -> None:
    """Make `with_unique_keys` start again if two of these distinct itemsets share a key."""
    if workspace.fetch_row(query("rules/collisions", subsets=keyed))[0]:
        raise _Collision


def with_unique_keys(work: Callable[[Keys], T]) -> T:
    """Do the work with new codes until its keys are unique. The first try all but always serves."""
    for salt in range(1, _SALTS + 1):
        try:
            return work(Keys(salt))
        except _Collision:
            continue
    raise DataError("The same itemset is listed more than once. Keep one row for each itemset.")
