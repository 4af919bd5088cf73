"""The same rules, measured on other data."""

from sqlapriori.baskets import Baskets
from sqlapriori.candidates import count_itemsets
from sqlapriori.errors import TooManyResults
from sqlapriori.rules.details import worth
from sqlapriori.rules.table import RuleTable
from sqlapriori.templates import Rows, Table, column, named, query


def measure(table: RuleTable, rules: Rows, baskets: Baskets) -> Table:
    """Each of these distinct rules in each group of the baskets, also where nothing holds it."""
    workspace, run = table.workspace, table.run
    rules = workspace.table("distinct", rules)
    limit, wanted = run.options.max_results, rules.rows * baskets.groups.rows
    if limit is not None and wanted > limit:
        raise TooManyResults(
            f"{rules.rows:,} rules in {baskets.groups.rows:,} groups are more than max_results={limit:,}. "
            "Narrow the rules with where() or top(), use fewer groups, or raise max_results."
        )
    placed = workspace.table("placed", query("evaluate/everywhere", rules=rules, groups=baskets.groups))
    table.check(placed)
    counts = count_itemsets(workspace, baskets, query("evaluate/itemsets", rules=placed))
    counted = query("evaluate/counted", rules=placed, counts=counts)
    if run.values is not None:
        columns = [named(column("whole"), "key"), column("grp"), column("items")]
        wholes = query("common/project", columns=columns, source=placed)
        counted = query("details/valued_rules", rules=counted, worth=worth(workspace, run, wholes))
    return table.store(counted)
