"""The checks that the classic algorithms' `algorithm_options` share."""

from dataclasses import dataclass
from inspect import signature
from typing import Any, TypeVar

from sqlapriori.candidates.pairs import PAIR_METHODS
from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.options import Options, check_choice, check_count

S = TypeVar("S")


@dataclass(frozen=True)
class PairSettings:
    pairs: str = "auto"
    """How level 2 is counted."""

    def __post_init__(self) -> None:
        check_choice("pairs", self.pairs, PAIR_METHODS)


def check_counts(settings: Any, **minimums: int) -> None:
    """Check whole-number settings in place. `None` is allowed where it is the default."""
    for name, minimum in minimums.items():
        value = getattr(settings, name)
        if value is not None or getattr(type(settings), name) is not None:
            object.__setattr__(settings, name, check_count(name, value, minimum))


def read_settings(kind: type[S], options: Options) -> S:
    given = options.algorithm_options or {}
    names = list(signature(kind).parameters)
    for name in given:
        if name not in names:
            hint = did_you_mean(str(name), names)
            raise UsageError(f"algorithm={options.algorithm!r} has no option {name!r}. {hint}")
    return kind(**given)
