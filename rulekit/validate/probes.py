"""Finds out why an expectation failed, by having the game say the values in it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from rulekit.game.moves import spoken
from rulekit.game.words import Json
from rulekit.source import Place, Report
from rulekit.syntax import tree

_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=", "in", "is")
_APART = "\0"  # between an expression and its value; no rule file can hold it
_IS_FLAG = "?"
_CELL = re.compile("[a-z][0-9]+")
_LONGEST = 200  # characters of a value


@frozen
class Prober:
    report: Report  # for the text of the files
    zones: frozenset[str]

    def probe(self, test: tree.Expr, wanted: bool = True) -> tree.Block:
        """Statements that say the values which keep the test from coming out as wanted."""
        at = test.place
        match test:
            case tree.Unary(op="not"):
                return self.probe(test.operand, not wanted)
            case tree.Binary(op="and" | "or"):
                # Of a part with no values to tell, it still helps to know that it is the one.
                left, right = (
                    self.probe(side, wanted) or (self._say(side, side, _IS_FLAG),)
                    for side in (test.left, test.right)
                )
                if wanted != (test.op == "and"):
                    return left + right
                return (tree.If(at, test.left, *((right, left) if wanted else (left, right))),)
            case tree.Quantified() if wanted != (test.word == "some"):
                holds = test.word == "every"
                names = [self._say(binder.name, binder.name) for binder in test.binders]
                found = (*names, *self.probe(test.test, holds), tree.Jump(at, "leave"))
                check = tree.If(at, test.test, *(((), found) if holds else (found, ())))
                return (tree.For(at, test.binders, (check,)),)
            case tree.Binary() if test.op in _COMPARISONS:
                return tuple(self._sides(test))
        return ()

    def _sides(self, test: tree.Binary) -> Iterator[tree.Stmt]:
        # These have no value alone: `empty` after `is`, and a column's letter.
        is_word = isinstance(test.right, tree.Name) and (
            test.op == "is" or len(test.right.name) == 1
        )
        for side in (test.left,) if is_word else (test.left, test.right):
            name = side.name if isinstance(side, tree.Name | tree.Field) else ""
            if name in self.zones and test.op in ("is", "in"):
                item = tree.Name(side.place, "item")
                pieces = tree.Query(side.place, item, (tree.Binder(item, side),))
                yield self._say(side, pieces, "holds")
            elif _CELL.fullmatch(name) and test.op == "is" and is_word:
                yield self._say(side, tree.Field(side.place, side, "piece"), "holds")
            elif not _is_plain(side):
                yield self._say(side, side)

    def _say(self, named: tree.Expr, value: tree.Expr, verb: str = "is") -> tree.Say:
        words = _APART.join((quoted(named, self.report), verb, ""))
        return tree.Say(value.place, tree.Text(value.place, (words, value)), wait=False)


def findings(trace: Sequence[Json]) -> str:
    """What a probe said, as a sentence."""
    told = []
    said = (event["text"].split(_APART) for event in trace if _APART in event["text"])
    for words, verb, value in said:
        if verb == _IS_FLAG:
            told.append(f"`{words}` is {'true' if value == 'yes' else 'false'}")
        elif spoken(words) != spoken(value):
            told.append(f"`{words}` {verb} {value[:_LONGEST]}{'...' * (len(value) > _LONGEST)}")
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
    for part in tree.parts_of(node):
        yield from _places(part)


def _is_plain(side: tree.Expr) -> bool:
    if isinstance(side, tree.ListOf):
        return all(isinstance(item, tree.Name | tree.Number) for item in side.items)
    if isinstance(side, tree.Number):
        return True
    return isinstance(side, tree.Name) and side.name in ("true", "false", "nothing", "nobody")
