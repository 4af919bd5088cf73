"""The tuned path: Apriori's level loop, with each prefix class counted by the method that suits it."""

from dataclasses import replace

from sqlapriori.algorithms.settings import read_settings
from sqlapriori.counting.condensed import CondensedRoot, without_absorbed
from sqlapriori.counting.masks import Masks
from sqlapriori.counting.method import Method, Tally
from sqlapriori.counting.plan import Plan
from sqlapriori.counting.root import Root
from sqlapriori.counting.search import Search
from sqlapriori.hopeless import CHECK_FROM, refuse_if_hopeless
from sqlapriori.job import Job
from sqlapriori.leaders import Leaders
from sqlapriori.templates import Rows, Table, column, query, union_all

Settings = Plan
WORTH_RAISING = 2000
"""Candidates and uncounted itemsets from which a level repays raising the threshold of `top_k`."""


def mine(job: Job) -> Rows:
    """All frequent itemsets, or only those of the wanted kind."""
    condensed = job.options.kind in ("closed", "maximal")
    search = Search(job, read_settings(Plan, job.options), reviewed=job.reviews and not condensed)
    job.stats["scans"] = 2
    _descend(search, [(CondensedRoot if condensed else Root).of(search)], 1)
    return without_absorbed(search, search.result()) if condensed else search.result()


def _descend(search: Search, methods: list[Method], size: int) -> None:
    """Count level after level, from candidates of this size."""
    job = search.job
    while methods:
        # How deep the levels go is not known, so each is taken to be a like share of what is left.
        job.report(f"Counting itemsets of size {size}", 1 - 0.7 * 0.65 ** max(size - 2, 0))
        methods = [method for method in methods if _count(search, method, size) or size == 1]
        if search.reviewed and methods:
            methods = _review(search, methods, size)
        if not job.goes_to(size + 1):
            return
        methods = _merge_masks([following for method in methods for following in method.successors(size)])
        size += 1
        # A sieve and a reviewed ranking need all itemsets of a size at once.
        if not job.sieve and not (job.leaders and search.reviewed):
            methods = [method for method in methods if not _mined_in_shares(search, method, size)]


def _mined_in_shares(search: Search, method: Method, size: int) -> bool:
    """Prefix classes are independent, so mining some to the end before the others bounds the memory."""
    shares = list(method.shares())
    if not shares:
        return False
    search.job.in_parts_from = min(size, search.job.in_parts_from or size)
    while shares:
        _descend(search, [shares.pop()], size)
    return True


def _count(search: Search, method: Method, size: int) -> int:
    tally, job = method.count(size), search.job
    if search.reviewed:
        job.check_room(job.found + tally.frequent, size)
        job.record(size, candidates=tally.candidates, frequent=0, method=method.name)
        return tally.frequent
    if job.leaders:
        tally = _raise_threshold(job, job.leaders, method, size, tally)
    limit, held = job.options.max_results, job.found + tally.frequent + sum(tally.larger.values())
    if limit and search.lists_everything and (held > limit or tally.pending >= CHECK_FROM):
        refuse_if_hopeless(job, method.members, size, held)
    job.record(size, candidates=tally.candidates, frequent=tally.frequent, method=method.name)
    for more, number in tally.larger.items():
        job.record(size + more, candidates=number, frequent=number, method="perfect_extensions")
    if tally.frequent or size == 1:
        method.harvest()
    return tally.frequent


def _raise_threshold(job: Job, leaders: Leaders, method: Method, size: int, tally: Tally) -> Tally:
    """Leave out what cannot be among the k best, if the level is large enough to repay the statements."""
    leaders.note(method.members, size)
    promises = job.max_size is None  # a promised set may have any larger size
    competes = (size + 1 if promises else size) >= leaders.goal.min_size
    if not competes or tally.pending + sum(tally.larger.values()) < WORTH_RAISING:
        return tally
    bars = leaders.foresee(method.members if promises else None)
    return replace(method.raise_to(bars), candidates=tally.candidates)


def _review(search: Search, methods: list[Method], size: int) -> list[Method]:
    """Apply all that is anti-monotone to a size's itemsets, before any of them is extended."""
    job = search.job
    kept = union_all(
        query("auto/tagged", method=place, itemsets=each.itemsets) for place, each in enumerate(methods)
    )
    if job.prunes or job.sieve or not job.leaders:
        kept = job.sift(size, job.admit(size, job.workspace.table("counted", kept)))
    if job.leaders:
        kept = job.workspace.table("leading", job.leaders.enter(kept, size))
    assert isinstance(kept, Table)
    job.record(size, candidates=0, frequent=kept.rows, method=methods[0].name)
    search.add_itemsets(kept)
    if not kept.rows or not job.goes_to(size + 1):
        return []
    for place, method in enumerate(methods):
        method.keep(query("common/filter", source=kept, condition=column("method").eq(place)))
    return methods


def _merge_masks(methods: list[Method]) -> list[Method]:
    """All masks as one method, so that they share their statements."""
    masks = [method for method in methods if isinstance(method, Masks)]
    others = [method for method in methods if not isinstance(method, Masks)]
    return [*others, *([masks[0].merged(masks)] if len(masks) > 1 else masks)]
