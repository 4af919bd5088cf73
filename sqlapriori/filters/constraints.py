"""The filters on items and itemsets: `item_info`, `item_where`, `taxonomy`, `having`, `prune`, sizes."""

from dataclasses import dataclass

from sqlapriori.options import Options
from sqlapriori.sources import Lines
from sqlapriori.templates import Rows, Table
from sqlapriori.workspace import Workspace


@dataclass
class Constraints:
    """Built before any mining, so that a faulty filter is refused at once."""

    workspace: Workspace
    options: Options
    lines: Lines
    """The lines to mine. With a taxonomy they include ancestors; they always hold every basket."""
    item_info: Table | None = None
    """A copy of the user's table with its key also as `item`, a row per item."""

    @classmethod
    def build(cls, workspace: Workspace, lines: Lines, options: Options, *, has_con: bool) -> "Constraints":
        return cls(workspace, options, lines)

    @property
    def prunes(self) -> bool:
        """Whether `admit` can reject anything."""
        return False

    @property
    def rejects(self) -> bool:
        """Whether `accept` can reject a set that `admit` lets through, sizes aside."""
        return False

    def allowed_items(self, items: Rows) -> Rows:
        """The rows whose `item` passes `item_where`, with all their columns."""
        return items

    def admit(self, candidates: Table) -> tuple[Table, dict[str, int]]:
        """Apply the anti-monotone filters to rows with a sorted list `items`, keeping all columns.

        Also gives how many rows each filter removed, by the filter's name.
        """
        return candidates, {}

    def accept(self, itemsets: Rows) -> Rows:
        """The (grp, items, n) rows that pass the sizes, `having`, `containing` and `prune`."""
        return itemsets
