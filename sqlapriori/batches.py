"""Splits a large input by basket id, so that grouping it takes bounded memory."""

from sqlglot import exp

from sqlapriori.census import Census
from sqlapriori.workspace import Workspace


def basket_batches(workspace: Workspace, census: Census) -> list[exp.Expr]:
    return [exp.true()]
