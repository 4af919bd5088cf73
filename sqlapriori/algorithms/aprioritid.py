"""AprioriTid (Agrawal and Srikant, 1994): after one scan, each level is counted from the level before."""

from sqlapriori.algorithms.settings import PairSettings, read_settings
from sqlapriori.candidates.occurrences import Occurrences
from sqlapriori.candidates.search import Search
from sqlapriori.job import Job
from sqlapriori.templates import Rows

Settings = PairSettings


def mine(job: Job) -> Rows:
    search = Search(job, read_settings(Settings, job.options).pairs)
    for candidates in search.levels():
        if candidates.size == 1:
            occurrences = Occurrences(search, candidates)
        else:
            occurrences.extend(candidates)
        search.accept(candidates, occurrences.count(candidates), "aprioritid")
    return search.answer()
