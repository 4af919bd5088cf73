"""The tuned path: Apriori's level loop, with each prefix class counted by the method that suits it."""

from sqlapriori.counting.masks import Masks
from sqlapriori.counting.method import Method
from sqlapriori.counting.plan import Plan
from sqlapriori.counting.root import Root
from sqlapriori.counting.search import Search
from sqlapriori.job import Job
from sqlapriori.templates import Rows, column, query, union_all


def mine(job: Job) -> Rows:
    search = Search(job, Plan.from_options(job.options.algorithm_options), reviewed=job.prunes)
    job.stats["scans"] = 2
    _descend(search, [Root(search)], 1)
    return search.result()


def _descend(search: Search, methods: list[Method], size: int) -> None:
    """Count level after level, from candidates of this size."""
    job = search.job
    while methods:
        job.report(f"Counting itemsets of size {size}", 1 - 0.6 * 0.7 ** (size - 1))
        fruitful = [method for method in methods if _count(search, method, size) or size == 1]
        if search.reviewed and fruitful:
            fruitful = _review(search, fruitful, size)
        if not job.goes_to(size + 1):
            return
        methods = _merge_masks([following for method in fruitful for following in method.successors(size)])
        size += 1
        if (
            methods
            and isinstance(methods[-1], Masks)
            and not search.reviewed
            and (shares := methods[-1].shares())
        ):
            methods.pop()
            while shares:
                _descend(search, [shares.pop()], size)


def _count(search: Search, method: Method, size: int) -> int:
    tally, job = method.count(size), search.job
    frequent = 0 if search.reviewed else tally.frequent
    job.record(size, candidates=tally.candidates, frequent=frequent, method=method.name)
    for more, number in tally.larger.items():
        job.record(size + more, candidates=number, frequent=number, method="perfect_extensions")
    if not search.reviewed and (frequent or size == 1):
        method.harvest()
    return tally.frequent


def _review(search: Search, methods: list[Method], size: int) -> list[Method]:
    """Apply the anti-monotone filters to all of a size's itemsets before any is extended."""
    job = search.job
    tagged = [
        query("auto/tagged", method=place, itemsets=each.itemsets) for place, each in enumerate(methods)
    ]
    counted = job.workspace.table("counted", union_all(tagged))
    kept = job.admit(size, counted)
    job.record(size, candidates=0, frequent=kept.rows, method=methods[0].name)
    search.add_itemsets(kept)
    if 0 < kept.rows < counted.rows:
        for place, method in enumerate(methods):
            method.keep(query("common/filter", source=kept, condition=column("method").eq(place)))
    return methods if kept.rows else []


def _merge_masks(methods: list[Method]) -> list[Method]:
    """All masks as one method, at the end, so that they share their statements."""
    masks = [method for method in methods if isinstance(method, Masks)]
    others = [method for method in methods if not isinstance(method, Masks)]
    return [*others, *([masks[0].merged(masks)] if len(masks) > 1 else masks)]
