"""Items recommended for baskets."""

from sqlapriori.results.base import Result
from sqlapriori.results.stored import Order


class Recommendations(Result):
    """A row per basket and `item`, with its `rank` and the rule behind it."""

    _noun = "recommendation"
    _order: Order = (("_grp", False), ("rank", False))

    def _nothing_found(self) -> str:
        return (
            "No rule has its antecedent in a basket and an item to add. Lower min_confidence or min_support."
        )
