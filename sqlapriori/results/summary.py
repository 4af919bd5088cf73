"""What a result says about itself and its data, as plain values for every kind of display."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlapriori.results.run import Run
from sqlapriori.templates import query
from sqlapriori.workspace import Workspace

_NAMES_SHOWN = 5


class CommonItem(NamedTuple):
    name: Any
    """The item's label if it has one, else the item."""
    baskets: int


@dataclass(frozen=True, kw_only=True)
class Summary:
    """`headline`, `facts` and `warnings` put the figures into words. They hold users' text, unescaped."""

    noun: str
    """What a row is: an itemset or a rule."""
    length: int
    n_baskets: int
    n_groups: int | None
    """`None` without `by`."""
    min_count: int
    """With groups, the lowest."""
    threshold_is_automatic: bool
    median_size: int = 0
    largest_size: int = 0
    empty_baskets: int = 0
    rows_without_tid: int = 0
    commonest: tuple[CommonItem, ...] = ()
    weak_rules: int = 0
    """Rules with lift at most 1."""
    why_empty: str | None = None
    """For an empty result, a sentence with the best support or confidence there was."""

    @property
    def in_every_basket(self) -> list[Any]:
        return [item.name for item in self.commonest if item.baskets == self.n_baskets]

    @property
    def headline(self) -> str:
        groups = "" if self.n_groups is None else f" in {counted(self.n_groups, 'group')}"
        return f"{counted(self.length, self.noun)} from {counted(self.n_baskets, 'basket')}{groups}"

    @property
    def facts(self) -> list[tuple[str, str]]:
        """Captions with their values."""
        if not self.n_baskets:
            return []
        facts = [("Threshold", self._threshold)] if self.min_count else []
        if self.largest_size:
            facts.append(("Basket size", f"median {self.median_size:,}, largest {self.largest_size:,}"))
        if shown := self.commonest[:_NAMES_SHOWN]:
            shares = (f"{name} ({percent(baskets / self.n_baskets)})" for name, baskets in shown)
            facts.append(("Commonest", ", ".join(shares)))
        return facts

    @property
    def warnings(self) -> list[str]:
        """Sentences on what looks like dirty data, and on why nothing was found."""
        warnings = [self.why_empty] if self.why_empty else []
        if self.empty_baskets:
            warnings.append(f"{counted(self.empty_baskets, 'empty basket')} counted in the total.")
        if self.rows_without_tid:
            warnings.append(f"{counted(self.rows_without_tid, 'row')} without a basket id left out.")
        if self.largest_size == 1 and self.n_baskets > 1:
            warnings.append("No basket has more than one item. Check tid, and sep if a cell lists several.")
        if everywhere := self.in_every_basket:
            more = ", ..." if len(everywhere) > _NAMES_SHOWN else "."
            warnings.append(f"In every basket: {', '.join(map(str, everywhere[:_NAMES_SHOWN]))}{more}")
        if self.weak_rules:
            warnings.append(f"{counted(self.weak_rules, 'rule')} with lift at most 1: no better than chance.")
        return warnings

    @property
    def _threshold(self) -> str:
        text = counted(self.min_count, "basket")
        if self.n_groups is not None:
            text = f"per group, {text} at the lowest"
        elif self.min_count <= self.n_baskets:
            text += f" ({percent(self.min_count / self.n_baskets)})"
        return f"{text}, chosen automatically" if self.threshold_is_automatic else text


def summarise(workspace: Workspace, run: Run, **own: Any) -> Summary:
    """The run's figures, with the result's `own`."""
    profile = run.profile
    if profile is not None:
        own |= {
            "median_size": profile.median_size,
            "largest_size": profile.largest_size,
            "empty_baskets": profile.empty_baskets,
            "rows_without_tid": profile.rows_without_tid,
        }
    return Summary(
        n_baskets=run.n_baskets,
        n_groups=run.groups.rows if run.group_names else None,
        min_count=run.min_count,
        threshold_is_automatic=not run.options.has_threshold and run.options.top_k is None,
        commonest=commonest_items(workspace, run),
        **own,
    )


def commonest_items(workspace: Workspace, run: Run) -> tuple[CommonItem, ...]:
    if run.profile is None:
        return ()
    commonest = run.profile.commonest
    labels = run.labels or query("results/no_labels", items=commonest)
    found = workspace.peek(query("results/commonest", commonest=commonest, labels=labels))
    return tuple(CommonItem(item if label is None else label, n) for item, label, n in found)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """Three significant digits, never in exponent form, and 100% only for all."""
    if 0.999 < share < 1:
        return "99.9%"
    return f"{float(f'{100 * share:.3g}'):.10f}".rstrip("0").rstrip(".") + "%"
