"""Lowers turns and simultaneous phases: the blocks that say who is acting."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit.check import actions
from rulekit.check.terms import Var
from rulekit.check.types import PLAYER
from rulekit.core import nodes as core
from rulekit.core.build import ONE, call, cond, do, has_bit, negate, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.standing_effects import has_bonus
from rulekit.lower.abilities.triggers import listeners, raise_event
from rulekit.lower.code import Code
from rulekit.lower.sites import Note, Problem
from rulekit.lower.statements.endings import end_if_due
from rulekit.lower.statements.events import tell
from rulekit.lower.statements.statuses import (
    end_statuses,
    start_statuses,
    timed_statuses,
    turns_may_nest,
)


def outside_phase(code: Code) -> None:
    if code.rules.has_phases:
        code.emit(do("outside_phase", code.site()))


@contextmanager
def _acting(code: Code, me: Var, player: Expr) -> Iterator[None]:
    around, code.me = code.me, player
    with code.knowing([me], [player]):
        yield
    code.me = around


def turn(code: Code, action: actions.Turn) -> None:
    player = code.required(action.player, Problem.NO_PLAYER)
    outside_phase(code)
    out = has_bit(code.world("OUT"), player)
    with (
        code.when(negate(out) if code.rules.has_dropouts else ONE),
        _acting(code, action.me, player),
    ):
        hand_back = _take_over(code, player)
        tell(code, Note("turn", (PLAYER,)), [player])
        start_statuses(code, player)
        raise_event(code, listeners(code, "turn_starts"), [], lambda: None)

        def end_turn() -> None:
            close = code.unit.function(("turn ends",), "turn ends", action.place, 1, _close)
            code.emit(do(close, player), *hand_back)

        code.exits.append(end_turn)
        code.run(action.body)
        code.exits.pop()
        if _has_nothing_to_close(code, action):
            code.emit(*hand_back)
        else:
            end_turn()


def _take_over(code: Code, player: Expr) -> list[core.Stmt]:
    """Makes it this player's turn. Gives what goes back to any turn that this one is inside."""
    whose, depth = code.unit.register("turn"), code.unit.register("turn_depth")
    hand_back: list[core.Stmt] = []
    if turns_may_nest(code.unit):
        outer = code.hold(cond(depth, whose, player))
        code.emit(store(depth, op("add", depth, 1)))
        hand_back = [store(depth, op("sub", depth, 1)), store(whose, outer)]
    code.emit(store(whose, player))
    return hand_back


def _close(code: Code, me: Expr) -> None:
    code.me = me
    raise_event(code, listeners(code, "turn_ends"), [], lambda: None)
    end_statuses(code)
    end_if_due(code)


def _has_nothing_to_close(code: Code, action: actions.Turn) -> bool:
    """Whether a turn ends with its player's move, which tries the endings, and nothing after."""
    last = action.body[-1] if action.body else None
    return (
        isinstance(last, actions.Takes)
        and last.player is action.me
        and last.otherwise is None
        and not code.rules.skips_dropouts
        and not listeners(code, "turn_ends")
        and not timed_statuses(code.unit)
    )


def together(code: Code, action: actions.Together) -> None:
    end_if_due(code)
    if any(stat.has_range and has_bonus(code.unit, stat) for stat in code.rules.stats):
        # Or each seat that changed such a stat would bring it into its range again.
        code.emit(do("limit_stats", code.site()))
    code.emit(do("begin_phase", code.site()), core.Pause())
    with code.loop() as leave:
        player = code.hold(call("next_in_phase"))
        code.branch(player, [], [leave])
        with _acting(code, action.me, player):
            code.run(action.body)
        code.emit(do("finish_in_phase"))
    code.emit(do("end_phase", code.site()))
    end_if_due(code)
