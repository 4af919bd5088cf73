"""Dynamic itemset counting (Brin, Motwani, Ullman and Tsur, 1997): counters start between intervals."""

from dataclasses import dataclass
from itertools import count

from sqlapriori.algorithms.settings import PairSettings, check_counts, read_settings
from sqlapriori.candidates import steps
from sqlapriori.candidates.border import Border
from sqlapriori.candidates.local import part_of
from sqlapriori.candidates.pairs import pairs_in
from sqlapriori.candidates.search import Search
from sqlapriori.job import Job
from sqlapriori.templates import Query, Rows, Table, column, query, union_all

_EVIDENCE = 4
"""A set seen fewer times never looks frequent early: every subset of one basket would."""


@dataclass(frozen=True)
class Settings(PairSettings):
    intervals: int = 4
    seed: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        check_counts(self, intervals=1, seed=0)


def mine(job: Job) -> Rows:
    settings = read_settings(Settings, job.options)
    workspace, search = job.workspace, Search(job, settings.pairs, settings.seed)
    intervals = job.stats["intervals"] = max(1, min(settings.intervals, search.horizontal.table.rows))
    border, listed = Border(search), search.pairs.lists_candidates

    counters: Rows = _start(search.singles, step=0)
    beside_pairs: list[Table] = []  # the items' counts in the intervals that the pairs have seen
    for step in count():
        unfinished = query(
            "dic/running", counters=counters, step=step, intervals=intervals, pairs_listed=listed
        )
        running = workspace.table("running", unfinished)
        pairs_run = border.counts_unlisted_pairs and 1 <= step <= intervals
        if not running.rows and not pairs_run:
            break
        search.report(f"Counting interval {step + 1}", 1 - 0.5 ** (step / intervals))

        interval = search.horizontal.buffer(step % intervals, intervals)
        counts = [counters, search.trie.count(running, interval)]
        if pairs_run:
            pairs = search.pairs.count(pairs_in(interval), search.singles, at_least=1)
            counts.append(query("dic/start", itemsets=pairs, step=1, n=column("n")))
        counters = workspace.table("counters", query("dic/advance", counts=union_all(counts)))
        if 1 <= step <= intervals:
            beside_pairs = steps.gathered(workspace, [*beside_pairs, part_of(job, interval).items])
        if step:
            border.check_room(counters, union_all(beside_pairs))

        promising = query(
            "dic/promising",
            counters=counters,
            groups=search.groups,
            steps=step + 1,
            intervals=intervals,
            evidence=_EVIDENCE,
        )
        counters = union_all([counters, _start(border.beyond(promising), step + 1)])
    return border.answer(counters, "trie")


def _start(candidates: Rows, step: int) -> Query:
    return query("dic/start", itemsets=candidates, step=step, n=0)
