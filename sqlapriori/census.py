"""The first look at the lines: how often each item occurs, and which groups there are."""

from dataclasses import dataclass
from functools import cached_property

from sqlglot import exp

from sqlapriori.filters.constraints import Constraints
from sqlapriori.templates import Rows, Table, column, query
from sqlapriori.workspace import Workspace

SAMPLE_LINES = 100_000
_WORTH_STORING = 16
_SMALL_KEYS = 2**16


@dataclass(frozen=True)
class Census:
    """What holds for every threshold."""

    workspace: Workspace
    lines: Rows
    by: list[exp.Column]
    """The lines' group columns."""
    counts: Table
    """(by..., item, n): lines per item, repeats included."""
    allowed: Rows
    """The rows of `counts` that pass the filters on items."""
    keys: Rows
    """(grp, by...)"""
    n_groups: int
    n_items: int
    n_lines: int
    rows_without_tid: int
    has_gaps: bool
    """Whether some line has no item."""

    def same_group(self, left: str, right: str) -> exp.Expr:
        """The join condition for two relations that have the group columns. NULL is a group."""
        matches = [
            exp.NullSafeEQ(this=column(key.name, left), expression=column(key.name, right)) for key in self.by
        ]
        return exp.and_(*matches, copy=False) if matches else exp.true()

    @property
    def sample_step(self) -> int:
        """One basket in how many is in `sample`. A sample would say little about small groups."""
        return 1 if self.by else self.step_for_size

    @property
    def step_for_size(self) -> int:
        """The highest power of two that leaves enough lines."""
        return 1 << max(1, self.n_lines // SAMPLE_LINES).bit_length() - 1

    @cached_property
    def sample(self) -> Rows:
        """(by..., tid). That of a large input is stored, since it is read several times."""
        sample = self.sampled(self.sample_step)
        is_worth_storing = self.sample_step > _WORTH_STORING or self.workspace.engine.is_distributed
        return self.workspace.table("sample", sample) if is_worth_storing else sample

    def sampled(self, step: int) -> Rows:
        return query("encode/sample", lines=self.lines, by=self.by, every=step)


def take_census(workspace: Workspace, constraints: Constraints) -> Census:
    lines = constraints.lines
    by = [column(f"by_{place}") for place in range(len(lines.group_names))]
    counts = workspace.table(
        "counts", query("encode/counts", lines=lines.rows, by=by), array_slots=_SMALL_KEYS
    )
    keys = (
        workspace.table("keys", query("encode/keys", counts=counts, by=by)) if by else query("encode/one_key")
    )
    totals = workspace.fetch_row(query("encode/totals", counts=counts))
    return Census(
        workspace,
        lines.rows,
        by,
        counts,
        constraints.allowed_items(counts),
        keys,
        keys.rows if isinstance(keys, Table) else 1,
        *totals,
    )
