"""Refuses a run as soon as it is sure to pass `max_results`, long before it gets there."""

from collections import Counter
from math import comb

from sqlapriori.job import Job
from sqlapriori.templates import Rows, query

CHECK_FROM = 500_000
"""Candidates from which a level is worth a query that may prove the run hopeless."""
_ENOUGH_MEMBERS = 64


def refuse_if_hopeless(job: Job, members: Rows, size: int, held: int) -> None:
    """`members` are the itemsets of this size, as sql/auto/certain.sql takes them. `held` includes them."""
    deepest = _ENOUGH_MEMBERS if job.max_size is None else min(_ENOUGH_MEMBERS, job.max_size - size + 1)
    weights: Counter[int] = Counter()
    for group, sure, perfect, classes in job.workspace.fetch(query("auto/certain", members=members)):
        combinations = sum(comb(sure, chosen) for chosen in range(2, min(sure, deepest) + 1))
        held += classes * combinations * 2**perfect
        weights[group] += classes * (combinations + sure) * 2**perfect
    job.check_room(held, size, max(weights, key=weights.__getitem__, default=None))
