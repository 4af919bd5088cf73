"""The filters on items and itemsets: `item_info`, `item_where`, `taxonomy`, `having`, `prune`, sizes."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from sqlglot import exp

from sqlapriori.filters.expressions import check_condition, parse_filters
from sqlapriori.filters.item_info import ItemFacts, listed_items, read_item_info
from sqlapriori.filters.pushdown import push_down
from sqlapriori.filters.screens import Screen, unpruned
from sqlapriori.filters.taxonomy import generalise
from sqlapriori.options import Options, as_list
from sqlapriori.sources import Lines, open_table
from sqlapriori.templates import Rows, Table, column, named, query
from sqlapriori.workspace import Workspace

_ALONE = exp.Array(expressions=[column("item")])


@dataclass
class Constraints:
    """Built before any mining, so that a faulty filter is refused at once."""

    workspace: Workspace
    options: Options
    lines: Lines
    """The lines to mine. With a taxonomy they include ancestors; they always hold every basket."""
    item_info: Table | None = None
    """A copy of the user's table with its key also as `item`, a row per item."""
    wanted: Table | None = None
    """(item): the items of `containing`, in the type of the lines' items."""
    _item_where: tuple[ItemFacts, exp.Expr] | None = None
    _having: tuple[Table, exp.Expr] | None = None
    _prune: exp.Expr | None = None
    _viable: Rows | None = None
    """(item): those that `having` does not rule out alone."""
    _screens: dict[str, Screen] = field(default_factory=dict)

    @classmethod
    def build(cls, workspace: Workspace, lines: Lines, options: Options, *, has_con: bool) -> "Constraints":
        built = cls(workspace, options, lines)
        asked = ("item_info", "item_where", "taxonomy", "having", "containing", "prune")
        if any(getattr(options, name) is not None for name in asked):
            built._prepare(has_con)
        return built

    def _prepare(self, has_con: bool) -> None:
        workspace, options, name = self.workspace, self.options, self.lines.item_name
        filters = parse_filters(options, workspace.engine.dialect)
        item_type = workspace.columns(self.lines.rows)["item"]
        items: Rows = query("filters/distinct_items", source=self.lines.rows)
        facts, info = ItemFacts(name), None
        if options.item_info is not None:
            info = open_table(workspace, options.item_info, options, has_con=has_con)
            facts = read_item_info(workspace, info, name, item_type)
        if "item_where" in filters:
            check_condition(workspace, "item_where", filters["item_where"], facts.of(items))
            self._item_where = facts, filters["item_where"]
        if options.taxonomy is not None:
            taxonomy = open_table(workspace, options.taxonomy, options, has_con=has_con)
            items = self._generalise(taxonomy, self._passing(items))
            if info is not None:
                facts = read_item_info(workspace, info, name, item_type, as_text=True)
            item_type = exp.DType.VARCHAR.into_expr()
        self.item_info = facts.table
        if "prune" in filters:
            self._prune = filters["prune"]
            seen = [named(_ALONE.copy(), "items"), named(exp.cast(exp.Null(), exp.DType.BIGINT), "size")]
            candidates = query("common/project", columns=seen, source=items)
            check_condition(workspace, "prune", self._prune, candidates)
        if options.containing is not None:
            wanted = listed_items("containing", as_list(options.containing), item_type)
            self.wanted = workspace.table("wanted", wanted)
        if "having" in filters:
            self._prepare_having(filters["having"], facts.of(self._passing(items)))

    def _generalise(self, taxonomy: Rows, leaves: Rows) -> Rows:
        """Add the ancestors to the lines, and give each item that the lines then hold."""
        generalised = generalise(self.workspace, self.lines, leaves, taxonomy, self.options.level)
        self.lines, self._item_where = generalised.lines, None
        if generalised.screen is not None:
            self._screens["taxonomy"] = generalised.screen
        return query("filters/distinct_items", source=generalised.nodes)

    def _prepare_having(self, having: exp.Expr, described: Rows) -> None:
        check_condition(self.workspace, "having", having, described, aggregate=True)
        facts = self.workspace.table("facts", described)
        self._having = facts, having
        if self._pushes and (pushed := push_down(self.workspace, having, facts)):
            self._viable = pushed.items
            if pushed.screen is not None:
                self._screens["having"] = pushed.screen

    @property
    def _pushes(self) -> bool:
        # Whether a set is closed or maximal depends on its supersets, also those that a filter rejects.
        return self.options.kind not in ("closed", "maximal")

    @property
    def prunes(self) -> bool:
        """Whether `admit` can reject anything."""
        return self._pushes and (bool(self._screens) or self._prune is not None)

    @property
    def rejects(self) -> bool:
        """Whether `accept` can reject a set that `admit` lets through, sizes aside."""
        unpushed = self._prune is not None and not self._pushes
        return unpushed or self._having is not None or self.wanted is not None

    def allowed_items(self, items: Rows) -> Rows:
        """The rows whose `item` passes `item_where`, with all their columns.

        Where the kind allows it, an item that `having` or `prune` rules out alone is left out too.
        """
        return [items, *(rows for _, rows in self._item_stages(items))][-1]

    def removed_items(self, items: Rows) -> dict[str, int]:
        """How many of these rows each filter takes out in `allowed_items`, by the filter's name."""
        items = query("common/filter", source=items, condition=column("item").is_(exp.Null()).not_())
        stages = dict(self._item_stages(items))
        if not stages:
            return {}
        counts = [query("common/count", source=rows) for rows in (items, *stages.values())]
        left = self.workspace.fetch_row(query("filters/figures", figures=counts))
        return {name: left[place] - left[place + 1] for place, name in enumerate(stages)}

    def _item_stages(self, items: Rows) -> Iterator[tuple[str, Rows]]:
        if self._item_where is not None:
            passing = self._passing(query("filters/distinct_items", source=items))
            items = query("filters/among", source=items, chosen=passing)
            yield "item_where", items
        if self._viable is not None:
            items = query("filters/among", source=items, chosen=self._viable)
            yield "having", items
        if self._prune is not None and self._pushes:
            yield "prune", unpruned(items, list(self.workspace.columns(items)), _ALONE, self._prune)

    def _passing(self, items: Rows) -> Rows:
        if self._item_where is None:
            return items
        facts, condition = self._item_where
        return query(
            "filters/select_where", columns=[column("item")], source=facts.of(items), condition=condition
        )

    def admit(self, candidates: Table) -> tuple[Table, dict[str, int]]:
        """Apply the anti-monotone filters to rows with a sorted list `items`, keeping all columns.

        Their items must have come through `allowed_items`. Also gives how many rows each filter removed,
        by the filter's name.
        """
        if not self.prunes or not candidates.rows:
            return candidates, {}
        workspace, removed = self.workspace, {}
        columns = list(workspace.columns(candidates))
        size = workspace.fetch_row(query("filters/largest", candidates=candidates))[0] if self._screens else 0
        for name, screen in self._screens.items():
            kept = workspace.table("admitted", screen.passing(candidates, columns, size))
            removed[name], candidates = candidates.rows - kept.rows, kept
        if self._prune is not None:
            kept = workspace.table("admitted", unpruned(candidates, columns, column("items"), self._prune))
            removed["prune"], candidates = candidates.rows - kept.rows, kept
        return candidates, removed

    def accept(self, itemsets: Rows) -> Rows:
        """The (grp, items, n) rows that pass the sizes, `having`, `containing` and `prune`."""
        smallest, largest = self.options.min_size, self.options.max_size
        if smallest > 1 or largest is not None:
            itemsets = query("filters/sizes", itemsets=itemsets, smallest=smallest, largest=largest or 2**62)
        if self.wanted is not None:
            itemsets = query("filters/containing", itemsets=itemsets, wanted=self.wanted)
        if self._prune is not None:
            itemsets = unpruned(itemsets, ("grp", "items", "n"), column("items"), self._prune)
        if self._having is not None:
            facts, condition = self._having
            itemsets = query("filters/having", itemsets=itemsets, facts=facts, condition=condition)
        return itemsets
