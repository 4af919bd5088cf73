"""Items recommended for baskets."""

from sqlapriori.results.base import Result
from sqlapriori.results.stored import Order
from sqlapriori.results.summary import Summary, counted


class _Tally(Summary):
    """Without the figures of the mining run, which are not about these baskets."""

    @property
    def headline(self) -> str:
        return counted(self.length, self.noun)


class Recommendations(Result):
    """A row per basket and `item`, with its `rank` and the rule behind it."""

    _noun = "recommendation"
    _order: Order = (("rank", False),)

    def _summary(self) -> Summary:
        why_empty = None if len(self) else self._why_empty()
        return _Tally(
            noun=self._noun,
            length=len(self),
            why_empty=why_empty,
            n_groups=None,
            threshold_is_automatic=False,
            n_baskets=0,
            min_count=0,
        )

    def _nothing_found(self) -> str:
        return (
            "No rule has its antecedent in a basket and an item to add. Lower min_confidence or min_support."
        )
