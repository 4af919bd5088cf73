"""One pass of mining at given thresholds: encode, run the algorithm, apply the kind and the filters."""

from dataclasses import dataclass, replace

from sqlapriori.algorithms import algorithm_named
from sqlapriori.algorithms.settings import read_settings
from sqlapriori.baskets import Baskets, Profile
from sqlapriori.census import Census
from sqlapriori.counting.plan import Plan
from sqlapriori.encode import Encoder, Packing, holding_any
from sqlapriori.filters.constraints import Constraints
from sqlapriori.job import Algorithm, Job
from sqlapriori.leaders import Leaders
from sqlapriori.options import Options
from sqlapriori.progress import Report
from sqlapriori.templates import Rows, column, query
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class Outcome:
    baskets: Baskets
    profile: Profile
    job: Job
    mined: Rows
    """(grp, items, n): all that the algorithm listed."""
    of_kind: Rows
    """Those of the wanted kind. The filters on itemsets are yet to be applied."""
    is_partial: bool
    """Whether only the baskets with a wanted item were mined, so that other sets count too low."""

    @property
    def holds_subsets(self) -> bool:
        """Whether `mined` has the count of every subset of every result."""
        options = self.job.options
        return not self.is_partial and not (options.algorithm == "auto" and options.needs_supersets)


@dataclass(frozen=True)
class Miner:
    workspace: Workspace
    census: Census
    constraints: Constraints
    options: Options
    report: Report
    algorithm: Algorithm | None = None
    """In place of the one that `options` names."""

    def with_options(self, **changes: object) -> "Miner":
        return replace(self, options=replace(self.options, **changes))  # type: ignore[arg-type]

    @property
    def encoder(self) -> Encoder:
        options = self.options
        tuned = options.algorithm == "auto"
        packing = read_settings(Plan, options).packing if tuned else Packing()
        return Encoder(self.workspace, self.census, options, packing, self.report)

    def mine(self, floors: Rows | None = None, leaders: Leaders | None = None) -> Outcome:
        """`floors` (grp, lowest) raises the user's thresholds, and `leaders` may raise them on the way."""
        workspace, options, constraints = self.workspace, self.options, self.constraints
        baskets, profile = self.encoder.encode(floors)
        relevant = baskets
        # A generator or a non-derivable set is told by its subsets, also those without a wanted item.
        if constraints.wanted is not None and (options.kind == "all" or options.needs_supersets):
            relevant = holding_any(workspace, baskets, constraints.wanted)
        max_size = None if options.needs_supersets else options.max_size
        job = Job(
            workspace, options, relevant, constraints, self.report, max_size, constraints.prunes, leaders
        )
        mined = (self.algorithm or algorithm_named(options.algorithm))(job)
        self._record_items(job)
        of_kind = mined if options.algorithm == "auto" else job.of_kind(mined)
        return Outcome(baskets, profile, job, mined, of_kind, relevant is not baskets)

    def _record_items(self, job: Job) -> None:
        """Level 1 began before the algorithm did, with every item in the data as a candidate."""
        common = query(
            "common/filter", source=self.census.counts, condition=column("n") >= job.baskets.min_count
        )
        job.record_removed(1, self.constraints.removed_items(common))
        job.levels[1].candidates = self.census.n_items
