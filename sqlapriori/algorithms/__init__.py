"""One module per algorithm, each with a function `mine`."""

from importlib import import_module
from typing import cast

from sqlapriori.job import Algorithm


def algorithm_named(name: str) -> Algorithm:
    return cast(Algorithm, import_module(f"sqlapriori.algorithms.{name}").mine)
