"""The measures of a rule. Their formulas are in `sql/rules/measures.sql`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlglot import exp

from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.options import as_list
from sqlapriori.templates import Dialect, column, named, template

STANDARD = ("support", "confidence", "lift", "leverage", "conviction")
COUNTS = {"_n": "count", "_a": "antecedent_count", "_c": "consequent_count", "_all": "n_baskets"}
CELLS = ("n11", "n10", "n01", "n00")
_OTHER_NAMES = {"zhang": "zhangs_metric", "chi2": "chi_squared"}
_LARGEST_BIGINT_BASKETS = 2_000_000_000
"""Twice its square still fits a BIGINT."""

Wanted = str | Mapping[str, str] | Sequence[str | Mapping[str, str]]


def formula(name: str, dialect: Dialect) -> exp.Expr:
    """A measure as an expression over the columns of `widened`."""
    measure = _formulas(dialect)[name].copy()
    for division in list(measure.find_all(exp.Div)):
        division.this.replace(exp.cast(division.this, "DOUBLE", copy=True))
    return measure


def widened(n_baskets: float) -> list[exp.Expr]:
    """A rule's counts in a type that holds their products exactly. A float says that they are shares."""
    wide = "BIGINT" if n_baskets <= _LARGEST_BIGINT_BASKETS else "DECIMAL(38, 0)"
    wide = "DOUBLE" if isinstance(n_baskets, float) else wide
    return [named(exp.cast(column(public), wide), short) for short, public in COUNTS.items()]


def _formulas(dialect: Dialect) -> dict[str, exp.Expr]:
    return {line.alias: line.this for line in template("rules/measures", dialect).expressions}


@dataclass(frozen=True)
class Measures:
    """The columns that `measures=` asks for, beside the standard ones."""

    built_in: Mapping[str, str] = field(default_factory=dict)
    """The name of each column's formula."""
    own: Mapping[str, str] = field(default_factory=dict)
    """The user's SQL for each column."""

    @classmethod
    def parse(cls, wanted: Wanted | None, dialect: Dialect) -> "Measures":
        formulas = _formulas(dialect)
        groups = {"all": tuple(formulas), "counts": CELLS}
        built_in: dict[str, str] = {}
        own: dict[str, str] = {}
        for entry in [wanted] if isinstance(wanted, Mapping) else as_list(wanted):
            if isinstance(entry, Mapping) and _all_text(*entry, *entry.values()):
                own |= entry
            elif not isinstance(entry, str):
                raise UsageError(f"measures takes names, or a dict from a name to SQL, not {entry!r}.")
            else:
                for name in groups.get(entry, (entry,)):
                    built_in[name] = _OTHER_NAMES.get(name, name.replace(" ", "_"))
                    if built_in[name] not in formulas:
                        raise UsageError(
                            f"Unknown measure {name!r}. {did_you_mean(name, [*groups, *formulas])} "
                            "For your own, pass measures={'name': 'a SQL expression'}."
                        )
        return cls({name: of for name, of in built_in.items() if name not in STANDARD}, own)

    def columns(self, dialect: Dialect) -> list[exp.Expr]:
        """The standard and the chosen built-in measures."""
        chosen = {**{name: name for name in STANDARD}, **self.built_in}
        return [named(formula(of, dialect), name) for name, of in chosen.items()]


def _all_text(*values: Any) -> bool:
    return all(isinstance(value, str) and value for value in values)
