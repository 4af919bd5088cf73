"""Sets of baskets as bitmaps: rows of (node, block, w0, w1, ...), with 63 baskets to a word."""

from dataclasses import dataclass
from functools import reduce

from sqlglot import exp

from sqlapriori.templates import Query, Rows, column, literal, named, query

WORD = 63  # the sign bit counts differently from engine to engine
WIDE = 8
DENSE_SHARE = 0.004
"""From this share of the baskets on, a wide row holds enough of them to pay for its empty words."""


@dataclass(frozen=True)
class TidSets:
    """The queries on bitmaps of one row width. A block with no basket needs no row."""

    n_ranks: int
    width: int

    @classmethod
    def suited_to(cls, n_ranks: int, n_baskets: int, typical_count: float) -> "TidSets":
        dense = n_baskets > WORD and typical_count >= DENSE_SHARE * n_baskets
        return cls(n_ranks, WIDE if dense else 1)

    @property
    def block_size(self) -> int:
        return WORD * self.width

    @property
    def row_bytes(self) -> int:
        return 8 * (2 + self.width)

    def of_items(self, lines: Rows, wanted: Rows) -> Query:
        """The tid set of each rank `r` in `wanted`, from (t, r) rows. Its `node` is the rank."""
        words = [
            named(exp.BitwiseOrAgg(this=self._flag_in(place)), name) for place, name in enumerate(self._names)
        ]
        return query(
            "tidsets/build",
            lines=lines,
            wanted=wanted,
            words=words,
            block_size=self.block_size,
            n_ranks=self.n_ranks,
        )

    def intersect(self, held: Rows, nodes: Rows, singles: Rows) -> Query:
        """The tid sets of (node, parent, r) rows, from those of their parents and of single items."""
        words = self.in_both("held", "singles")
        return query("tidsets/intersect", held=held, nodes=nodes, singles=singles, words=words)

    def occupied(self, tidsets: Rows) -> Query:
        """Without the blocks in which no basket is left."""
        any_bit = reduce(lambda left, right: exp.BitwiseOr(this=left, expression=right), self.columns)
        condition = exp.NEQ(this=exp.Paren(this=any_bit), expression=literal(0))
        return query("common/filter", source=tidsets, condition=condition)

    def count(self, tidsets: Rows) -> Query:
        """(node, n)"""
        return query("tidsets/count", tidsets=tidsets, bits=self.bits)

    @property
    def columns(self) -> list[exp.Expr]:
        return [column(name) for name in self._names]

    def in_both(self, left: str, right: str) -> list[exp.Expr]:
        """The words of the intersection of two relations' rows."""
        return [
            named(exp.BitwiseAnd(this=column(name, left), expression=column(name, right)), name)
            for name in self._names
        ]

    @property
    def bits(self) -> exp.Expr:
        """How many baskets a row holds."""
        # DuckDB's bit_count gives a TINYINT, which a sum of words would overflow.
        counts: list[exp.Expr] = [
            exp.cast(exp.Anonymous(this="bit_count", expressions=[column(name)]), exp.DType.INT)
            for name in self._names
        ]
        return reduce(lambda left, right: exp.Add(this=left, expression=right), counts)

    @property
    def _names(self) -> list[str]:
        return [f"w{place}" for place in range(self.width)]

    def _flag_in(self, place: int) -> exp.Expr:
        if self.width == 1:
            return column("flag")
        return exp.case().when(column("word").eq(place), column("flag")).else_(literal(0))
