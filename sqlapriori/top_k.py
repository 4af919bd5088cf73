"""Finds the threshold that gives a wanted number of itemsets: for `top_k`, and when none is given.

Where it can, the level loop starts low and raises its own threshold as itemsets come in, so one pass
serves. Otherwise the search starts high and steps down, by the growth that it has seen.
"""

from dataclasses import dataclass, replace
from math import isqrt, log

from sqlapriori.census import Census
from sqlapriori.errors import TooManyResults
from sqlapriori.job import Level
from sqlapriori.leaders import Goal, Leaders
from sqlapriori.miner import Miner, Outcome
from sqlapriori.templates import column, query

DEFAULT_ITEMSETS = 1000
DEFAULT_MOST = 20_000
"""Without a threshold, a tie that brings more itemsets than this is left out."""
DEFAULT_HELD = 2_000_000
"""Without a threshold, the search stops short of holding more itemsets than this."""


@dataclass
class _Trial:
    """One group's place in the search."""

    floor: int
    safe: int
    """A threshold that is known to fit in `max_results`."""
    too_low: int = 0
    """One that did not."""


def mine_top(miner: Miner) -> Outcome:
    """The outcome at each group's own threshold."""
    options = miner.options
    scout = miner
    if options.algorithm != "auto":
        scout = scout.with_options(algorithm="auto", algorithm_options=None)
    if options.kind == "maximal":  # their number does not grow steadily as the threshold falls
        scout = scout.with_options(kind="all")
    if options.top_k is not None:
        goal = Goal(options.top_k, options.min_size)
    else:
        goal = Goal(DEFAULT_ITEMSETS, max(options.min_size, min(2, options.max_size or 2)), DEFAULT_MOST)
        held = max(DEFAULT_HELD, 2 * DEFAULT_MOST * miner.census.n_groups)
        scout = scout.with_options(min_count=2, max_results=min(held, options.max_results or held))
    outcome = _cut(scout, *_search(scout, goal))
    if options.algorithm == "auto" and options.kind != "maximal":
        return outcome
    floors = [column("grp"), column("min_count").as_("lowest")]
    return miner.mine(query("common/project", columns=floors, source=outcome.baskets.groups))


def _search(miner: Miner, goal: Goal) -> tuple[Outcome, Leaders]:
    workspace, census, options = miner.workspace, miner.census, miner.options
    rises = options.kind != "closed"
    starts_low = rises and goal.min_size <= 2 and not miner.constraints.rejects
    # Low: about as many items as k sets are made of. High: so few that all their subsets are about k.
    low_place = 30 * isqrt(goal.k) if goal.min_size > 1 else min(goal.k, 30 * isqrt(goal.k))
    few = goal.k.bit_length() + goal.min_size
    first = query(
        "top_k/first_floors",
        keys=census.keys,
        allowed=census.allowed,
        counts_in_group=census.same_group("counts", "keys"),
        place=low_place if starts_low else few,
        few=few,
        root=isqrt(goal.k) + 1,
        n_baskets=_rough_baskets(census) if starts_low else 1,
        reach_down=starts_low,
    )
    trials = [_Trial(floor, highest + 1) for _, floor, highest in workspace.fetch(first)]
    while True:
        floors = query("top_k/floors", keys=census.keys, floors=",".join(str(each.floor) for each in trials))
        leaders = Leaders(workspace, miner.constraints, goal)
        try:
            outcome = miner.mine(floors, leaders if rises else None)
        except TooManyResults:
            if not _step_up(trials, settle=options.top_k is None):
                raise
            continue
        if not (rises and outcome.job.reviews):
            leaders.finish(outcome.of_kind)
        if not _step_down(miner, outcome, leaders, trials):
            return outcome, leaders


def _rough_baskets(census: Census) -> int:
    """The sample's estimate, or with groups a number that none of them exceeds."""
    if census.by:
        return census.n_lines
    return census.workspace.count(census.sample) * census.sample_step


def _step_up(trials: list[_Trial], *, settle: bool) -> bool:
    """Go halfway back to what is safe. False when there is no threshold in between, unless to `settle`."""
    open_trials = [trial for trial in trials if trial.safe - trial.floor > (0 if settle else 1)]
    for trial in open_trials:
        trial.too_low = trial.floor
        trial.floor = max(trial.floor + 1, isqrt(trial.floor * trial.safe))
    return bool(open_trials)


def _step_down(miner: Miner, outcome: Outcome, leaders: Leaders, trials: list[_Trial]) -> bool:
    """Lower the threshold of each group that is short of itemsets. False when none can be."""
    workspace, goal = miner.workspace, leaders.goal
    standing = query(
        "top_k/standing", groups=outcome.baskets.groups, best=leaders.best, threshold=miner.encoder.threshold
    )
    short = {}
    for group, threshold, lowest, contenders in workspace.fetch(standing):
        trials[group].floor = trials[group].safe = threshold
        # `top_k` goes on down, if only to fail: the answer is never cut short.
        bottom = lowest if miner.options.top_k else max(lowest, trials[group].too_low + 1)
        if contenders < goal.k and threshold > bottom:
            short[group] = (bottom, contenders)
    if not short:
        return False
    growth = {row[0]: row[1:] for row in workspace.fetch(query("top_k/growth", itemsets=outcome.mined))}
    for group, (bottom, contenders) in short.items():
        trial = trials[group]
        held, quarter = growth.get(group, (0, 0))
        # From `quarter` down to the floor the itemsets grew fourfold. Go on at that rate.
        wanted = min(max(1.5 * goal.k / max(contenders, 1), 2), 32)
        step = (quarter / trial.floor) ** (log(wanted) / log(4)) if quarter > trial.floor and held > 8 else 2
        halfway = isqrt(trial.floor * trial.too_low) if trial.too_low < trial.floor else 0
        trial.floor = max(bottom, halfway, int(trial.floor / min(step, 8)))
    return True


def _cut(miner: Miner, outcome: Outcome, leaders: Leaders) -> Outcome:
    """The outcome as if it had been mined at the thresholds that the leaders set."""
    workspace, job = miner.workspace, outcome.job
    groups = workspace.table(
        "groups", query("top_k/groups", groups=outcome.baskets.groups, bars=leaders.bars, by=miner.census.by)
    )
    lowest = workspace.fetch_row(query("top_k/lowest", groups=groups))[0]
    mined = workspace.table("found", leaders.above(outcome.mined))
    sizes = dict(workspace.fetch(query("top_k/sizes", itemsets=mined)))
    for size in {*sizes, *job.levels}:
        level = job.levels.setdefault(size, Level(size))
        level.frequent = sizes.get(size, 0)
    baskets = replace(outcome.baskets, groups=groups, min_count=lowest)
    return replace(outcome, baskets=baskets, mined=mined, of_kind=mined)
