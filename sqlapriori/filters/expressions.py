"""Users' SQL, parsed and checked before any work starts.

sqlglot decides whether a text is one expression, but the engine gets the text as it was typed. Printing
sqlglot's tree instead would rename functions, move NOT and renumber list indexes.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import ErrorLevel, ParseError, TokenError
from sqlglot.parser import Parser
from sqlglot.tokenizer_core import Token, TokenType

from sqlapriori.errors import EngineError, UsageError, did_you_mean
from sqlapriori.filters.values import checked_text, value_literal
from sqlapriori.options import Options
from sqlapriori.templates import Dialect, Rows, named, query
from sqlapriori.terminal import printable
from sqlapriori.workspace import Workspace

FILTERS = ("where", "basket_having", "item_where", "having", "prune")
BRACKETS = {
    TokenType.R_PAREN: TokenType.L_PAREN,
    TokenType.R_BRACKET: TokenType.L_BRACKET,
    TokenType.R_BRACE: TokenType.L_BRACE,
}
_ONE_EXPRESSION = "Give one SQL expression, with no alias, clause or statement around it."
_STATEMENTS = ("SELECT", "WITH", "FROM", "WHERE", "HAVING", "CREATE", "INSERT", "DROP", "DELETE")


def parse_filters(options: Options, dialect: Dialect) -> dict[str, exp.Expr]:
    """Each filter that the call has, by name."""
    texts = {name: getattr(options, name) for name in FILTERS}
    return {
        name: parse_expression(name, text, dialect, options.params)
        for name, text in texts.items()
        if text is not None
    }


def parse_expression(
    argument: str, text: str, dialect: Dialect, params: Mapping[str, Any] | None = None
) -> exp.Expr:
    """One SQL expression with its `$name` parameters bound. `argument` names it in errors.

    The node prints as the user's own text, in brackets. Its syntax tree hangs below it to be read, as
    with `find_all(exp.Column)`; changing that tree changes nothing. A lone column is a plain `Column`.
    """
    if not isinstance(text, str):
        raise UsageError(f"{argument} must be a SQL expression in a string, not {text!r}.")
    tokens = _tokens(argument, checked_text(argument, text), dialect)
    bound = "".join(_bound_pieces(argument, text, tokens, dialect, params or {}))
    tree = _tree(argument, text, tokens, dialect)
    node = tree if type(tree) is exp.Column else verbatim(bound, tree)
    node.comments = None
    node.meta["typed"] = text
    return node


def verbatim(text: str, tree: exp.Expr | None = None) -> exp.Paren:
    """A node that prints as this text, which must be one checked expression or a part of one."""
    return exp.Paren(this=exp.Var(this=text, expression=tree))


def syntax_tree(expression: exp.Expr) -> exp.Expr:
    """How sqlglot read a parsed expression."""
    tree: exp.Expr = expression.this.expression if isinstance(expression, exp.Paren) else expression
    return tree


def check_expression(workspace: Workspace, argument: str, expression: exp.Expr, rows: Rows) -> exp.DataType:
    """Have the engine bind the expression, which may aggregate, over these rows. Gives its type."""
    return _bind(workspace, argument, expression, rows, "common/project")


def check_condition(
    workspace: Workspace, argument: str, expression: exp.Expr, rows: Rows, *, aggregate: bool = False
) -> None:
    """Check that the expression is true or false of each row, or with `aggregate` of each group of rows."""
    place = "filters/check_having" if aggregate else "filters/select_where"
    found = _bind(workspace, argument, expression, rows, place)
    if not found.is_type(exp.DType.BOOLEAN, exp.DType.NULL):
        kind = found.sql(workspace.engine.dialect.name)
        raise UsageError(f"In {argument}: this gives {kind}, not true or false. Compare it with a value.")


def _bind(workspace: Workspace, argument: str, expression: exp.Expr, rows: Rows, place: str) -> exp.DataType:
    checked = [named(expression.copy(), "checked")]
    try:
        types = workspace.columns(query(place, columns=checked, condition=expression, source=rows))
    except EngineError as error:
        raise _explained(argument, expression, str(error), list(workspace.columns(rows))) from error
    return next(iter(types.values()))


def _explained(argument: str, expression: exp.Expr, message: str, columns: list[str]) -> UsageError:
    """The engine's complaint, in terms of the user's text instead of the statement around it."""
    text = expression.meta.get("typed", "")
    message = re.split(r"\n+LINE \d+:|\n\s*Candidate functions", message)[0].strip()
    message = re.sub(r"^\w+ Error: ", "", message)
    headline = message.partition("\n")[0]
    mentions = re.findall(r"""["`']([^"`'(]+?)["`(]|(?:with name|column) (\w+)""", headline.casefold())
    blamed = {quoted or bare for quoted, bare in mentions}
    for node in expression.find_all(exp.Identifier, exp.Func):
        if "start" not in node.meta:
            continue
        start, end = node.meta["start"], node.meta["end"] + 1
        if text[start:end].strip('"`').casefold() not in blamed:
            continue
        if isinstance(node.parent, exp.Column) and not node.find_ancestor(exp.Select):
            message = _about_column(node, columns, headline) or message
        return _fault(argument, text, message, start, end)
    return UsageError(f"In {argument}: {printable(message, keep_lines=True)}")


def _about_column(name: exp.Expr, columns: list[str], headline: str) -> str | None:
    if name.name.casefold() not in map(str.casefold, columns):
        visible = [column for column in columns if not column.startswith("_sa_")]
        quotes = " Text goes in single quotes." if name.args.get("quoted") else ""
        return f"there is no column {name.name!r}. {did_you_mean(name.name, visible)}{quotes}"
    if "GROUP BY" in headline:
        return f"{name.name!r} has a value for each row. Put it in an aggregate, such as max({name.sql()})."
    return None


def _tokens(argument: str, text: str, dialect: Dialect) -> list[Token]:
    try:
        tokens = sqlglot.tokenize(text, read=dialect.name)
    except TokenError as error:
        opened = re.match(r"""(?:'[^']*'|"[^"]*"|[^'"])*+""", text)
        start = opened.end() if opened else 0
        raise _fault(argument, text, "a quote or comment is not closed.", start, len(text)) from error
    if not tokens:
        raise UsageError(f"{argument} is empty. Give a SQL expression, or leave it out.")
    unclosed = []
    for token in tokens:
        first = token is tokens[0] and text[token.start : token.end + 1].upper() in _STATEMENTS
        if first or token.token_type is TokenType.SEMICOLON:
            raise _at(argument, text, f"{token.text!r} cannot stand here. {_ONE_EXPRESSION}", token)
        if token.token_type in BRACKETS.values():
            unclosed.append(token)
        opener = BRACKETS.get(token.token_type)
        if opener and not (unclosed and unclosed.pop().token_type is opener):
            raise _at(argument, text, "this bracket closes nothing.", token)
    if unclosed:
        raise _at(argument, text, "this bracket is not closed.", unclosed[-1])
    return tokens


def _tree(argument: str, text: str, tokens: list[Token], dialect: Dialect) -> exp.Expr:
    language = sqlglot.Dialect.get_or_raise(dialect.name)
    failure: Exception | None = None
    for parser in (language.parser_class, _without_functions(language.parser_class)):
        try:
            [tree] = parser(ErrorLevel.IMMEDIATE, dialect=language).parse_into(exp.Condition, tokens, text)
        except Exception as error:  # on odd input, sqlglot's builders raise errors of any class
            failure = error
            continue
        if tree is not None and not isinstance(tree, exp.Star | exp.Alias | exp.Select | exp.SetOperation):
            return tree
    if not isinstance(failure, ParseError) or not failure.errors:
        raise _fault(argument, text, f"this cannot be read. {_ONE_EXPRESSION}", 0, len(text)) from failure
    detail = failure.errors[0]
    token = next((t for t in tokens if (t.line, t.col) == (detail["line"], detail["col"])), tokens[-1])
    if detail["description"].startswith("Required keyword"):
        raise _at(argument, text, f"a value is missing near {token.text!r}.", token) from failure
    raise _at(argument, text, f"syntax error at {token.text!r}. {_ONE_EXPRESSION}", token) from failure


@cache
def _without_functions(parser: type[Parser]) -> type[Parser]:
    """For a user's macro that shares its name, but not its arguments, with a function of sqlglot."""
    return type("MacroParser", (parser,), {"FUNCTIONS": {}})


def _bound_pieces(
    argument: str, text: str, tokens: Sequence[Token], dialect: Dialect, params: Mapping[str, Any]
) -> Iterator[str]:
    """The text without its comments, and with a literal for each `$name`."""
    kinds = [token.token_type for token in tokens]
    done = tokens[0].start
    for place, token in enumerate(tokens):
        if token.start < done:
            continue
        gap = text[done : token.start]
        yield gap if gap.isspace() else " " * bool(gap)
        done = token.end + 1
        if token.token_type is TokenType.PLACEHOLDER and token.text == "?":
            raise _at(argument, text, "write a value as $name, and give it in params.", token)
        found = re.compile(r"\$(\w*)").match(text, token.start)
        if not found or token.token_type is TokenType.HEREDOC_STRING:
            yield text[token.start : done]
            continue
        name, done = found[1], found.end()
        if name not in params:
            hint = f" {did_you_mean(name, map(str, params))}" if params else ""
            problem = f"${name} has no value. Give it one in params.{hint}"
            raise _fault(argument, text, problem, token.start, done)
        value = value_literal(f"${name} in params", params[name])
        following = next((later.token_type for later in tokens[place:] if later.start >= done), None)
        yield _value_text(value, kinds[:place], following, dialect)


def _value_text(value: exp.Expr, before: list[TokenType], after: TokenType | None, dialect: Dialect) -> str:
    bracketed = before[-2:] == [TokenType.IN, TokenType.L_PAREN] and after is TokenType.R_PAREN
    if isinstance(value, exp.Array) and (bracketed or before[-1:] == [TokenType.IN]):
        # As members of IN, texts are compared as dates or numbers where need be; in a list they are not.
        members = [member.sql(dialect.name) for member in value.expressions]
        listed = ", ".join(members) or exp.select(exp.Null()).where(exp.false()).sql(dialect.name)
        return listed if bracketed else f"({listed})"
    written = value.sql(dialect.name)
    return f" {written} " if value.is_string else f"({written})"


def _at(argument: str, text: str, problem: str, token: Token) -> UsageError:
    return _fault(argument, text, problem, token.start, token.end + 1)


def _fault(argument: str, text: str, problem: str, start: int, end: int) -> UsageError:
    """An error that shows the line at fault, with a mark under the place."""
    before = printable(text[:start].rpartition("\n")[2].expandtabs(1))[-50:]
    marked, _, _ = text[start:end].partition("\n")
    after = text[start + len(marked) :].partition("\n")[0][:30]
    marked = printable(marked[:40])
    return UsageError(
        f"In {argument}: {printable(problem, keep_lines=True)}\n"
        f"    {before}{marked}{printable(after)}\n    {' ' * len(before)}{'^' * max(len(marked), 1)}"
    )
