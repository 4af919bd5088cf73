"""A result's rows and settings, as every display needs them."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from sqlglot import exp

from sqlapriori.display.words import SENTENCES, in_words, rough_percent
from sqlapriori.results.record import settings_of
from sqlapriori.results.stored import plain_column, sort_keys
from sqlapriori.results.text import cell_text
from sqlapriori.templates import Rows, query

if TYPE_CHECKING:
    from sqlapriori.results.base import Result
    from sqlapriori.results.summary import Summary

_ROWS_A_FETCH = 100_000
_SIDES = {"itemset": ("items",), "rule": ("antecedent", "consequent")}
_WITHOUT_EFFECT = ("progress", "keep_tables", "max_results", "encoding", "csv_options", "algorithm_options")
_TABLES = ("item_info", "taxonomy")


class Measure(NamedTuple):
    """A column of figures. Its `style` is count, share, ratio, number or text."""

    key: str
    title: str
    style: str
    help: str = ""


_KNOWN = {
    measure.key: measure
    for measure in (
        Measure("size", "Size", "count", "The number of items."),
        Measure("count", "Baskets", "count", "Baskets that hold all the items."),
        Measure("antecedent_count", "Baskets with If", "count", "Baskets that hold the If items."),
        Measure("consequent_count", "Baskets with Then", "count", "Baskets that hold the Then items."),
        Measure("support", "Support", "share", "The share of all baskets that hold all the items."),
        Measure("confidence", "Confidence", "share", "Of baskets with the If items, the share with Then."),
        Measure("lift", "Lift", "ratio", "How many times as often as by chance. 1 means no link."),
        Measure("leverage", "Leverage", "share", "Support, less the support that chance would give."),
        Measure("conviction", "Conviction", "ratio", "How much more often chance would break the rule."),
        Measure("value", "Value", "ratio", "The items' value in these baskets. Rows overlap: do not sum."),
        Measure("consequent_value", "Value of Then", "ratio", "The Then items' part of the value."),
        Measure("p_value", "p-value", "number", "The chance of so strong a link if there is none."),
        Measure("p_adjusted", "Adjusted p", "number", "The p-value, allowing for the number of rules."),
    )
}
_OF_RECOMMENDATIONS = {
    key: Measure(key, title, "text")
    for key, title in {"tid": "Basket", "item": "Item", "label": "Name", "antecedent": "Because of"}.items()
}


@dataclass(frozen=True)
class Row:
    """A rule has two sides, an itemset one, and a recommendation none."""

    group_number: int
    group: list[str]
    codes: list[list[str]]
    names: list[list[str]]
    figures: dict[str, Any]
    overall: float | None
    """The share of the group's baskets that hold a rule's consequent."""

    @property
    def sentence(self) -> str:
        if not self.names:
            return ""
        noun, share = ("rule", "confidence") if len(self.names) == 2 else ("itemset", "support")
        return SENTENCES[noun][self.figures[share] is None].format(
            first=in_words(self.names[0]),
            last=in_words(self.names[-1]),
            share=rough_percent(self.figures[share] or 0),
            overall=rough_percent(self.overall or 0),
        )


class Listing:
    def __init__(self, result: "Result") -> None:
        self._result = result
        self.noun = result._noun
        self.sides = _SIDES.get(self.noun, ())
        self.group_names = result._run.group_names
        self.has_labels = bool(result._label_columns)
        self._labels = result._label_columns
        self._keys = [key for key in result._shown_columns[len(self.group_names) :] if key not in self.sides]

    def measures(self) -> list[Measure]:
        """Every column of figures, the user's own too."""
        known = _KNOWN if self.sides else _KNOWN | _OF_RECOMMENDATIONS
        return [known.get(key) or Measure(key, key, _style(self.types[key])) for key in self._keys]

    @cached_property
    def types(self) -> dict[str, exp.DataType]:
        with self._result._step() as workspace:
            return workspace.columns(self._result._rows)

    def rows(self, limit: int, source: Rows | None = None) -> Iterator[Row]:
        """The first rows of the result, or of a `source` that has the same columns."""
        result, names = self._result, (*self._result._columns, "_grp")
        page = {
            "columns": [plain_column(name, self.types[name]) for name in names],
            "source": source or result._rows,
            "groups": result._run.groups,
            "order": sort_keys(result._order),
        }
        limit = min(limit, len(result))
        for skip in range(0, limit, _ROWS_A_FETCH):
            stretch = query("display/page", **page, n=min(_ROWS_A_FETCH, limit - skip), skip=skip)
            with result._step() as workspace:
                fetched = workspace.peek(stretch)
            for *values, n_baskets in fetched:
                yield self._row(dict(zip(names, values, strict=True)), n_baskets)

    def _row(self, record: dict[str, Any], n_baskets: int) -> Row:
        names = codes = [list(map(str, record[side])) for side in self.sides]
        if self.has_labels:
            labels = (record[self._labels[side]] for side in self.sides)
            names = [list(map(name_of, *pair)) for pair in zip(codes, labels, strict=True)]
        figures = {key: record[self._labels.get(key, key)] for key in self._keys}
        return Row(
            group_number=record["_grp"],
            group=[cell_text(record[name]) for name in self.group_names],
            codes=codes,
            names=names,
            figures={key: float(of) if isinstance(of, Decimal) else of for key, of in figures.items()},
            overall=record["consequent_count"] / n_baskets if self.noun == "rule" and n_baskets else None,
        )

    def about(self, summary: "Summary") -> list[tuple[str, str]]:
        """Captions and values that tell a reader where the rows came from."""
        settings = settings_of(self._result._run.options) | (getattr(self._result, "_settings", None) or {})
        # A table may be named by a path or a signed URL, and these files are made to be passed on.
        settings |= {name: "given" for name in _TABLES if name in settings}
        return [
            *summary.facts,
            *(("Note", warning) for warning in summary.warnings),
            *((name, str(given)) for name, given in settings.items() if name not in _WITHOUT_EFFECT),
            *(("Next step", step) for step in self._result._history),
        ]


def name_of(item: Any, label: Any) -> str:
    return str(item if label is None else label)


def _style(data_type: exp.DataType) -> str:
    if data_type.is_type(*data_type.INTEGER_TYPES):
        return "count"
    return "number" if data_type.is_type(*data_type.REAL_TYPES) else "text"
