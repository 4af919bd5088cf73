"""Finds the top-level AND terms of `having` that limit one aggregate.

It works on tokens, so that each part reaches the engine as it was typed. What it does not recognise is
left to the final filter, and is never wrong for that.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import sqlglot
from sqlglot import exp
from sqlglot.tokenizer_core import Token, TokenType

from sqlapriori.filters.expressions import BRACKETS, verbatim
from sqlapriori.templates import Dialect

T = TokenType
_CLOSERS = {**BRACKETS, T.END: T.CASE}
_COMPARISONS: dict[TokenType, type[exp.Binary]] = {
    T.LT: exp.LT,
    T.LTE: exp.LTE,
    T.GT: exp.GT,
    T.GTE: exp.GTE,
    T.EQ: exp.EQ,
}
_MIRRORED = {T.LT: T.GT, T.LTE: T.GTE, T.GT: T.LT, T.GTE: T.LTE, T.EQ: T.EQ}
# These bind more loosely than AND, or make the brackets around them more than grouping.
_NO_CONJUNCTION = {T.OR, T.XOR, T.ARROW, T.COLON, T.COMMA, T.SELECT, T.WITH, T.FROM, T.VALUES}
# These bind more tightly than a comparison.
_IN_A_LIMIT = {T.NUMBER, T.STRING, T.VAR, T.PLUS, T.DASH, T.STAR, T.SLASH, T.DOT, T.DCOLON, T.L_PAREN}
_IN_A_LIMIT |= {T.DATE, T.TIMESTAMP, T.TIMESTAMPNTZ, T.INTERVAL, T.CURRENT_DATE}


@dataclass(frozen=True)
class Term:
    """`function([DISTINCT] argument) comparison limit`. A boolean aggregate has no comparison."""

    function: str
    argument: exp.Expr
    """For one item. NULL where a FILTER clause leaves the item out."""
    distinct: bool
    comparison: type[exp.Binary] | None = None
    limit: exp.Expr | None = None


@dataclass(frozen=True)
class _Span:
    """A stretch of the text, in which a bracket or CASE with all that it holds counts as one unit."""

    text: str
    units: Sequence[Sequence[Token]]

    @classmethod
    def of(cls, text: str, tokens: Sequence[Token]) -> "_Span":
        units: list[list[Token]] = []
        depth = 0
        for token in tokens:
            if depth == 0:
                units.append([])
            units[-1].append(token)
            depth += (token.token_type in _CLOSERS.values()) - (token.token_type in _CLOSERS)
        return cls(text, [] if depth else units)

    def __getitem__(self, places: slice) -> "_Span":
        return _Span(self.text, self.units[places])

    @property
    def kinds(self) -> list[TokenType]:
        return [unit[0].token_type for unit in self.units]

    def inside(self, place: int) -> "_Span":
        return _Span.of(self.text, self.units[place][1:-1])

    def node(self) -> exp.Expr:
        return verbatim(self.text[self.units[0][0].start : self.units[-1][-1].end + 1])


def limiting_terms(having: exp.Expr, dialect: Dialect) -> list[Term]:
    """Terms that all have to hold for the parsed expression to be true."""
    text = having.sql(dialect.name)
    tokens = sqlglot.tokenize(text, read=dialect.name)
    if any(token.token_type is T.COLLATE for token in tokens):
        return []
    return [term for part in _conjuncts(_Span.of(text, tokens)) for term in _terms(part)]


def _conjuncts(span: _Span) -> Iterator[_Span]:
    kinds = span.kinds
    if not kinds or _NO_CONJUNCTION.intersection(kinds):
        return
    if kinds == [T.L_PAREN]:
        yield from _conjuncts(span.inside(0))
        return
    cuts, betweens = [], 0
    for place, kind in enumerate(kinds):
        if kind is T.AND and not betweens:
            cuts.append(place)
        else:
            betweens += (kind is T.BETWEEN) - (kind is T.AND)
    if not cuts:
        yield span
        return
    for start, end in zip([-1, *cuts], [*cuts, len(kinds)], strict=True):
        yield from _conjuncts(span[start + 1 : end])


def _terms(span: _Span) -> Iterator[Term]:
    kinds = span.kinds
    if kinds[0] is T.NOT:
        for term in _call(span[1:]):
            if term.function == "bool_or":
                yield Term("bool_and", exp.Not(this=term.argument), term.distinct)
    elif kinds.count(T.BETWEEN) == 1 and T.AND in kinds:
        between, conjunction = kinds.index(T.BETWEEN), kinds.index(T.AND)
        low, high = span[between + 1 : conjunction], span[conjunction + 1 :]
        if _is_limit(low) and _is_limit(high):
            yield from _compared(span[:between], T.GTE, low)
            yield from _compared(span[:between], T.LTE, high)
    elif places := [place for place, kind in enumerate(kinds) if kind in _COMPARISONS]:
        left, kind, right = span[: places[0]], kinds[places[0]], span[places[0] + 1 :]
        yield from _compared(left, kind, right)
        yield from _compared(right, _MIRRORED[kind], left)
    else:
        yield from _call(span)


def _compared(call: _Span, kind: TokenType, limit: _Span) -> Iterator[Term]:
    if _is_limit(limit):
        for term in _call(call):
            yield Term(term.function, term.argument, term.distinct, _COMPARISONS[kind], limit.node())


def _is_limit(span: _Span) -> bool:
    words = {unit[0].text.upper() for unit in span.units if unit[0].token_type is T.VAR}
    return bool(span.units) and _IN_A_LIMIT.issuperset(span.kinds) and "SYMMETRIC" not in words


def _call(span: _Span) -> Iterator[Term]:
    """The span as `name(argument)`, if it is that, with or without a FILTER clause."""
    if span.kinds not in ([T.VAR, T.L_PAREN], [T.VAR, T.L_PAREN, T.FILTER, T.L_PAREN]):
        return
    given = span.inside(1)
    distinct = given.kinds[:1] == [T.DISTINCT]
    given = given[distinct:]
    if T.COMMA in given.kinds:
        return
    argument = exp.Literal.number(1) if given.kinds in ([], [T.STAR]) else given.node()
    if len(span.units) > 2:
        clause = span.inside(3)
        argument = exp.case().when(clause[clause.kinds[:1] == [T.WHERE] :].node(), argument)
    yield Term(span.units[0][0].text.lower(), argument, distinct)
