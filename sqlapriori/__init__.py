"""Frequent itemsets and association rules, mined in SQL inside DuckDB or Spark."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sqlapriori.errors import DataError, EngineError, SqlaprioriError, TooManyResults, UsageError

if TYPE_CHECKING:
    from sqlapriori.api import mine
    from sqlapriori.results import Itemsets, Recommendations, Rules, load
    from sqlapriori.stream import Stream

__all__ = [
    "DataError",
    "EngineError",
    "Itemsets",
    "Recommendations",
    "Rules",
    "SqlaprioriError",
    "Stream",
    "TooManyResults",
    "UsageError",
    "load",
    "mine",
]

# Loaded on first use, so that importing the package does not wait for DuckDB and sqlglot.
_HOMES = {
    "mine": "api",
    "Itemsets": "results",
    "Recommendations": "results",
    "Rules": "results",
    "load": "results",
    "Stream": "stream",
}
_MODULES = ("datasets", "mlxtend")


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"sqlapriori.{_HOMES[name]}"), name)
    if name in _MODULES:
        return import_module(f"sqlapriori.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version("sqlapriori")
    raise AttributeError(f"module 'sqlapriori' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
