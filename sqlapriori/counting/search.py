"""The state that the counting methods of one run share."""

from dataclasses import dataclass, field

from sqlglot import exp

from sqlapriori.batches import by_hash
from sqlapriori.counting.plan import Plan
from sqlapriori.job import Job
from sqlapriori.templates import Query, Rows, column, query, union_all
from sqlapriori.workspace import Workspace

_EVEN_BITS = 0x5555_5555_5555_5555
STORE_FROM = 500_000
WORTH_A_THREAD = 300_000
"""Pairs that repay another scan of a small table."""
_ROW_GROUP = 122_880


@dataclass
class Search:
    job: Job
    plan: Plan
    reviewed: bool = False
    """Whether every itemset is looked at before it is extended, and may be rejected."""
    _found: list[Rows] = field(default_factory=list)
    _lists: list[Rows] = field(default_factory=list)
    _bases: list[Rows] = field(default_factory=list)
    _next_base: int = 0
    _nodes: list[Rows] = field(default_factory=list)
    _waiting: int = 0

    @property
    def workspace(self) -> Workspace:
        return self.job.workspace

    @property
    def lists_everything(self) -> bool:
        return not self.reviewed and self.job.options.kind == "all"

    @property
    def skips_perfect(self) -> bool:
        """Whether an extension that keeps its prefix's count is combined with all others uncounted."""
        return self.lists_everything and self.job.max_size is None

    @property
    def every_bit(self) -> Query:
        return query("masks/every_bit", width=self.plan.bits)

    def for_each_thread(self, rows: Rows, key: str, n_rows: int, pairs: int) -> list[Rows]:
        """Parts of the rows. DuckDB reads a small table on one thread, but a union on one for each part."""
        engine = self.workspace.engine
        idle = 0 if engine.is_distributed else engine.threads // (n_rows // _ROW_GROUP + 1)
        parts = min(idle, pairs // WORTH_A_THREAD)
        return by_hash(rows, key, parts) if parts > 1 else [rows]

    def add_bases(self, members: Rows, classes: int, least: int) -> int:
        """Note what the bits of these classes mean. Gives the offset from a class's number to its base."""
        offset = self._next_base
        self._next_base += classes
        self._bases.append(query("masks/bases", members=members, offset=offset, least=least))
        return offset

    @property
    def bases(self) -> Rows:
        return union_all(self._bases)

    def decoded(self, nodes: Rows, *keys: object) -> Query:
        # A join would copy a base's lists for every row; a lone base is read in place.
        same_base = (
            exp.true() if self._next_base == 1 else column("base", "nodes").eq(column("base", "bases"))
        )
        return query("masks/decode", nodes=nodes, bases=self.bases, same_base=same_base, keys=list(keys))

    def add_itemsets(self, itemsets: Rows, rows: int = 0) -> None:
        columns = [column("grp"), column("items"), column("n")]
        self._lists.append(query("common/project", columns=columns, source=itemsets))
        self._wait(rows)

    def add_nodes(self, nodes: Rows, rows: int) -> None:
        """Add (base, chosen, perfect, n) rows."""
        self._nodes.append(nodes)
        self._wait(rows)

    def result(self) -> Rows:
        """(grp, items, n) for everything that was added."""
        self._store()
        return union_all(self._found)

    def _wait(self, rows: int) -> None:
        # Storing many levels at once saves statements, but until then their wider tables stay.
        self._waiting += rows
        if self._waiting >= STORE_FROM:
            self._store()

    def _store(self) -> None:
        if parts := [*self._lists, *([self._take_nodes()] if self._nodes else [])]:
            self._found.append(self.workspace.table("found", union_all(parts)))
        self._lists, self._nodes, self._waiting = [], [], 0

    def _take_nodes(self) -> Rows:
        nodes = union_all(self._nodes)
        if self.skips_perfect:
            nodes = self.workspace.table("nodes", nodes)
            nodes = self.workspace.table(
                "expanded", query("masks/expand", nodes=nodes, every_bit=self.every_bit, even=_EVEN_BITS)
            )
        return self.decoded(nodes)
