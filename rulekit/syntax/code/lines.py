"""Joins the lines that continue a statement or an expression."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from attrs import frozen

from rulekit.syntax.code.grammar import ParseFailure, Start, parse
from rulekit.syntax.code.tokens import Token

OPENS_A_BLOCK = frozenset({":", "then", "do"})
_CLOSERS = {"(": ")", "[": "]"}
_LEAVES_OPEN = frozenset({"and", "or", "where", "has", ","})
_OPERATORS = frozenset({"+", "*", "/", "%", "..", "==", "!=", "<", "<=", ">", ">=", "in", "is"})
_GOES_ON = _LEAVES_OPEN | _OPERATORS
_GOES_ON_IN_A_VALUE = frozenset({"if", "else", "for", "while"})
_LONGEST_GUESS = 200  # tokens; keeps the time spent on folded lines in step with their number


@frozen
class Line:
    """One statement or expression, on however many lines of the file."""

    tokens: tuple[Token, ...]
    indent: int


def join_lines(tokens: Sequence[Token], start: Start) -> list[Line]:
    firsts = [at for at, token in enumerate(tokens) if token.indent is not None]
    rows = [tokens[first:after] for first, after in pairwise([*firsts, len(tokens)])]
    if not rows:
        return []
    closes_at = _closing_brackets(tokens)
    lines = []
    current, indent = list(rows[0]), _first_indent(rows)
    bracketed_to = 0
    for before, row in pairwise(rows):
        bracketed_to = max(bracketed_to, *(closes_at.get(token.start, 0) for token in before))
        if row[0].start <= bracketed_to or _continues(current, indent, row, start):
            current += row
        else:
            lines.append(Line(tuple(current), indent))
            current, indent = list(row), row[0].indent or 0
    return [*lines, Line(tuple(current), indent)]


def unclosed_bracket(tokens: Sequence[Token]) -> Token | None:
    """Where a bracket of the wrong sort seems to close one, it is the inner one that is open."""
    opened: list[Token] = []
    for token in tokens:
        if token.text in _CLOSERS:
            opened.append(token)
        elif token.text == ":" and opened:
            break
        elif token.text in _CLOSERS.values() and opened:
            last = opened.pop()
            if (
                _CLOSERS[last.text] != token.text
                and opened
                and _CLOSERS[opened[-1].text] == token.text
            ):
                return last
    return opened[0] if opened else None


def _closing_brackets(tokens: Sequence[Token]) -> dict[int, int]:
    """Where each bracket closes. One that never does must not swallow the lines below."""
    closes_at, opened = {}, []
    for token in tokens:
        if token.text in ("(", "["):
            opened.append(token.start)
        elif token.text in (")", "]") and opened:
            closes_at[opened.pop()] = token.start
        elif token.text == ":":
            opened.clear()
    return closes_at


def _first_indent(rows: Sequence[Sequence[Token]]) -> int:
    """A first line that stands after its key is level with the outermost of those below it."""
    own, *others = (row[0].indent or 0 for row in rows)
    if not others or own <= min(others):
        return own
    if rows[0][-1].text in OPENS_A_BLOCK and others[0] == min(others):
        return others[0] - 1
    return min(others)


def _continues(current: list[Token], indent: int, row: Sequence[Token], start: Start) -> bool:
    first = row[0]
    if current[-1].text in OPENS_A_BLOCK:
        return False
    if (first.indent or 0) > indent or current[-1].text in _LEAVES_OPEN or first.text in _GOES_ON:
        return True
    if start != "statement" and first.text in _GOES_ON_IN_A_VALUE:
        return True
    if len(row) > 1 and (first.text, row[1].text) == ("not", "in"):
        return True
    if first.text == "-":  # `- 2` takes away, and `-2` begins a new value
        return len(row) == 1 or row[1].start > first.end
    if not first.folded or len(current) > _LONGEST_GUESS:
        return False
    # To YAML these are one line. They are two if each makes sense alone.
    alone = parse(current, start)
    if isinstance(alone, ParseFailure):
        return alone.index == len(current)
    joined = parse([*current, *row], start)
    fits = not isinstance(joined, ParseFailure) or joined.index == len(current) + len(row)
    return fits and isinstance(parse(row, start), ParseFailure)
