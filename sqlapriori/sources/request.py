"""What a call asks of its source: the layout, and the column or expression behind each argument."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlglot import exp

from sqlapriori.errors import UsageError
from sqlapriori.filters.expressions import parse_expression, syntax_tree
from sqlapriori.options import Options, as_list
from sqlapriori.sources.source import Source, is_list
from sqlapriori.templates import Dialect, column

_WIDE = ("onehot", "table", "baskets")
_RESULT_COLUMNS = (
    *("items", "labels", "size", "count", "support", "value", "n_baskets", "min_count"),
    *("antecedent", "consequent", "confidence", "lift", "leverage", "conviction"),
)


@dataclass(frozen=True)
class Term:
    """A column, or the user's SQL."""

    argument: str
    name: str
    sql: exp.Expr | None = None

    @property
    def node(self) -> exp.Expr:
        return column(self.name) if self.sql is None else self.sql.copy()


@dataclass
class Request:
    layout: str | None
    """`None` where only the item's type is left to tell "long" from "list"."""
    tid: list[Term] = field(default_factory=list)
    item: Term | None = None
    cells: list[str] = field(default_factory=list)
    """The columns that items come from, where there is no `item`."""
    by: list[Term] = field(default_factory=list)
    label: Term | None = None
    formulas: dict[str, exp.Expr] = field(default_factory=dict)
    """`where`, `basket_having` and `value`."""

    @property
    def terms(self) -> list[Term]:
        return [*self.tid, *self.by, *filter(None, (self.item, self.label))]

    @property
    def expressions(self) -> list[exp.Expr]:
        """The SQL that may need a file's columns typed."""
        own = [term.node for term in self.terms if term.sql is not None or term.argument == "by"]
        return [*own, *self.formulas.values()]


def parse_formulas(options: Options, dialect: Dialect) -> dict[str, exp.Expr]:
    texts = {name: getattr(options, name) for name in ("where", "basket_having", "value")}
    return {
        name: parse_expression(name, text, dialect, options.params)
        for name, text in texts.items()
        if text is not None
    }


def names_in_call(options: Options, formulas: Mapping[str, exp.Expr]) -> set[str]:
    """Words that the header of a file is likely to hold, in lower case."""
    is_wide = options.layout in _WIDE
    tid, item = (
        name if given is None and not is_wide else given
        for name, given in (("tid", options.tid), ("item", options.item))
    )
    given = [tid, item, options.columns, options.exclude, options.label]
    names = [str(name) for names in given for name in as_list(names)]
    names += [node.name for formula in formulas.values() for node in formula.find_all(exp.Column)]
    return {name.strip().casefold() for name in names}


def columns_in_use(source: Source, names: list[str], expressions: list[exp.Expr]) -> list[str]:
    """These names and what the expressions read. After a typo all are kept, to choose the nearest from."""
    used = dict.fromkeys(names)
    for expression in expressions:
        for node in expression.find_all(exp.Column, exp.Columns):
            found = [source.find(part.name) for part in node.parts] if isinstance(node, exp.Column) else []
            if not any(found) and not node.find_ancestor(exp.Select):
                return list(dict.fromkeys([*used, *source.names]))
            used.update(dict.fromkeys(filter(None, found)))
    return list(used)


def resolve(source: Source, options: Options, formulas: dict[str, exp.Expr], dialect: Dialect) -> Request:
    def term(argument: str, text: Any) -> Term:
        return _term(source, argument, text, options, dialect)

    request = Request(options.layout or source.layout, formulas=formulas)
    request.tid = [term("tid", text) for text in as_list(options.tid)]
    if isinstance(options.by, Mapping):
        request.by = [_renamed(term("by", text), str(name)) for name, text in options.by.items()]
    else:
        request.by = [term("by", text) for text in as_list(options.by)]
    if options.label is not None and (options.item_info is None or source.find(options.label)):
        request.label = term("label", options.label)
    has_many_items = len(as_list(options.item)) != 1 or as_list(options.item)[0] is not options.item
    if has_many_items:
        request.cells = list(dict.fromkeys(source.require("item", name) for name in as_list(options.item)))
    else:
        request.item = term("item", options.item)
    if source.is_exploded:
        request.layout = "long"
    _complete(request, source, options)
    _check(request, source, options)
    return request


def _term(source: Source, argument: str, text: Any, options: Options, dialect: Dialect) -> Term:
    if (name := source.find(str(text))) is not None:
        return Term(argument, name)
    if not isinstance(text, str):
        return Term(argument, source.require(argument, text))
    is_only_words = re.fullmatch(r"[\w #%-]*", text)
    try:
        sql = parse_expression(argument, text, dialect, options.params)
    except UsageError:
        if is_only_words:
            source.require(argument, text)
        raise
    tree = syntax_tree(sql)
    if isinstance(tree, exp.Column) and not tree.table:
        return Term(argument, source.require(argument, tree.name))
    if is_only_words and not any(source.find(node.name) for node in tree.find_all(exp.Column)):
        source.require(argument, text)
    return Term(argument, text, sql)


def _renamed(term: Term, name: str) -> Term:
    return Term(term.argument, name, term.node)


def _complete(request: Request, source: Source, options: Options) -> None:
    """Fill in what is certain."""
    has_items = request.item is not None or bool(request.cells)
    if request.layout is None and not has_items and options.bins is not None:
        request.layout = "table"
    if not request.tid and (name := source.find("tid")):
        request.tid = [Term("tid", name)]
    if request.layout not in _WIDE and not has_items:
        _infer_items(request, source, options)
    if request.layout not in ("long", *_WIDE) and request.cells:
        request.layout = request.layout or "long"
    if request.layout in _WIDE and not request.cells and request.item is None:
        request.cells = _item_columns(request, source, options)


def _infer_items(request: Request, source: Source, options: Options) -> None:
    others = _item_columns(request, source, options, may_be_none=True)
    if (name := source.find("item")) and options.columns is None:
        request.item = Term("item", name)
        return
    if request.layout != "long":
        types = source.likely_types()
        lists = [name for name in others if is_list(types[name])]
        is_split = request.layout == "list" or options.sep is not None
        if len(lists) == 1 or (len(others) == 1 and is_split):
            request.layout, request.item = "list", Term("item", (lists or others)[0])
            return
        if (
            request.layout is None
            and others
            and all(types[name].is_type(exp.DType.BOOLEAN) for name in others)
        ):
            request.layout = "onehot"
            return
    raise unclear_layout(source, request)


def _item_columns(
    request: Request, source: Source, options: Options, *, may_be_none: bool = False
) -> list[str]:
    never = {name for term in request.tid for name in _reads(source, term)}
    never.update(source.require("exclude", name) for name in as_list(options.exclude))
    if options.columns is None:
        never.update(
            source.index, (term.node.name for term in request.by if isinstance(term.node, exp.Column))
        )
    chosen = (
        source.names
        if options.columns is None
        else [source.require("columns", name) for name in as_list(options.columns)]
    )
    names = [name for name in dict.fromkeys(chosen) if name not in never]
    if not names and not may_be_none:
        raise UsageError("No column is left to take items from. Check tid, columns and exclude.")
    return names


def _reads(source: Source, term: Term) -> Iterator[str]:
    return filter(None, (source.find(node.name) for node in term.node.find_all(exp.Column)))


def _check(request: Request, source: Source, options: Options) -> None:
    if request.layout in _WIDE and options.item is not None:
        raise UsageError(
            f"item has no use in layout={request.layout!r}. Choose columns with columns or exclude."
        )
    if request.layout == "list" and request.cells:
        raise UsageError(
            "In layout='list', item is one column. For a column=value item per cell, use layout='table'."
        )
    for name in ("columns", "exclude"):
        if getattr(options, name) is not None and (options.item is not None or source.is_exploded):
            raise UsageError(
                f"{name} is for the onehot and table layouts. To leave out items, use item_where."
            )
    if options.bins is not None and not (request.cells and request.layout in ("table", "long")):
        raise UsageError("bins is for layout='table', or for a list of columns as item.")
    taken = list(_RESULT_COLUMNS)
    for term in request.by:
        if term.name.casefold() in taken:
            raise UsageError(
                f"In by: the results already have a column {term.name!r}. "
                f"Give it another name, as in by={{'{term.name}_group': {term.name!r}}}."
            )
        taken.append(term.name.casefold())
    if options.sep == "":
        raise UsageError("sep is empty. Give the text that stands between two items, such as sep=','.")


def unclear_layout(source: Source, request: Request) -> UsageError:
    names = [name for name in source.names if name not in source.index]
    if not names:
        return UsageError("The source has no columns. Check how it was made.")
    shown = ", ".join(f"{name!r:.40}" for name in names[:15]) + (", ..." if len(names) > 15 else "")
    ids = [name for name in names if re.search(r"(?i)order|invoice|basket|trans|receipt|id$", name)]
    tid = request.tid[0].name if request.tid else next(iter(ids or names), "...")
    rest = [name for name in names if name != tid]
    products = [name for name in rest if re.search(r"(?i)item|product|sku|code|descr", name)]
    item = request.item.name if request.item else next(iter(products or rest or names), "...")
    return UsageError(
        f"Say where the baskets and items are. The columns are {shown}.\n"
        f"  a row per item of a basket:     tid={tid!r}, item={item!r}\n"
        f"  a basket's items in one cell:   layout='list', item={item!r}, sep=','\n"
        "  a basket a line, no header:     layout='baskets'\n"
        "  a column per item:              layout='onehot'\n"
        "  an item column=value per cell:  layout='table'"
    )
