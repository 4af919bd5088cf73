"""The tuned path."""

from sqlapriori.job import Job
from sqlapriori.templates import Rows, column, query, union_all


def mine(job: Job) -> Rows:
    workspace, baskets = job.workspace, job.baskets
    last = workspace.fetch_row(query("common/count", source=baskets.horizontal))[0] + 1
    rows: Rows = query("bitmaps/first", items=baskets.items, vertical=baskets.vertical, last=last)
    found: list[Rows] = []
    while True:
        size = len(found) + 1
        level = job.admit(size, workspace.table("level", rows))
        job.record(size, candidates=level.rows, frequent=level.rows, method="bitmaps")
        columns = [column("grp"), column("items"), column("n")]
        found.append(workspace.table("found", query("common/project", columns=columns, source=level)))
        if not level.rows or not job.goes_to(size + 1):
            return union_all(found)
        rows = query("bitmaps/next", level=level)
