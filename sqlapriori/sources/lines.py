"""What every source and layout is turned into."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlapriori.templates import Rows


@dataclass(frozen=True)
class Lines:
    """A row per (basket, item), after `where` and `basket_having`. It may be lazy, and is read a few times.

    Columns of `rows`:
    - `tid`: one column of any type, the same on every read. NULL for a row that is in no basket.
    - `item`: NULL for a row that only keeps its basket in the count (NULL, NaN, '', an empty basket).
    - `by_0`, `by_1`, ...: one for each of `group_names`.
    - `label` if `has_label`, and `value` if `has_value`.
    """

    rows: Rows
    layout: str = "long"
    item_name: str = "item"
    """The column's name by which `item_info` is keyed."""
    group_names: tuple[str, ...] = ()
    has_label: bool = False
    has_value: bool = False
    item_columns: tuple[str, ...] = ()
    """The columns that `column=value` items come from."""
    bins: Mapping[str, Sequence[float] | None] | None = None
    """As the `bins` argument, this gives the same items on other data."""
