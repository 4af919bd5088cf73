"""Refuses a run as soon as it is sure to pass `max_results`, long before it gets there."""

from collections import Counter
from math import comb

from sqlapriori.counting.method import Method
from sqlapriori.job import Job
from sqlapriori.templates import query

CHECK_FROM = 500_000
"""Candidates from which a level is worth the query."""
_ENOUGH_MEMBERS = 64


def certain_descendants(job: Job, method: Method, size: int) -> Counter[int]:
    """For each group, how many itemsets are sure to grow from the level just counted."""
    deepest = _ENOUGH_MEMBERS if job.max_size is None else min(_ENOUGH_MEMBERS, job.max_size - size + 1)
    certain: Counter[int] = Counter()
    for group, members, perfect, classes in job.workspace.fetch(
        query("auto/certain", members=method.members)
    ):
        combinations = sum(comb(members, chosen) for chosen in range(2, min(members, deepest) + 1))
        certain[group] += classes * combinations * 2**perfect
    return certain
