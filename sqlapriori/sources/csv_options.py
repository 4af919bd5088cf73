"""The `csv_options` of a call. Names are DuckDB's; those that this package has no use for go to DuckDB."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlglot import exp

from sqlapriori.errors import UsageError, did_you_mean
from sqlapriori.options import Options, as_list, check_count
from sqlapriori.sources.source import Spelling
from sqlapriori.templates import literal

_ALIASES = {
    "sep": "delim",
    "delimiter": "delim",
    "column_names": "names",
    "decimal": "decimal_separator",
    "date_format": "dateformat",
    "timestamp_format": "timestampformat",
    "skiprows": "skip",
    "dtypes": "types",
    "column_types": "types",
}
_TEXTS = (
    "delim",
    "quote",
    "escape",
    "comment",
    "decimal_separator",
    "thousands",
    "dateformat",
    "timestampformat",
)
_OWN = (*_TEXTS, "header", "skip", "skipfooter", "names", "nullstr", "sheet", "types", "all_varchar")
_FOR_DUCKDB = (
    "ignore_errors",
    "strict_mode",
    "null_padding",
    "parallel",
    "max_line_size",
    "buffer_size",
    "sample_size",
)


@dataclass(frozen=True)
class CsvOptions:
    encoding: str | None = None
    missing: tuple[str, ...] = ()
    delim: str | None = None
    quote: str = '"'
    escape: str | None = None
    comment: str | None = None
    header: bool | None = None
    skip: int | None = None
    skipfooter: int | None = None
    names: tuple[str, ...] = ()
    sheet: str | int | None = None
    types: Mapping[str, str] = field(default_factory=dict)
    spelling: Spelling = field(default_factory=Spelling)
    for_duckdb: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def of(cls, options: Options) -> "CsvOptions":
        given = {_ALIASES.get(name, name): value for name, value in (options.csv_options or {}).items()}
        _check(given)
        decimal = given.get("decimal_separator") or {",": ".", ".": ","}.get(given.get("thousands", ""))
        formats = tuple(given[name] for name in ("dateformat", "timestampformat") if name in given)
        lines = {name: check_count(name, given[name], 0) for name in ("skip", "skipfooter") if name in given}
        return cls(
            encoding=options.encoding,
            missing=tuple(
                str(text) for text in (*as_list(options.na_values), *as_list(given.get("nullstr")))
            ),
            delim=unescaped(given.get("delim")),
            quote=given.get("quote", '"'),
            escape=given.get("escape"),
            comment=given.get("comment"),
            header=bool(given["header"]) if "header" in given else False if "names" in given else None,
            skip=lines.get("skip"),
            skipfooter=lines.get("skipfooter"),
            names=tuple(map(str, as_list(given.get("names")))),
            sheet=given.get("sheet"),
            types=given.get("types", {}),
            spelling=Spelling(decimal, date_formats=formats),
            for_duckdb={name: value for name, value in given.items() if name in _FOR_DUCKDB},
        )

    def reader_arguments(self, **settings: Any) -> list[exp.Expr]:
        """Named arguments of read_csv, the user's own having the last word."""
        chosen = {**settings, **self.for_duckdb}
        return [exp.EQ(this=exp.var(name), expression=literal(value)) for name, value in chosen.items()]


def unescaped(separator: str | None) -> str | None:
    """A shell hands over a tab as a backslash and a t."""
    return "\t" if separator == "\\t" else separator


def _check(given: Mapping[str, Any]) -> None:
    for name, value in given.items():
        if name == "encoding":
            raise UsageError(f"encoding is an argument of its own. Give encoding={value!r}.")
        if name not in (*_OWN, *_FOR_DUCKDB):
            raise UsageError(
                f"Unknown csv_options {name!r}. {did_you_mean(str(name), (*_OWN, *_FOR_DUCKDB))}"
            )
        if wanted := _unmet(name, value):
            raise UsageError(f"In csv_options, {name} must be {wanted}, not {value!r}.")


def _unmet(name: str, value: Any) -> str | None:
    if name in _TEXTS and (not isinstance(value, str) or set(value) & set("\0\r\n")):
        return "a string"
    if name in ("quote", "escape", "comment") and len(value.encode()) > 1:
        return "one character"
    if name == "delim" and not 1 <= len(value.encode()) <= 4:
        return "one to four characters"
    if name == "decimal_separator" and value not in (".", ","):
        return "'.' or ','"
    if name == "header" and not isinstance(value, bool) and value not in (0, 1):
        return "True or False"
    if name == "types" and not isinstance(value, Mapping):
        return "a dict of SQL types by column"
    if name in _FOR_DUCKDB and not isinstance(value, int):
        return "True, False or a number"
    return None
