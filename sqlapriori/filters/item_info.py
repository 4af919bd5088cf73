"""The user's facts about items, and how a key is matched with an item."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlglot import exp

from sqlapriori.errors import DataError, UsageError, did_you_mean
from sqlapriori.filters.values import value_literal
from sqlapriori.templates import Query, Rows, Table, column, named, query
from sqlapriori.workspace import Workspace


@dataclass(frozen=True)
class ItemFacts:
    """The columns that `item_where` and `having` see."""

    item_name: str
    table: Table | None = None
    """`item`, and the user's columns."""
    columns: Sequence[str] = ()
    """The user's columns but the key."""

    def of(self, items: Rows) -> Rows:
        """Rows of one `item` each, with their facts. The item also goes by its column's name."""
        taken = {name.casefold() for name in ("item", *self.columns)}
        alias = [] if self.item_name.casefold() in taken else [named(column("item", "items"), self.item_name)]
        if self.table is None:
            own = [named(column("item"), name.alias) for name in alias]
            return query("common/project", columns=[column("item"), *own], source=items)
        facts = [column(name, "item_info") for name in self.columns]
        return query("filters/described", items=items, item_info=self.table, columns=[*alias, *facts])


def read_item_info(
    workspace: Workspace, source: Rows, item_name: str, item_type: exp.DataType, *, as_text: bool = False
) -> ItemFacts:
    """Copy the user's table. `as_text` keys it for a run with ancestors, which it may describe too."""
    names = list(workspace.columns(source))
    key = _key_column(names, item_name)
    matched = as_item(column(key), item_type)
    if as_text:
        texts = [exp.cast(matched, exp.DType.VARCHAR), exp.cast(column(key), exp.DType.VARCHAR)]
        matched = exp.Coalesce(this=texts[0], expressions=texts[1:])
    others = [name for name in names if name != key]
    own_key = [] if key.casefold() == "item" else [named(matched, key)]
    columns = [*own_key, *map(column, others)]
    table = workspace.table(
        "item_info", query("filters/item_info", source=source, key=matched, columns=columns)
    )
    for item, rows in workspace.fetch(query("filters/repeated_key", item_info=table)):
        raise DataError(
            f"item_info needs one row per item, and has {rows} different rows for {item!r}. "
            f"Group it by {key!r} first."
        )
    return ItemFacts(item_name, table, others)


def _key_column(names: Sequence[str], item_name: str) -> str:
    by_folded = {name.casefold(): name for name in names}
    key = by_folded.get(item_name.casefold(), by_folded.get("item"))
    if key is None:
        raise UsageError(
            f"item_info needs a column {item_name!r} that says which item each row is about. "
            f"Rename its key. {did_you_mean(item_name, names)}"
        )
    if by_folded.get("item", key) != key:
        raise UsageError(
            f"item_info is keyed by {key!r}, which filters know as 'item', and has another column "
            f"{by_folded['item']!r}. Rename that column."
        )
    return key


def as_item(key: exp.Expr, item_type: exp.DataType) -> exp.Expr:
    """A key in the items' type, or NULL where no item could equal it."""
    cast = exp.TryCast(this=key.copy(), to=item_type.copy())
    if not item_type.is_type(*exp.DataType.INTEGER_TYPES, exp.DType.DECIMAL):
        return cast
    number = exp.TryCast(this=cast.copy(), to=exp.DType.DOUBLE.into_expr())
    unrounded = exp.EQ(this=number, expression=exp.TryCast(this=key.copy(), to=exp.DType.DOUBLE.into_expr()))
    return exp.case().when(unrounded, cast, copy=False)


def listed_items(argument: str, values: Any, item_type: exp.DataType) -> Query:
    """(item): the user's Python values in the items' type. One that no item could equal is left out."""
    members = value_literal(argument, values).expressions
    texts = [exp.Cast(this=member, to=exp.DType.VARCHAR.into_expr()) for member in members or [exp.Null()]]
    return query(
        "filters/wanted", texts=exp.Array(expressions=texts), key=as_item(column("given"), item_type)
    )
