"""One module per algorithm, each with a function `mine`."""

from importlib import import_module
from typing import cast

from sqlapriori.algorithms.settings import read_settings
from sqlapriori.job import Algorithm
from sqlapriori.options import Options


def algorithm_named(name: str) -> Algorithm:
    return cast(Algorithm, import_module(f"sqlapriori.algorithms.{name}").mine)


def check_algorithm_options(options: Options) -> None:
    """Refuse faulty `algorithm_options` before any work, by the `Settings` of the algorithm's module."""
    module = import_module(f"sqlapriori.algorithms.{options.algorithm}")
    if hasattr(module, "Settings"):
        read_settings(module.Settings, options)
