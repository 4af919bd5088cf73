"""The order of a run: encode, mine, filter, finish."""

from dataclasses import replace

from sqlapriori.census import take_census
from sqlapriori.filters.constraints import Constraints
from sqlapriori.job import Algorithm
from sqlapriori.keeping import keep_tables
from sqlapriori.miner import Miner
from sqlapriori.options import Options
from sqlapriori.progress import Report
from sqlapriori.results.itemsets import Itemsets, check_group_names, finish_itemsets
from sqlapriori.results.run import Run
from sqlapriori.rules.details import item_labels, line_values
from sqlapriori.top_k import mine_top
from sqlapriori.workspace import Workspace


def mine_lines(
    workspace: Workspace,
    constraints: Constraints,
    options: Options,
    report: Report,
    algorithm: Algorithm | None = None,
) -> Itemsets:
    """Mine `constraints.lines`."""
    check_group_names(constraints.lines.group_names, options)
    labels = item_labels(workspace, constraints)
    report("Counting the items", 0.0)
    miner = Miner(workspace, take_census(workspace, constraints), constraints, options, report, algorithm)
    outcome = miner.mine() if options.has_threshold and options.top_k is None else mine_top(miner)
    baskets, profile, job = outcome.baskets, outcome.profile, outcome.job
    found = constraints.accept(outcome.of_kind)
    if found is not outcome.mined:
        found = workspace.table("found", found)
    bins = constraints.lines.bins  # the edges that were found, so that other data gets the same items
    run = Run(
        options if bins is None else replace(options, bins=bins),
        baskets.groups,
        profile.n_baskets,
        baskets.min_count,
        group_names=constraints.lines.group_names,
        item_columns=constraints.lines.item_columns,
        levels=[level for _, level in sorted(job.levels.items())],
        stats=job.stats,
        profile=profile,
        known=found if outcome.is_partial else outcome.mined,
        known_is_complete=outcome.holds_subsets,
        baskets=baskets,
        item_info=constraints.item_info,
        labels=labels,
        values=line_values(workspace, constraints.lines, baskets),
    )
    itemsets = finish_itemsets(workspace, run, found, workspace.count(found))
    if options.keep_tables is not None:
        keep_tables(job, options.keep_tables, found if outcome.is_partial else outcome.mined)
    return itemsets
