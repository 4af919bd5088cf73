"""The steps that the Apriori family shares."""

from sqlapriori.candidates.count import count_itemsets

__all__ = ["count_itemsets"]
