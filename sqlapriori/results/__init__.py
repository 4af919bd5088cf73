"""The results of mining."""

from sqlapriori.results.itemsets import Itemsets

__all__ = ["Itemsets"]
