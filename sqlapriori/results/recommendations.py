"""Items recommended for baskets."""

import os
from pathlib import Path
from typing import NoReturn

from sqlapriori.errors import UsageError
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

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write a .csv, .parquet or .json file."""
        if isinstance(path, str | os.PathLike) and Path(path).suffix.lower() in (".html", ".xlsx"):
            raise UsageError("Reports are for itemsets and rules. Write a .csv, .parquet or .json file.")
        super().write(path)

    def plot(self, kind: str | None = None, *, n: int | None = None) -> NoReturn:
        raise UsageError("Charts are for itemsets and rules. Plot the rules, or the frame from df().")

    def _repr_html_(self) -> str:
        import pandas as pd

        first = pd.DataFrame(self._head(10, labelled=True), columns=self._shown_columns)
        return f"<p>{self._summary().headline}</p>{first.to_html(index=False)}"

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
