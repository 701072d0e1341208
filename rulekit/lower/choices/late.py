"""Finds the tests of a move that are slow, so that a random player asks them only of its pick."""

from __future__ import annotations

from attrs import frozen

from rulekit.check.actions import Guard
from rulekit.check.model import Move, Rules
from rulekit.check.terms import (
    TRUE,
    Apply,
    Binder,
    Op,
    Query,
    Term,
    Var,
    conjuncts,
    is_op,
    is_safe,
    mentions,
    walk,
)
from rulekit.check.types import FLAG
from rulekit.core import nodes as core
from rulekit.core.build import ONE, ZERO, load
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code, Unit

_SLOW = ("afterwards", "group", "groups", "way")
IS_ROUGH = Var(FLAG, "is rough")  # stands for `work.is_rough`, while options are listed


@frozen
class _Split:
    early: tuple[Term, ...]
    late: tuple[Term, ...]


def _is_slow(test: Term, last: Var) -> bool:
    """Whether it plays the move, or walks the board, anew for each option."""
    calls = (part for part in walk(test) if isinstance(part, Op | Apply) and mentions(part, last))
    for call in calls:
        inside = walk(call.formula.body, into_formulas=True) if isinstance(call, Apply) else [call]
        if any(is_op(part, *_SLOW) for part in inside):
            return True
    return False


def _may_look_alike(rules: Rules, binder: Binder) -> bool:
    """A piece that has a cell to itself is written as that cell."""
    if not binder.var.type.has_pieces:
        return False
    is_on_board = isinstance(binder.source, Query) and is_op(binder.source.item, "piece at")
    is_on_board |= rules.last_place == rules.board.size
    return not is_on_board or rules.board.has_stacks or bool(rules.screens)


def _split(unit: Unit, move: Move) -> _Split:
    """Pieces that look alike are offered once, so which of them passes must be known at once."""
    rules = unit.rules

    def split() -> _Split:
        may_wait = move.binders and not any(_may_look_alike(rules, one) for one in move.binders)
        early, late = list[Term](), list[Term]()
        for test in (test for guard in move.guards for test in conjuncts(guard.test)):
            # One that can fail may count on an earlier test.
            waits = may_wait and (
                _is_slow(test, move.binders[-1].var) or (late and not is_safe(test))
            )
            (late if waits else early).append(test)
        return _Split(tuple(early), tuple(late))

    return unit.once(("late tests", move), split)


def has_late_tests(unit: Unit) -> bool:
    return any(_split(unit, move).late for move in unit.rules.moves)


def listing_guards(unit: Unit, move: Move) -> tuple[Guard, ...]:
    """Its guards, with the late ones left out while IS_ROUGH."""
    tests = _split(unit, move)
    if not tests.late:
        return move.guards
    waived = (Op(FLAG, "or", (IS_ROUGH, test), move.routine.place) for test in tests.late)
    return tuple(Guard(test, TRUE) for test in (*tests.early, *waived))


def passes_late_tests(code: Code, option: Expr) -> Expr:
    cases = []
    for move in code.rules.moves:
        code.title, code.place = move.title, move.routine.place
        chosen = [load(option, at + 1) for at in range(len(move.binders))]
        with code.capture() as case:
            if tests := _split(code.unit, move).late:
                values = [code.hold(one) for one in (code.unit.register("decider"), *chosen)]
                with code.knowing(move.routine.parameters, values):
                    for test in tests:
                        with code.releasing():
                            passes = code.held(test)
                        code.branch(passes, [], [core.Return(ZERO)])
        cases.append(tuple(case))
    code.emit(core.Switch(load(option), tuple(cases)))
    return ONE
