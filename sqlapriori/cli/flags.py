"""The flags of `sqlapriori mine`, in the groups that `--help` shows. Most are arguments of the library."""

from collections.abc import Callable
from typing import Any

import click

from sqlapriori.cli import values
from sqlapriori.options import ALGORITHMS, KINDS, LAYOUTS, MAX_RESULTS


def _one(flags: str, metavar: str, about: str, read: Callable[[str], Any] = str) -> click.Option:
    def only(texts: tuple[str, ...]) -> Any:
        # Keeping the last, as is usual, would silently drop the first of two filters.
        if len(texts) > 1:
            raise ValueError(f"Give it once{', joining conditions with AND' * (metavar == 'CONDITION')}.")
        return read(texts[0])

    return _many(flags, metavar, about, only)


def _many(flags: str, metavar: str, about: str, read: Callable[[tuple[str, ...]], Any]) -> click.Option:
    def convert(context: click.Context, flag: click.Parameter, texts: tuple[str, ...]) -> Any:
        try:
            return read(texts) if texts else None
        except ValueError as error:
            raise click.BadParameter(str(error)) from error

    return click.Option(flags.split(), metavar=metavar, help=about, multiple=True, callback=convert)


def _number(flags: str, metavar: str, about: str) -> click.Option:
    return _one(flags, metavar, about, values.number)


def _switch(flags: str, about: str) -> click.Option:
    return click.Option(flags.split(), help=about, is_flag=True, default=None)


def _limit(text: str) -> Any:
    return "none" if text.lower() == "none" else values.number(text)


DATA = [
    _one("--table", "NAME", "The table or view to mine, where SOURCE is a DuckDB file."),
    _one("--query", "SELECT", "The rows to mine, where SOURCE is a DuckDB file."),
    _one("--con", "FILE", "A DuckDB file to work in. SOURCE is then a table of it, or a file."),
    _many("--tid", "COLUMNS", "What identifies a basket: columns or SQL.", values.name_or_names),
    _many("--item", "COLUMNS", "The item: a column or SQL. Several give column=value.", values.name_or_names),
    _one("--label", "COLUMN", "The name to show for each item."),
    _one("--layout", "NAME", f"One of {', '.join(LAYOUTS)}."),
    _one("--sep", "TEXT", "What separates the items within a cell."),
    _many("--columns", "COLUMNS", "The columns to use in the onehot and table layouts.", values.names),
    _many("--exclude", "COLUMNS", "The columns to leave out of them.", values.names),
    _many("--bins", "[COLUMN=]BINS", "A number of bins, or edges such as 0,25,45,120.", values.bins),
    _one("--encoding", "CODEC", "The file's encoding, such as cp1252. Default: UTF-8."),
    _many("--na-values", "TEXTS", "Spellings of a missing value.", values.names),
    _many("--csv-options", "NAME=VALUE", "For the CSV reader, such as header=false.", values.pairs),
]
SEARCH = [
    _number("--min-support", "SHARE", "Such as 0.01 or 1%. Default: what gives about 1,000 itemsets."),
    _number("--min-count", "N", "The threshold as a number of baskets."),
    _number("--top-k", "N", "The N most frequent itemsets."),
    _number("--min-size", "N", "The fewest items in an itemset."),
    _number("--max-size", "N", "The most items in an itemset."),
    _one("--kind", "NAME", f"One of {', '.join(KINDS)}."),
    _many("--by", "COLUMNS", "Mine each group apart. Takes NAME=SQL too.", values.groups),
    _one("--taxonomy", "TABLE", "A table or file: the item, then a column per level."),
    _one("--level", "COLUMN", "Mine this level of the taxonomy alone."),
    _one("--value", "SQL", "What a line is worth, such as 'quantity * price'."),
    _one("--max-results", "N", f"Fail past this many rows, or none. Default: {MAX_RESULTS:,}.", _limit),
]
FILTERS = [
    _one("--where", "CONDITION", "On the source's rows."),
    _one("--basket-having", "CONDITION", "On each basket's rows, such as 'count(*) <= 40'."),
    _one("--item-info", "TABLE", "A table or file with a row per item, for the next two."),
    _one("--item-where", "CONDITION", "On items."),
    _one("--having", "CONDITION", "On each itemset's items, such as 'sum(price) <= 20'."),
    _many("--containing", "ITEM", "Itemsets with this item. Repeat it for any of several.", values.items),
    _one("--prune", "CONDITION", "On each level's candidates, as items and size."),
    _many("--params", "NAME=VALUE", "The value of $NAME in a filter.", values.pairs),
]
RULES = [
    _number("--min-confidence", "SHARE", "Default: 0.5."),
    _number("--min-lift", "X", "Such as 1.5."),
    _number("--max-antecedent", "N", "The most items on the left."),
    _number("--max-consequent", "N", "The most items on the right."),
    _many("--antecedent", "ITEM", "An item that may stand on the left. Repeat it for more.", values.items),
    _many("--consequent", "ITEM", "An item that may stand on the right. Repeat it for more.", values.items),
    _one("--across", "COLUMN", "A column of --item-info in which the sides must differ."),
    _many(
        "--measures", "NAMES", "More columns, such as jaccard, all or NAME=SQL.", values.names_and_formulas
    ),
]
CHOOSING = [
    _switch("--significant", "Keep the rules that pass Fisher's exact test."),
    _number("--alpha", "X", "The test's level. Default: 0.05."),
    _one("--adjust", "NAME", "For many tests: bh (the default), holm, bonferroni or none."),
    _one("--result-where", "CONDITION", "On the result's rows, such as 'lift > 2'."),
    _switch("--non-redundant", "Drop a rule when a shorter one is as confident."),
    _number("--diverse", "N", "The best N rules that do not repeat each other."),
    _number("--top", "N", "The best N rows."),
    _one("--sort", "SQL", "What best means, such as lift. Default: leverage, or count."),
    _switch("--ascending", "Lowest first."),
    _switch("--per-group", "Take --top or --diverse from each group of --by."),
]
APPLYING = [
    _one("--evaluate", "SOURCE", "Measure the rules on another table or file."),
    _one("--evaluate-where", "CONDITION", "Measure them on these rows, in place of --where."),
    _many("--evaluate-by", "COLUMNS", "Measure them in each group.", values.groups),
    _many("--recommend", "ITEM", "Suggest items for a basket. Repeat it for each item.", values.items),
    _one("--recommend-for", "SOURCE", "Suggest items for each basket of a table or file."),
    _number("--suggestions", "N", "How many for a basket. Default: 5."),
]
OUTPUT = [
    _switch("--itemsets", "Give itemsets, not rules."),
    _one("--output -o", "FILE", "Write a .csv, .parquet, .json, .xlsx or .html file."),
    _one("--save", "NAME", "Store the result as a table in the database."),
    _switch("--replace", "Let --save replace a table."),
    _switch("--pretty", "Print the table, also into a pipe."),
    _switch("--show-sql", "Print the SQL that ran, to stderr."),
    _switch("--show-levels", "Print each level's candidates and time, to stderr."),
    _switch("--progress/--no-progress", "Default: a bar on long runs in a terminal."),
]
ENGINE = [
    _one("--algorithm", "NAME", f"One of {', '.join(ALGORITHMS)}."),
    _many("--algorithm-options", "NAME=VALUE", "The algorithm's own settings.", values.pairs),
    _one("--keep-tables", "PREFIX", "Keep each level's tables in the database."),
    _one("--memory-limit", "SIZE", "Such as 2GB. Beyond it, DuckDB spills to disk."),
    _number("--threads", "N", "Default: one for each core."),
    _one("--spark", "MASTER", "Run on Spark, such as 'local[*]'."),
]
GROUPS = {
    "Where the data is": DATA,
    "What to find": SEARCH,
    "Filters, in SQL": FILTERS,
    "Rules": RULES,
    "Choosing among the results, in this order": CHOOSING,
    "Applying the rules": APPLYING,
    "Output": OUTPUT,
    "Engine": ENGINE,
}
ALL = [flag for group in GROUPS.values() for flag in group]


def names_of(group: list[click.Option]) -> list[str]:
    return [str(flag.name) for flag in group]


def spelled(name: str) -> str:
    return f"--{name.replace('_', '-')}"
