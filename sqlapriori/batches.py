"""Splits a large input by basket id, so that grouping it takes bounded memory."""

from itertools import pairwise
from math import ceil

from sqlglot import exp

from sqlapriori.census import Census
from sqlapriori.templates import Rows, column, literal, query
from sqlapriori.workspace import Workspace

BYTES_A_LINE = 100
"""Of the engine's memory, for each line that is being grouped."""
ORDERED_LINES = 2_000_000
"""Lines a thread in one batch. Ordered input is read only once in all, so small batches cost nothing."""
SHUFFLED_LINES = 4_000_000
"""The same for input that each batch has to read whole."""


def basket_batches(workspace: Workspace, census: Census) -> list[Rows]:
    """Parts of the lines. Each basket is whole in one of them."""
    engine = workspace.engine
    if engine.is_distributed:
        return [census.lines]

    def parts(lines_a_thread: int) -> int:
        return ceil(census.n_lines / min(lines_a_thread * engine.threads, engine.memory / BYTES_A_LINE))

    if parts(ORDERED_LINES) < 2:
        return [census.lines]
    sample = census.sample if census.sample_step > 1 else census.sampled(census.step_for_size)
    kind = workspace.columns(sample)["tid"]
    is_integer = kind.is_type(*exp.DataType.INTEGER_TYPES - {exp.DType.BIT})
    if not is_integer and not kind.is_type(exp.DType.VARCHAR, exp.DType.TEXT):
        return by_hash(census.lines, "tid", parts(SHUFFLED_LINES))
    ordered = workspace.fetch_row(query("encode/spread", sample=sample, lines=census.lines))[0] < 0.1
    cuts = query("encode/cuts", sample=sample, parts=parts(ORDERED_LINES if ordered else SHUFFLED_LINES))
    ends = [None, *(cut for (cut,) in workspace.fetch(cuts)), None]
    batches: list[Rows] = [
        query("common/filter", source=census.lines, condition=_between(*span)) for span in pairwise(ends)
    ]
    return [query("encode/sorted", lines=each) for each in batches] if is_integer and not ordered else batches


def by_hash(rows: Rows, key: str, parts: int) -> list[Rows]:
    return [query("common/part", rows=rows, key=column(key), parts=parts, part=part) for part in range(parts)]


def _between(low: object, high: object) -> exp.Expr:
    tid = column("tid")
    return exp.and_(
        exp.true() if low is None else tid >= literal(low),
        exp.true() if high is None else tid < literal(high),
    )
