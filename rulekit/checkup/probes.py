"""Finds out why an expectation failed, by having the game say the values in it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rulekit.checkup.unused import parts_of
from rulekit.game.words import Json
from rulekit.source import Place, Report
from rulekit.syntax import tree

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "is")
_APART = "\0"  # between an expression and its value; no rule file can hold it
_LONGEST = 200  # characters of a value


def probe(test: tree.Expr, report: Report, wanted: bool = True) -> tree.Block:
    """Statements that say the values which keep the test from coming out as wanted."""
    at = test.place
    match test:
        case tree.Unary(op="not"):
            return probe(test.operand, report, not wanted)
        case tree.Binary(op="and" | "or") if wanted == (test.op == "and"):
            left, right = (probe(side, report, wanted) for side in (test.left, test.right))
            return (tree.If(at, test.left, *((right, left) if wanted else (left, right))),)
        case tree.Binary(op="and" | "or"):
            return probe(test.left, report, wanted) + probe(test.right, report, wanted)
        case tree.Quantified() if wanted != (test.word == "some"):
            holds = test.word == "every"
            names = [_say(binder.name, report) for binder in test.binders]
            found = (*names, *probe(test.test, report, holds), tree.Jump(at, "leave"))
            check = tree.If(at, test.test, *(((), found) if holds else (found, ())))
            return (tree.For(at, test.binders, (check,)),)
        case tree.Binary() if test.op in _COMPARISONS:
            # These have no value alone: `empty` after `is`, and a column's letter.
            is_word = isinstance(test.right, tree.Name) and (
                test.op == "is" or len(test.right.name) == 1
            )
            sides = (test.left,) if is_word else (test.left, test.right)
            return tuple(_say(side, report) for side in sides if not _is_plain(side))
    return ()


def findings(trace: Sequence[Json]) -> str:
    """What a probe said, as a sentence."""
    pairs = (event["text"].split(_APART) for event in trace if _APART in event["text"])
    told = [
        f"`{words}` is {value[:_LONGEST]}{'...' * (len(value) > _LONGEST)}"
        for words, value in pairs
        if words.replace("_", " ") != value.replace("_", " ")
    ]
    return ", and ".join(dict.fromkeys(told))


def quoted(expression: tree.Expr, report: Report) -> str:
    """The expression as it was typed, or its first line."""
    places = sorted(_places(expression))
    first = places[0]
    line = report.line_at(first)
    start = first.column - 1
    end = max(at.column - 1 + at.length for at in places if at.line == first.line)

    def open_brackets(text: str) -> int:
        return sum(map(text.count, "([")) - sum(map(text.count, ")]"))

    # Brackets are not in the tree: take in those that close what is open, and the reverse.
    while start and any(open_brackets(line[start:stop]) < 0 for stop in range(start, end + 1)):
        start -= 1
    while end < len(line) and (open_brackets(line[start:end]) > 0 or line[end] == "("):
        end += 1
    return line[start:end] + " ..." * (places[-1].line != first.line)


def _places(node: Any) -> Iterator[Place]:
    if isinstance(node, Place):
        yield node
    for part in parts_of(node):
        yield from _places(part)


def _is_plain(side: tree.Expr) -> bool:
    if isinstance(side, tree.ListOf):
        return all(isinstance(item, tree.Name | tree.Number) for item in side.items)
    return isinstance(side, tree.Name) and side.name in ("true", "false", "nothing", "nobody")


def _say(value: tree.Expr, report: Report) -> tree.Say:
    text = tree.Text(value.place, (quoted(value, report) + _APART, value))
    return tree.Say(value.place, text, wait=False)
