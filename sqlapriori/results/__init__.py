"""The results of mining."""

from sqlapriori.results.itemsets import Itemsets
from sqlapriori.results.loading import load
from sqlapriori.results.recommendations import Recommendations
from sqlapriori.results.rules import Rules

__all__ = ["Itemsets", "Recommendations", "Rules", "load"]
