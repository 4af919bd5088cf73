"""Counts many bits with few additions: each bit gets a lane of an integer, wide enough for its count."""

from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from sqlapriori.candidates.tidsets import WORD
from sqlapriori.templates import Dialect, Query, column, named, query, select_tree


@dataclass(frozen=True)
class Lanes:
    bits: int
    """Which bits to count."""
    most: int
    """No count is higher."""

    @property
    def lowest(self) -> int:
        return (self.bits & -self.bits).bit_length() - 1

    @property
    def _number(self) -> int:
        return min(7, max(1, WORD // self.most.bit_length()))

    @property
    def _width(self) -> int:
        return WORD // self._number

    def summing(self, word: str, dialect: Dialect) -> dict[str, Any]:
        """The `words` that spread the bits of a column, their `names`, and their `sums`."""
        lanes, width = range(self._number), self._width
        words = {
            f"w{shift}": query(
                "pair_lists/spread",
                word=column(word),
                shift=shift,
                taken=2**self._number - 1,
                copies=sum(1 << lane * (width - 1) for lane in lanes),
                lane_ends=sum(1 << lane * width for lane in lanes),
            )
            for shift in range(self.lowest, self.bits.bit_length(), self._number)
        }
        return {
            "words": [named(select_tree(spread, dialect), name) for name, spread in words.items()],
            "names": [column(name) for name in words],
            "sums": [exp.cast(exp.Sum(this=column(name)), exp.DType.BIGINT) for name in words],
        }

    @property
    def count(self) -> Query:
        """The count of the bit that is `place` above the lowest, from the list `sums`."""
        return query(
            "pair_lists/lane", n_lanes=self._number, lane_bits=self._width, lane_max=2**self._width - 1
        )
