"""Picks the source's rows and baskets, and computes `tid` and the other columns that `Lines` has."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlglot import exp

from sqlapriori.errors import UsageError
from sqlapriori.filters.expressions import check_condition, check_expression
from sqlapriori.options import Options
from sqlapriori.sources.cells import plain_value
from sqlapriori.sources.request import Request, Term, columns_in_use
from sqlapriori.sources.source import ROW_NUMBER, Sheet, Source, Spelling, is_number
from sqlapriori.sources.typed import with_types, works_on_text
from sqlapriori.templates import Rows, column, identifier, named, query
from sqlapriori.workspace import Workspace

# Operators that cost little and give the same on every read. A function may be a volatile macro.
_STEADY = (
    *(exp.Column, exp.Identifier, exp.Literal, exp.Boolean, exp.Null, exp.Placeholder, exp.Var, exp.Paren),
    *(exp.Connector, exp.Not, exp.Neg, exp.Between, exp.In, exp.Is, exp.Cast, exp.DataType, exp.Interval),
    *(exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Like, exp.NullSafeEQ, exp.NullSafeNEQ),
    *(exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Coalesce, exp.Year, exp.Month),
)


_KEYS = ("tid", "item", "label")


@dataclass
class Selection:
    """The source with the columns in use, on which every expression of the call has been checked."""

    workspace: Workspace
    request: Request
    sheet: Sheet
    texts: dict[str, str]
    """The columns that hold a term's value as the file has it, where the filters see it typed."""

    @classmethod
    def of(
        cls,
        workspace: Workspace,
        source: Source,
        request: Request,
        options: Options,
        cells: list[str],
        *,
        numbered: bool,
    ) -> "Selection":
        _refuse_aggregates(request)
        plain = [term.name for term in request.terms if term.sql is None]
        names = columns_in_use(source, [*plain, *cells], request.expressions)
        sheet = source.read(
            [*names, ROW_NUMBER] if numbered and source.numbers_rows else names or source.names[:1]
        )
        texts: dict[str, str] = {}
        if source.spelling is not None:
            sheet, texts = _typed(workspace, sheet, source.spelling, request, options)
        if numbered and not source.numbers_rows:
            rows = query("sources/numbered", source=sheet.rows)
            sheet = Sheet(rows, {**sheet.types, ROW_NUMBER: exp.DType.BIGINT.into_expr()}, stable=False)
        if not all(
            isinstance(node, _STEADY) for expression in request.expressions for node in expression.walk()
        ):
            sheet = replace(sheet, stable=False)
        for name, aggregate in (("where", False), ("basket_having", True)):
            if name in request.formulas:
                check_condition(workspace, name, request.formulas[name], sheet.rows, aggregate=aggregate)
        return cls(workspace, request, sheet, texts)

    def written(self, name: str) -> tuple[exp.Expr, exp.DataType]:
        """A column as the source has it, and its type."""
        name = self.texts.get(name, name)
        return column(name), self.sheet.types[name]

    def value_of(self, term: Term) -> tuple[exp.Expr, exp.DataType]:
        if term.sql is not None and (term.argument not in _KEYS or term.name not in self.texts):
            return term.node, check_expression(self.workspace, term.argument, term.sql, self.sheet.rows)
        return (term.node, self.sheet.types[term.name]) if term.argument == "by" else self.written(term.name)

    @property
    def extras(self) -> list[str]:
        """The columns of `Lines` beside tid and item."""
        optional = {"label": self.request.label is not None, "value": "value" in self.request.formulas}
        return [*self._groups, *(name for name, given in optional.items() if given)]

    @property
    def _groups(self) -> list[str]:
        return [f"by_{place}" for place in range(len(self.request.by))]

    def rows(self, payload: dict[str, exp.Expr]) -> Sheet:
        """The rows that pass `where` and `basket_having`: tid, the payload and the extras."""
        formulas, workspace = self.request.formulas, self.workspace
        outputs = {"tid": self._tid(), **payload, **dict(zip(self.extras, self._extra_values(), strict=True))}
        if "basket_having" not in formulas:
            columns = [named(value, name) for name, value in outputs.items()]
            return Sheet(self._filtered(columns), {}, self.sheet.stable)
        read = {node.name.casefold() for node in formulas["basket_having"].find_all(exp.Identifier)}
        columns = [named(value, f"_sa_{name}") for name, value in outputs.items()]
        rows = self._filtered(
            [*columns, *(column(name) for name in self.sheet.types if name.casefold() in read)]
        )
        rows = rows if self.sheet.stable else workspace.table("rows", rows)
        keys = [f"_sa_{name}" for name in ("tid", *self._groups)]
        kept = query(
            "sources/basket_having",
            source=rows,
            keys=[column(key) for key in keys],
            condition=formulas["basket_having"],
            same_basket=exp.and_(
                *(exp.NullSafeEQ(this=column(key, "line"), expression=column(key, "kept")) for key in keys)
            ),
            columns=[named(column(f"_sa_{name}", "line"), name) for name in outputs],
        )
        return Sheet(kept, {}, stable=False)

    def _filtered(self, columns: Sequence[exp.Expr]) -> Rows:
        if "where" not in self.request.formulas:
            return query("common/project", columns=columns, source=self.sheet.rows)
        return query(
            "sources/where", columns=columns, source=self.sheet.rows, condition=self.request.formulas["where"]
        )

    def _tid(self) -> exp.Expr:
        parts = {term.name: plain_value(*self.value_of(term)) for term in self.request.tid}
        if len(parts) <= 1:
            return next(iter(parts.values()), column(ROW_NUMBER))
        whole = exp.Struct(
            expressions=[
                exp.PropertyEQ(this=identifier(name), expression=part) for name, part in parts.items()
            ]
        )
        known = exp.and_(*(part.is_(exp.Null()).not_() for part in parts.values()))
        return exp.Case(ifs=[exp.If(this=known, true=whole)])

    def _extra_values(self) -> list[exp.Expr]:
        terms = [*self.request.by, *filter(None, [self.request.label])]
        values = [plain_value(*self.value_of(term)) for term in terms]
        if (formula := self.request.formulas.get("value")) is not None:
            value, kind = self.value_of(Term("value", "value", formula))
            if not is_number(kind) and not kind.is_type(exp.DType.NULL):
                raise UsageError(
                    f"In value: this gives {kind.sql()}, not a number. Give one, as in 'quantity * price'."
                )
            values.append(plain_value(value, kind))
        return values


def _refuse_aggregates(request: Request) -> None:
    per_row = [(term.argument, term.node) for term in request.terms] + [
        ("value", request.formulas.get("value", exp.Null()))
    ]
    for argument, sql in per_row:
        if any(not node.find_ancestor(exp.Window, exp.Select) for node in sql.find_all(exp.AggFunc)):
            raise UsageError(f"In {argument}: this is computed for each row, so it cannot be an aggregate.")


def _typed(
    workspace: Workspace, sheet: Sheet, spelling: Spelling, request: Request, options: Options
) -> tuple[Sheet, dict[str, str]]:
    """Ids and items are computed first, from the text, unless their SQL needs numbers or dates."""
    keys = {
        term.name: term.sql
        for term in request.terms
        if term.argument in _KEYS
        and term.sql is not None
        and works_on_text(workspace, term.sql, sheet.rows, options.params)
    }
    homes = {name: f"_sa_key_{place}" for place, name in enumerate(keys)}
    if keys:
        columns = [*map(column, sheet.types), *(named(sql.copy(), homes[name]) for name, sql in keys.items())]
        rows = query("common/project", columns=columns, source=sheet.rows)
        sheet = Sheet(rows, workspace.columns(rows), stable=False)
    rest = [term for term in request.terms if term.argument == "by" or (term.sql and term.name not in keys)]
    others = [*(term.node for term in rest), *request.formulas.values()]
    typed = with_types(workspace, sheet, spelling, others, options.params)
    return typed.sheet, typed.texts | homes
