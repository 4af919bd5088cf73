"""The order of a run: encode, mine, filter, finish."""

from sqlapriori.algorithms import algorithm_named
from sqlapriori.census import take_census
from sqlapriori.counting.plan import Plan
from sqlapriori.encode import Encoder, Packing
from sqlapriori.filters.constraints import Constraints
from sqlapriori.job import Job
from sqlapriori.options import Options
from sqlapriori.progress import Report
from sqlapriori.results.itemsets import Itemsets, finish_itemsets
from sqlapriori.results.run import Run
from sqlapriori.rules.details import item_labels, line_values
from sqlapriori.workspace import Workspace


def mine_lines(workspace: Workspace, constraints: Constraints, options: Options, report: Report) -> Itemsets:
    """Mine `constraints.lines`."""
    labels = item_labels(workspace, constraints)
    packing = (
        Plan.from_options(options.algorithm_options).packing if options.algorithm == "auto" else Packing()
    )
    baskets, profile = Encoder(workspace, take_census(workspace, constraints), options, packing).encode()
    needs_supersets = options.kind in ("closed", "maximal")
    max_size = None if needs_supersets else options.max_size
    prunes = constraints.prunes and not needs_supersets
    job = Job(workspace, options, baskets, constraints, report, max_size, prunes)
    known = algorithm_named(options.algorithm)(job)
    found, length = constraints.accept(job.of_kind(known)), job.found
    if found is not known:
        found = workspace.table("found", found)
        length = found.rows
    run = Run(
        options,
        baskets.groups,
        profile.n_baskets,
        baskets.min_count,
        group_names=constraints.lines.group_names,
        item_columns=constraints.lines.item_columns,
        levels=[level for _, level in sorted(job.levels.items())],
        stats=job.stats,
        profile=profile,
        known=known,
        known_is_complete=True,
        baskets=baskets,
        item_info=constraints.item_info,
        labels=labels,
        values=line_values(workspace, constraints.lines, baskets),
    )
    return finish_itemsets(workspace, run, found, length)
