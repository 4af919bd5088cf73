"""What every kind of source offers to the layouts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlglot import exp

from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.templates import Rows

Types = dict[str, exp.DataType]

ROW_NUMBER = "_sa_row"
"""The column that stands in for `tid` where a row is a basket. It counts from 1."""


@dataclass(frozen=True)
class Sheet:
    """Rows with at least the columns that were asked for."""

    rows: Rows
    types: Types
    stable: bool
    """Whether reading again is cheap and gives the same rows."""


@dataclass(frozen=True)
class Spelling:
    """What is known of how a text file writes its numbers and dates."""

    decimal: str | None = None
    semicolons: bool = False
    date_formats: tuple[str, ...] = ()


@dataclass(kw_only=True)
class Source:
    """Columns whose names are known, and which are read only when asked for."""

    names: Sequence[str]
    layout: str | None = None
    """The layout, where the kind of source tells it."""
    is_exploded: bool = False
    """Whether its baskets already come as rows (tid, item), whatever the layout is called."""
    index: Sequence[str] = ()
    """Columns that number or name the rows, and so are never items."""
    ids: Sequence[str] = ()
    """Columns of `index` that stand in for `tid` where a row is a basket."""
    numbers_rows: bool = False
    """Whether `read` can give `ROW_NUMBER`."""
    titles: Mapping[str, Any] = field(default_factory=dict)
    """What the user calls a column, where SQL needs another name for it."""
    spelling: Spelling | None = None
    """Set if text columns may hold numbers and dates."""

    def read(self, names: Sequence[str]) -> Sheet:
        raise NotImplementedError

    def likely_types(self) -> Types:
        """Enough to tell the layout by."""
        return self.read(self.names).types

    def sparse_cells(self, names: Sequence[str]) -> tuple[Collection[str], Rows | None]:
        """Which of these columns are stored sparsely, and their positive cells as (position, place)."""
        return (), None

    def title(self, name: str) -> Any:
        return self.titles.get(name, name)

    def find(self, name: str) -> str | None:
        return find_name(name, self.names)

    def require(self, argument: str, name: Any) -> str:
        found = self.find(str(name))
        if found is None:
            raise UsageError(
                f"In {argument}: there is no column {name!r}. {did_you_mean(str(name), self.names)}"
            )
        return found


@dataclass(kw_only=True)
class Relation(Source):
    """Rows that the engine can read as they are."""

    sheet: Sheet

    @classmethod
    def of(cls, rows: Rows, types: Types, *, stable: bool, **traits: Any) -> "Relation":
        return cls(names=list(types), sheet=Sheet(rows, types, stable), **traits)

    def read(self, names: Sequence[str]) -> Sheet:
        return self.sheet


def find_name(name: str, names: Sequence[str]) -> str | None:
    """The name as it is, or else in another case or with spaces around it."""
    if name in names:
        return name
    folded = name.strip().casefold()
    return next((other for other in names if other.strip().casefold() == folded), None)


def distinct_names(titles: Sequence[str]) -> list[str]:
    """Names for SQL, which needs them filled in and different in more than case."""
    taken = {title.casefold() for title in titles}
    names: dict[str, str] = {}
    for place, title in enumerate(titles):
        name = title.replace("\0", "") or f"column{place}"
        while name.casefold() in names or (name != title and name.casefold() in taken):
            name += f"_{place}"
        names[name.casefold()] = name
    return list(names.values())


def titles_by_name(titles: Sequence[str]) -> dict[str, str]:
    return dict(zip(distinct_names(titles), titles, strict=True))


def is_text(kind: exp.DataType) -> bool:
    return kind.is_type(*exp.DataType.TEXT_TYPES)


def is_float(kind: exp.DataType) -> bool:
    return kind.is_type(exp.DType.FLOAT, exp.DType.DOUBLE)


def is_number(kind: exp.DataType) -> bool:
    return kind.is_type(*exp.DataType.NUMERIC_TYPES) and not kind.is_type(exp.DType.BIT)


def is_list(kind: exp.DataType) -> bool:
    return kind.is_type(exp.DType.ARRAY, exp.DType.LIST)
