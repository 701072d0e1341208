"""Spreads a set of cells to their neighbours, all at once: by one step, or as far as it goes."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, reduce

from rulekit.check.board import Board
from rulekit.check.terms import Value
from rulekit.core import nodes as core
from rulekit.core.build import expr, op
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sets import leaves, words
from rulekit.lower.sets.bound import Bound
from rulekit.lower.sets.leaves import NoPlan
from rulekit.lower.sets.plans import (
    Fixed,
    Leaf,
    Plan,
    Words,
    any_of,
    bits_of,
    common,
    cost_of,
    opposite,
    shifted,
)

_MOST_SHIFTS = 16
_USUAL_STEPS = 3


@lru_cache(maxsize=8)
def _arrivals(board: Board) -> dict[int, int]:
    """For each amount that a step adds to a cell's number: the cells that such steps reach."""
    found: dict[int, list[int]] = {}
    for cell in board.places:
        for there in board.ways[cell][::2]:
            found.setdefault(there - cell, []).append(there)
    return {amount: bits_of(cells) for amount, cells in found.items()}


def is_possible(code: Code) -> bool:
    """Whether groups are found by shifting. On a wide board, or a tangled map, they are walked."""
    return not words.is_wide(code) and len(_arrivals(code.rules.board)) <= _MOST_SHIFTS


def _step(code: Code, cells: Plan) -> Plan:
    arrivals = _arrivals(code.rules.board).items()
    if len(arrivals) > _MOST_SHIFTS:
        raise NoPlan
    return any_of(common(shifted(cells, -by), Fixed(bits)) for by, bits in arrivals)


def around(code: Code, cells: Plan) -> Plan:
    return common(_step(code, cells), opposite(cells))


def _changing(code: Code, start: Words) -> tuple[list[core.Local], Plan]:
    held = [code.variable(start(expr(at)), "cells") for at in range(words.width(code))]
    return held, leaves.given(held[0], words.in_locals(held))


def reached(code: Code, start: Plan, through: Plan, most: Bound | None = None) -> Plan:
    """Some cells, and all that they lead to through others, in at most so many steps."""
    if not is_possible(code):
        raise NoPlan
    if most and isinstance(most.term, Value) and most.term.value == code.rules.last_place:
        most = None
    count_steps = most and leaves.worked_out(most)

    def make(code: Code, first: Words, may_pass: Words) -> Words:
        is_open = leaves.given(code.fresh("open"), words.hold(code, may_pass))
        held, cells = _changing(code, first)
        steps = count_steps and code.variable(count_steps(code), "steps")
        with code.loop() as leave:
            if steps:
                code.branch(op("le", steps, 0), [leave])
                code.set(steps, op("sub", steps, 1))
            grown = words.words_of(code, common(around(code, cells), is_open))
            new = [code.hold(grown(expr(at))) for at in range(len(held))]
            code.branch(reduce(lambda a, b: op("or", a, b), new), [], [leave])
            for word, more in zip(held, new, strict=True):
                code.set(word, op("or", word, more))
        return words.in_locals(held)

    cost = _USUAL_STEPS * cost_of(1, _step(code, leaves.of_kinds([0])))
    return Leaf(("reached", most and most.key), make, (start, through), cost)


def each_group(code: Code, cells: Plan, body: Callable[[Plan], None]) -> None:
    """Emits `body` for each connected group, in the order of their first cells."""
    held, left = _changing(code, words.words_of(code, cells))
    with code.loop() as leave:
        first: Expr = words.end_cell(code, left, last=False)
        code.branch(first, [], [leave])
        found = words.hold(code, words.words_of(code, reached(code, leaves.only(first), left)))
        for at, word in enumerate(held):
            code.set(word, op("xor", word, found(expr(at))))
        body(leaves.given(code.fresh("group"), found))
