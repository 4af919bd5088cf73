"""The items that rules suggest for baskets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlglot import exp

from sqlapriori.options import Options
from sqlapriori.rules.details import same_group
from sqlapriori.rules.holders import holders
from sqlapriori.rules.items import as_texts
from sqlapriori.rules.other_data import encode_all
from sqlapriori.rules.table import check_names
from sqlapriori.sources import Lines
from sqlapriori.templates import Rows, Table, column, named, query
from sqlapriori.workspace import Workspace


def is_one_basket(baskets: Any) -> bool:
    """Whether this is a flat collection of items rather than a source of baskets."""
    listed = isinstance(baskets, list | tuple | set | frozenset) or getattr(baskets, "ndim", None) == 1
    return listed and not any(
        isinstance(member, Iterable) and not isinstance(member, str | bytes) for member in baskets
    )


@dataclass(frozen=True)
class Recommender:
    workspace: Workspace
    rules: Rows
    groups: Rows
    group_names: tuple[str, ...]
    labels: Rows | None
    k: int

    def for_one(self, items: Sequence[Any]) -> tuple[Table, list[str]]:
        """The recommendations and their columns. Rules that were mined `by` answer for each group."""
        basket = as_texts("baskets", items)
        if self.labels is not None:
            labelled = self.workspace.fetch(
                query("recommend/labelled_items", labels=self.labels, names=basket)
            )
            basket = as_texts("baskets", [*items, *(item for (item,) in labelled)])
        offers = self._offers(query("recommend/applicable", rules=self.rules, basket=basket))
        return self._explained(query("recommend/best_of_one", offers=offers, basket=basket, k=self.k), offers)

    def for_many(self, lines: Lines, options: Options) -> tuple[Table, list[str]]:
        """As `for_one`, with `tid`. A basket that has a group gets only that group's rules."""
        workspace, offers = self.workspace, self._offers(self.rules)
        mentioned = query("recommend/mentioned", lines=lines.rows, rules=self.rules)
        baskets, _ = encode_all(workspace, replace(lines, rows=mentioned), options)
        menus = query(
            "recommend/menus",
            offers=offers,
            mined=self.groups,
            scored=baskets.groups,
            same_group=same_group("mined", "scored", len(lines.group_names)),
            items=baskets.items,
        )
        stored = workspace.table("menus", menus)
        best = query(
            "recommend/best_of_many", holders=holders(workspace, baskets, stored), menus=stored, k=self.k
        )
        return self._explained(best, offers, "tid")

    @property
    def _reason(self) -> list[str]:
        return ["antecedent", "antecedent_labels"] if self.labels is not None else ["antecedent"]

    def _offers(self, rules: Rows) -> Table:
        columns = [column(name) for name in self._reason]
        return self.workspace.table("offers", query("recommend/offers", rules=rules, columns=columns))

    def _explained(self, best: Rows, offers: Table, *leading: str) -> tuple[Table, list[str]]:
        label = ["label"] if self.labels is not None else []
        names = [*leading, "rank", "item", *label, "confidence", "lift", *self._reason]
        check_names("by", self.group_names, names)
        shown = named(
            exp.Coalesce(this=column("label"), expressions=[exp.cast(column("item"), "TEXT")]), "label"
        )
        explained = query(
            "recommend/explained",
            best=best,
            offers=offers,
            labels=self.labels or query("results/no_labels", items=offers),
            groups=self.groups,
            by=[named(column(f"by_{place}"), name) for place, name in enumerate(self.group_names)],
            columns=[shown if name == "label" else column(name) for name in names],
        )
        return self.workspace.table("recommended", explained), [*self.group_names, *names]
