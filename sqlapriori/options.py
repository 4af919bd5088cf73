"""The arguments of `mine` as plain values, checked before any work starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from sqlapriori.errors import UsageError, did_you_mean

LAYOUTS = ("long", "list", "baskets", "onehot", "table")
KINDS = ("all", "closed", "maximal", "generator", "non_derivable")
ALGORITHMS = (
    "auto",
    "apriori",
    "aprioritid",
    "hybrid",
    "dhp",
    "vertical",
    "lower_bound",
    "dic",
    "carma",
    "sampling",
)
MAX_RESULTS = 20_000_000

Names = str | Sequence[str]
Bins = int | Sequence[float] | Mapping[str, int | Sequence[float] | None]


@dataclass(frozen=True, kw_only=True)
class Options:
    """Everything that `mine` takes but the source and the connection."""

    tid: Names | None = None
    item: Names | None = None
    label: str | None = None
    layout: str | None = None
    sep: str | None = None
    columns: Names | None = None
    exclude: Names | None = None
    bins: Bins | None = None
    encoding: str | None = None
    na_values: Names | None = None
    csv_options: Mapping[str, Any] | None = None

    min_support: float | None = None
    min_count: int | None = None
    top_k: int | None = None
    min_size: int = 1
    max_size: int | None = None
    kind: str = "all"
    algorithm: str = "auto"
    algorithm_options: Mapping[str, Any] | None = None
    by: Names | Mapping[str, str] | None = None
    taxonomy: Any = None
    level: str | None = None
    value: str | None = None
    max_results: int | None = MAX_RESULTS
    progress: bool | None = None
    keep_tables: str | None = None

    where: str | None = None
    basket_having: str | None = None
    item_info: Any = None
    item_where: str | None = None
    having: str | None = None
    containing: Sequence[Any] | None = None
    prune: str | None = None
    params: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        if self.min_support is not None:
            object.__setattr__(self, "min_support", check_support(self.min_support))
        object.__setattr__(self, "min_size", check_count("min_size", self.min_size))
        for name in ("min_count", "top_k", "max_size", "max_results"):
            if getattr(self, name) is not None:
                object.__setattr__(self, name, check_count(name, getattr(self, name)))
        if self.layout is not None:
            check_choice("layout", self.layout, LAYOUTS)
        check_choice("kind", self.kind, KINDS)
        check_choice("algorithm", self.algorithm, ALGORITHMS)
        for name in ("algorithm_options", "csv_options", "params"):
            if not isinstance(getattr(self, name), Mapping | None):
                raise UsageError(f"{name} must be a dict, not {getattr(self, name)!r}.")
        for name in ("label", "sep", "encoding", "level", "value", "keep_tables"):
            if not isinstance(getattr(self, name), str | None):
                raise UsageError(f"{name} must be a string, not {getattr(self, name)!r}.")
        self._check_combinations()

    def _check_combinations(self) -> None:
        if self.max_size is not None and self.max_size < self.min_size:
            raise UsageError(f"max_size={self.max_size} is below min_size={self.min_size}. Raise max_size.")
        if self.top_k is not None and self.kind == "maximal":
            raise UsageError(
                "top_k cannot go with kind='maximal': which sets are maximal depends on the threshold. "
                "Give min_support or min_count instead."
            )
        if self.taxonomy is not None and self.kind != "all":
            raise UsageError(f"taxonomy cannot go with kind={self.kind!r}. Use kind='all'.")
        if self.level is not None and self.taxonomy is None:
            raise UsageError("level names a column of a taxonomy. Pass taxonomy too.")

    @property
    def needs_supersets(self) -> bool:
        """Whether the kind depends on larger itemsets, which no size limit or filter may then hide."""
        return self.kind in ("closed", "maximal")

    @property
    def has_threshold(self) -> bool:
        return self.min_support is not None or self.min_count is not None


def check_support(value: Any) -> float:
    """A share in (0, 1]."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise UsageError(f"min_support must be a number in the range (0, 1], such as 0.01, not {value!r}.")
    share = float(value)
    if not 0 < share <= 1:
        hint = f" For a number of baskets, use min_count={share:g}." if 1 < share < float("inf") else ""
        raise UsageError(f"min_support is a share of the baskets in the range (0, 1], not {value}.{hint}")
    return share


def check_count(name: str, value: Any, minimum: int = 1) -> int:
    """A whole number, also when it comes as 1e6 or from NumPy."""
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if isinstance(value, bool) or not whole or not minimum <= value < 2**62:
        share = name == "min_count" and isinstance(value, float) and 0 < value < 1
        hint = f" For a share of the baskets, use min_support={value}." if share else ""
        raise UsageError(f"{name} must be a whole number, {minimum} or more, not {value!r}.{hint}")
    return int(value)


def check_choice(name: str, value: Any, choices: Sequence[str]) -> None:
    if value not in choices:
        raise UsageError(f"Unknown {name} {value!r}. {did_you_mean(str(value), choices)}")


def as_list(names: Any) -> list[Any]:
    """Nothing, one value or several, as a list."""
    if names is None:
        return []
    return [names] if isinstance(names, str | bytes) or not hasattr(names, "__iter__") else list(names)
