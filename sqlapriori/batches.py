"""Splits a large input by basket id, so that grouping it takes bounded memory."""

from itertools import pairwise
from math import ceil

from sqlglot import exp

from sqlapriori.census import Census
from sqlapriori.templates import Query, column, literal, query
from sqlapriori.workspace import Workspace

BYTES_A_LINE = 100
"""Of the engine's memory, for each line that is being grouped."""
ORDERED_LINES = 2_000_000
"""Lines a thread in one batch. Ordered input is read only once in all, so small batches cost nothing."""
SHUFFLED_LINES = 4_000_000
"""The same for input that each batch has to read whole."""


def basket_batches(workspace: Workspace, census: Census) -> list[exp.Expr | Query]:
    """Conditions on `lines.tid`, of which each basket meets exactly one."""
    engine = workspace.engine
    if engine.is_distributed:
        return [exp.true()]

    def parts(lines_a_thread: int) -> int:
        return ceil(census.n_lines / min(lines_a_thread * engine.threads, engine.memory / BYTES_A_LINE))

    if parts(ORDERED_LINES) < 2:
        return [exp.true()]
    sample = census.sample if census.sample_step > 1 else census.sampled(census.n_lines // 100_000 + 1)
    kind = workspace.columns(sample)["tid"]
    if not kind.is_type(*exp.DataType.INTEGER_TYPES - {exp.DType.BIT}, exp.DType.VARCHAR, exp.DType.TEXT):
        number = parts(SHUFFLED_LINES)
        return [query("encode/in_part", parts=number, part=part) for part in range(number)]
    ordered = workspace.fetch_row(query("encode/spread", sample=sample, lines=census.lines))[0] < 0.1
    cuts = query("encode/cuts", sample=sample, parts=parts(ORDERED_LINES if ordered else SHUFFLED_LINES))
    return [_between(*ends) for ends in pairwise([None, *(cut for (cut,) in workspace.fetch(cuts)), None])]


def _between(low: object, high: object) -> exp.Expr:
    tid = column("tid", "lines")
    return exp.and_(
        exp.true() if low is None else tid >= literal(low),
        exp.true() if high is None else tid < literal(high),
    )
