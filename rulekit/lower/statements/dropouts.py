"""Lowers a seat's dropping out, after which it is asked nothing and no loop waits for it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from rulekit.check import actions
from rulekit.check.types import PLAYER
from rulekit.core import nodes as core
from rulekit.core.build import both, has_bit, negate, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.sites import Note
from rulekit.lower.statements.endings import SEATS, end_if_due
from rulekit.lower.statements.events import tell
from rulekit.lower.statements.turns import outside_phase


def eliminate(code: Code, action: actions.Eliminate) -> None:
    player, out = code.held(action.player), code.world("OUT")
    outside_phase(code)
    bit = op("shl", op("ne", player, 0), player)
    with code.when(op("ne", op("or", out, bit), out)):
        code.emit(store(out, op("or", out, bit)))
        code.emit(store(code.unit.register("last_out"), code.site()))
        tell(code, Note("out", (PLAYER,)), [player])
        end_if_due(code, SEATS)


@contextmanager
def asking(code: Code, player: Expr) -> Iterator[None]:
    """What is emitted inside is passed over if the player is out."""
    if not code.rules.skips_dropouts:
        yield
        return
    seats = code.unit.register("asked_seats")
    code.emit(store(seats, op("or", seats, op("shl", 1, player))))
    with code.when(negate(has_bit(code.world("OUT"), player))):
        yield


@contextmanager
def open_loop(code: Code) -> Iterator[core.Break]:
    """A loop with no bound. It ends after a pass that asks `me`, who is out, or after two running
    that ask only the same seats, which are all out."""
    if not code.rules.skips_dropouts:
        with code.loop(bounded=False) as leave:
            yield leave
        return
    seats, out = code.unit.register("asked_seats"), code.world("OUT")
    earlier, last = code.variable(0, "earlier"), code.variable(0, "last")

    def hand_on() -> None:  # to any loop that this one is inside
        code.emit(store(seats, op("or", seats, earlier)))

    code.exits.append(hand_on)
    with code.loop(bounded=False) as leave:
        code.set(earlier, op("or", earlier, seats))
        code.emit(store(seats, 0))
        yield leave
        gone = code.hold(op("and", seats, out))
        is_idle = both(op("eq", gone, seats), op("eq", gone, last))
        code.branch(both(gone, op("or", has_bit(gone, code.me), is_idle)), [leave])
        code.set(last, seats)
    code.exits.pop()
    hand_on()
