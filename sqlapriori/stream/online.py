"""Online CARMA: bounds on the counts at any moment, and an exact answer at the end."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any, Self

from sqlapriori.algorithms import carma, vertical
from sqlapriori.encode import encode
from sqlapriori.engines import choose_engine
from sqlapriori.errors import TooManyResults, UsageError, did_you_mean
from sqlapriori.filters.constraints import Constraints
from sqlapriori.filters.expressions import parse_filters
from sqlapriori.job import Job
from sqlapriori.options import Options, check_support
from sqlapriori.pipeline import mine_lines
from sqlapriori.progress import progress_bar, silent
from sqlapriori.results import Itemsets
from sqlapriori.sources import Lines, open_lines
from sqlapriori.stream.history import History
from sqlapriori.templates import Rows, Table, query
from sqlapriori.workspace import Workspace

if TYPE_CHECKING:
    import pandas as pd

_ONLY_IN_MINE = ("by", "top_k", "algorithm", "algorithm_options", "keep_tables")
_SOUND_THRESHOLD = 12
"""Baskets wait until their own threshold is this high. At 1, every subset of a basket would be listed."""
_RESERVE = 2
"""Each batch is mined this far under its threshold, which leaves room for the baskets that wait."""
_FIRST_ROOM = 200_000
"""Itemsets that a batch may bring. A run of very similar baskets has far more, and waits for others."""


@dataclass(frozen=True)
class _Lattice:
    table: Table | None = None
    """(grp, items, n, missed)"""
    allowance: int = 0
    """No itemset outside the table is in more baskets than this."""
    batches: int = 0
    room: int = _FIRST_ROOM
    retry_at: int = 0
    """How many baskets must be waiting, after a batch that had no room."""


class Stream:
    """Frequent itemsets of baskets that arrive in batches. It takes the arguments of `mine`.

    >>> stream = Stream(min_support=0.5)
    >>> stream.add([["milk", "bread"], ["milk"]])
    >>> stream.add([["milk", "bread"], ["tea"]])
    >>> len(stream.estimates()), len(stream.finish())
    (3, 3)

    A batch holds whole baskets, so an id that returns is an error, unless `reused_ids` says that it is
    another basket.
    """

    def __init__(self, min_support: float, *, con: Any = None, reused_ids: bool = False, **options: Any):
        names = [option.name for option in fields(Options) if option.name not in _ONLY_IN_MINE]
        for name in options:
            if name not in names:
                hint = "Use mine() for that." if name in _ONLY_IN_MINE else did_you_mean(name, names)
                raise UsageError(f"A Stream has no argument {name!r}. {hint}")
        self._options = Options(min_support=check_support(min_support), algorithm="carma", **options)
        self._has_con, self._reused_ids = con is not None, reused_ids
        self._workspace = Workspace(choose_engine(None, con))
        parse_filters(self._options, self._workspace.engine.dialect)
        self._history, self._lattice = History(), _Lattice()
        self._is_closed = False

    def __repr__(self) -> str:
        state = "closed" if self._is_closed else f"{self.n_baskets:,} baskets"
        return f"<Stream: {state}, min_support={self.min_support}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the stream's tables. Results of `finish` live on."""
        self._history, self._lattice, self._is_closed = History(), _Lattice(), True
        self._workspace.collect_garbage()

    @property
    def min_support(self) -> float:
        """The threshold, which may be set at any time."""
        assert self._options.min_support is not None
        return self._options.min_support

    @min_support.setter
    def min_support(self, share: float) -> None:
        self._options = replace(self._options, min_support=check_support(share))

    @property
    def n_baskets(self) -> int:
        return self._history.n_baskets

    @property
    def min_count(self) -> int:
        """The threshold in baskets, as of now."""
        return max(self._least_count(self.n_baskets), self._options.min_count or 1)

    @property
    def is_complete(self) -> bool:
        """Whether `estimates` is sure to list every frequent itemset. Lowering the threshold can end that."""
        return self._lattice.allowance + self._provisional_threshold - 1 < self.min_count

    def add(self, batch: Any) -> None:
        """Take more baskets, in any form that `mine` takes as its source. After an error, none are taken."""
        if not self._has_con and self._history.form is None and not self._is_closed:
            self._workspace = Workspace(choose_engine(batch, None))
        with self._step(self._workspace) as workspace:
            self._history, self._lattice = self._after(workspace, batch)

    def estimates(self) -> "pd.DataFrame":
        """The itemsets that may be frequent so far, each with a `lower` and an `upper` bound on its count.

        `kind`, `having` and `containing` wait for `finish`.
        """
        options = self._options
        with self._step(self._workspace.branch()) as workspace:
            return workspace.engine.pandas(
                workspace.render(
                    query(
                        "stream/estimates",
                        lattice=self._up_to_date(workspace).table,
                        min_count=self.min_count,
                        smallest=options.min_size,
                        largest=options.max_size or 2**31,
                    )
                )
            )

    def finish(self) -> Itemsets:
        """What `mine` would give for all baskets so far, by a second pass. More may be added afterwards."""
        options = self._options
        with self._step(self._workspace.branch()) as workspace, progress_bar(options.progress) as report:
            constraints = self._constraints(workspace, self._history.all_lines, options)
            return mine_lines(workspace, constraints, options, report, self._second_pass)

    def _second_pass(self, job: Job) -> Rows:
        if not self.is_complete:  # the lattice cannot vouch for the lowered threshold
            found = vertical.mine(job)
            job.stats.update(scans=2, batches=self._lattice.batches, mined_again=True)
            return found
        lattice = self._up_to_date(job.workspace)
        job.stats.update(scans=2, batches=lattice.batches, mined_again=False)
        likely = query("stream/likely", lattice=lattice.table, min_count=self.min_count)
        return carma.count_exactly(job, likely, job.baskets)

    def _after(self, workspace: Workspace, batch: Any) -> tuple[History, _Lattice]:
        first, options = self._history.form, self._options
        if first is not None and first.bins is not None:  # each batch would have bins of its own
            options = replace(options, bins=first.bins)
        lines = open_lines(workspace, batch, options, has_con=self._has_con)
        if first is None:
            self._constraints(workspace, lines, self._options)  # a faulty filter is refused at once
        has_ids = not self._reused_ids and (self._options.tid is not None or lines.layout == "long")
        history = self._history.with_batch(workspace, lines, has_ids=has_ids)
        threshold = self._least_count(history.n_waiting)
        lattice = self._lattice
        if threshold < _SOUND_THRESHOLD or history.n_waiting < lattice.retry_at:
            return history, lattice
        with suppress(TooManyResults):
            grown = self._absorb(
                workspace, lattice, history.waiting_lines, threshold - _RESERVE, lattice.room
            )
            return history.all_mined(workspace), grown
        return history, replace(lattice, room=2 * lattice.room, retry_at=2 * history.n_waiting)

    def _up_to_date(self, workspace: Workspace) -> _Lattice:
        """The lattice with the baskets that wait, which stay waiting."""
        lattice, history = self._lattice, self._history
        if lattice.table is not None:
            if not history.n_waiting:
                return lattice
            with suppress(TooManyResults):
                threshold = self._provisional_threshold
                return self._absorb(workspace, lattice, history.waiting_lines, threshold, lattice.room)
        return self._absorb(workspace, _Lattice(), history.all_lines, self.min_count, room=None)

    @property
    def _provisional_threshold(self) -> int:
        """How many of the waiting baskets an itemset outside the lattice needs, to be frequent."""
        lowest = min(self.min_count, _RESERVE + 1, self._history.n_waiting + 1)
        return max(self.min_count - self._lattice.allowance, lowest) if self._history.n_waiting else 1

    def _absorb(
        self, workspace: Workspace, before: _Lattice, lines: Lines, threshold: int, room: int | None
    ) -> _Lattice:
        options = self._options
        depth = None if options.needs_supersets else options.max_size
        # Whether `having` may prune depends on all items, and later batches may bring new ones.
        every_item = replace(options, min_support=None, min_count=1, having=None, containing=None)
        if room is not None:  # without a limit, nothing looks ahead for hopeless batches
            every_item = replace(every_item, max_results=options.max_results or room)
        constraints = self._constraints(workspace, lines, every_item)
        batch, _ = encode(workspace, constraints, every_item)
        job = Job(workspace, every_item, batch, constraints, silent, depth, constraints.prunes)
        after = before.allowance + threshold - 1
        allowance = query("carma/allowance", groups=batch.groups, before=before.allowance, after=after)
        table = carma.absorb(job, before.table, batch, allowance, room=room)
        return _Lattice(table, after, before.batches + 1, before.room)

    def _constraints(self, workspace: Workspace, lines: Lines, options: Options) -> Constraints:
        return Constraints.build(workspace, lines, options, has_con=self._has_con)

    def _least_count(self, n_baskets: int) -> int:
        return bisect_left(range(n_baskets), self.min_support, key=lambda count: count / n_baskets)

    @contextmanager
    def _step(self, workspace: Workspace) -> Iterator[Workspace]:
        if self._is_closed:
            raise UsageError("This Stream is closed and its tables are gone. Use it before close().")
        with workspace.step(user_database=True):
            yield workspace
