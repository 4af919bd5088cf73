"""GC-Apriori: one scan gives each item's set of baskets, and every later level intersects such sets."""

from sqlapriori.algorithms.settings import PairSettings, read_settings
from sqlapriori.candidates import steps
from sqlapriori.candidates.scan import lines_of
from sqlapriori.candidates.search import Search
from sqlapriori.candidates.tidsets import TidSets
from sqlapriori.job import Job
from sqlapriori.templates import Rows, query

Settings = PairSettings


def mine(job: Job) -> Rows:
    return explore(job, read_settings(Settings, job.options).pairs).answer()


def explore(job: Job, pairs: str) -> Search:
    workspace, search = job.workspace, Search(job, pairs)
    typical_count = search.extent.n_lines / max(search.singles.rows, 1)
    tidsets = TidSets.suited_to(search.trie.n_ranks, search.trie.n_baskets, typical_count)

    lines = lines_of(search.horizontal.scan())
    vertical = lines if search.pairs.lists_candidates else workspace.table("vertical", lines)
    singles = held = workspace.table("tidsets", tidsets.of_items(vertical, search.singles))

    def intersect(itemsets: Rows) -> Rows:
        return tidsets.intersect(held, query("tidsets/nodes", itemsets=itemsets), singles)

    for candidates in search.levels():
        if candidates.size > 2:  # only the tid sets that a candidate extends are ever stored
            parents = query("tidsets/parents", itemsets=search.frequent[-1], candidates=candidates.rows)
            held = workspace.table("tidsets", tidsets.occupied(intersect(parents)))
        if candidates.listed:
            counts = tidsets.count(singles if candidates.size == 1 else intersect(candidates.rows))
            counted = steps.with_counts(candidates.rows, counts)
        else:
            counted = search.pairs.count(query("pairs/in_lines", lines=vertical), search.frequent[0])
        search.accept(candidates, counted, "tid sets")
    return search
