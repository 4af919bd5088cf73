"""Apriori with a lower bound on support (Bayardo, 1998): a set proved frequent is extended uncounted."""

from sqlapriori.algorithms.settings import PairSettings, read_settings
from sqlapriori.candidates import steps
from sqlapriori.candidates.border import Border
from sqlapriori.candidates.search import Search, record_sizes
from sqlapriori.job import Job
from sqlapriori.templates import Rows, Table, query, union_all

Settings = PairSettings


def mine(job: Job) -> Rows:
    job.stats["certified"] = 0
    workspace, search = job.workspace, Search(job, read_settings(Settings, job.options).pairs)
    for candidates in search.levels():
        search.accept(candidates, search.count_in_one_scan(candidates), "trie")
        if candidates.size == 2:
            break
    else:
        return search.answer()

    job.in_parts_from = 3
    border, complete = Border(search), 2
    known = workspace.table("known", search.found)
    while proposed := _propose(search, border, known, complete):
        search.report(f"Counting itemsets from size {complete + 1}", 1 - 0.75**complete)
        counts = search.trie.count(union_all(proposed.values()), search.horizontal.scan())
        counted = workspace.table("counted", steps.project(counts, "grp", "ranks", "n"))
        record_sizes(job, counted, "ranks", "trie")
        known = workspace.table("known", union_all([known, steps.frequent_among(counted, search.groups)]))
        complete = min(proposed)
    border.keep_candidates()
    return search.answer(known)


def _propose(search: Search, border: Border, known: Table, complete: int) -> dict[int, Table]:
    """The next scan's candidates by size, over the counted sets and those that the bound certifies."""
    job, workspace = search.job, search.workspace
    proposed: dict[int, Table] = {}
    certified: list[Table] = []
    size, certain = complete, job.found
    while True:
        counted = query("lower_bound/losses", sets=steps.of_sizes(known, size, size), parents=known)
        frequent = workspace.table("bounds", union_all([counted, *certified]))
        size += 1
        if not frequent.rows or not job.goes_to(size):
            return proposed
        candidates = border.beyond(frequent)
        if candidates.rows:
            proposed[size] = candidates
        bounds = query(
            "lower_bound/certify", candidates=candidates, known=frequent, size=size, groups=search.groups
        )
        certified = [workspace.table("certified", bounds)]
        job.stats["certified"] += certified[0].rows
        certain += certified[0].rows
        job.check_room(certain, complete + 1)
