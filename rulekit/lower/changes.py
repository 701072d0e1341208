"""Lowers changes to stats and statuses, and the passing of turns that statuses count."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.actions import Status
from rulekit.check.capacity import actions_in
from rulekit.check.terms import Stat, Term
from rulekit.check.types import NUMBER, Type
from rulekit.core.build import ONE, ZERO, address_of, both, cond, do, either, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code, Unit
from rulekit.lower.endings import check_endings
from rulekit.lower.events import tell
from rulekit.lower.sites import Note, Problem
from rulekit.lower.standing import WAYS, clamped
from rulekit.lower.totals import checked

# When a status that is on goes off by itself, the shortest first.
_THIS_TURN, _NEXT_TURN, _NEVER = 1, 2, 3
_ENDS = {"this": _THIS_TURN, "until": _NEXT_TURN, "on": _NEVER}


def holder_of(code: Code, sort: str, term: Term) -> Expr:
    holder = code.held(term)
    if sort != "game":
        code.branch(holder, [], [code.failure(Problem.NO_HOLDER)])
    return holder


def write_stat(code: Code, stat: Stat, holder: Expr, value: Expr) -> None:
    word = code.stored(stat, holder)
    if stat.type.item is None:
        code.emit(store(word, clamped(stat, value)))
    else:
        room = code.unit.layout.room_for(stat.type)
        code.emit(do("keep_list", address_of(word), room, value, code.site()))


def change(code: Code, action: actions.Change) -> None:
    stat = action.stat
    holder = holder_of(code, stat.holder, action.holder)
    whose = ([], []) if stat.holder == "game" else ([Type(stat.holder)], [holder])
    value = code.held(action.value)
    if stat.type.item is not None:
        write_stat(code, stat, holder, value)
        if stat.shown:
            tell(
                code,
                Note("change", (*whose[0], stat.type), about=stat),
                [*whose[1], value],
                routine=True,
            )
    else:
        old = code.hold(code.stored(stat, holder))
        new = clamped(stat, value if action.way == "=" else op(WAYS[action.way], old, value))
        bounded = action.way not in ("+=", "-=") or None not in (stat.low, stat.high)
        new = code.hold(new) if bounded else checked(code, new, action.place)
        code.emit(store(code.stored(stat, holder), new))
        if stat.shown:
            note = Note("change", (*whose[0], stat.type, stat.type), about=stat)
            tell(code, note, [*whose[1], old, new], routine=True)
    check_endings(code, stat)


def _tell_status(
    code: Code,
    status: Status,
    word: str,
    holder: Expr,
    turns: Expr = ZERO,
    value: Expr | None = None,
) -> None:
    held = [(status.value.type, value)] if status.value and value is not None else []
    types = (Type(status.on.holder), NUMBER, *(kind for kind, _ in held))
    tell(
        code,
        Note("status", types, word, status),
        [holder, turns, *(one for _, one in held)],
        routine=True,
    )


def _switch_on(code: Code, status: Status, holder: Expr, ends: int, value: Expr | None) -> None:
    code.emit(store(code.stored(status.on, holder), 1))
    lasts = code.stored(status.ends, holder)
    code.emit(store(lasts, op("max", lasts, ends)))
    if status.value and value is not None:
        write_stat(code, status.value, holder, value)


def _switch_off(code: Code, status: Status, holder: Expr, word: str) -> None:
    with code.when(code.stored(status.on, holder)):
        _tell_status(code, status, word, holder)
        for stat in filter(None, (status.on, status.ends, status.value)):
            write_stat(code, stat, holder, ZERO)


def mark(code: Code, action: actions.Mark) -> None:
    status = action.status
    holder = holder_of(code, status.on.holder, action.holder)
    value = code.held(action.value) if action.value else None
    turns, coming = code.held(action.turns), code.stored(status.coming, holder)
    if action.lasts == "off":
        _switch_off(code, status, holder, "off")
        code.emit(store(coming, 0))
    elif action.lasts == "next":
        code.emit(store(coming, op("max", coming, turns)))
        if status.coming_value and value is not None:
            write_stat(code, status.coming_value, holder, value)
    else:
        _switch_on(code, status, holder, _ENDS[action.lasts], value)
    if action.lasts != "off":
        _tell_status(code, status, action.lasts, holder, turns, value)
    _check_endings_on(code, status)


def _check_endings_on(code: Code, status: Status) -> None:
    for stat in filter(None, (status.on, status.value)):
        check_endings(code, stat)


def timed_statuses(unit: Unit) -> list[Status]:
    def find() -> list[Status]:
        every = (action for routine in unit.rules.routines for action in actions_in(routine.body))
        timed = {
            one.status
            for one in every
            if isinstance(one, actions.Mark) and one.lasts not in ("on", "off")
        }
        return [status for status in unit.rules.statuses.values() if status in timed]

    return unit.once("timed statuses", find)


def start_statuses(code: Code, player: Expr) -> None:
    for status in timed_statuses(code.unit):
        if status.on.holder == "player":
            _start_status(code, status, player)
        else:
            holders = code.unit.layout.holders_of(status.on.holder)
            with code.counting(holders.start, holders.stop - 1) as holder:
                test: Expr = ONE
                if status.on.holder == "piece":
                    owner = code.hold(code.piece(holder, "owner"))
                    theirs = either(op("eq", owner, 0), op("eq", owner, player))
                    test = both(op("ne", code.piece(holder, "place"), 0), theirs)
                with code.when(test):
                    _start_status(code, status, holder)
        _check_endings_on(code, status)


def _start_status(code: Code, status: Status, holder: Expr) -> None:
    with code.when(op("eq", code.stored(status.ends, holder), _NEXT_TURN)):
        _switch_off(code, status, holder, "ends")
    coming = code.stored(status.coming, holder)
    with code.when(coming):
        code.emit(store(coming, op("sub", coming, 1)))
        value = None
        if status.coming_value:
            word = code.stored(status.coming_value, holder)
            value = code.hold(address_of(word) if status.coming_value.type.item else word)
        _switch_on(code, status, holder, _THIS_TURN, value)
        _tell_status(code, status, "begins", holder, value=value)


def end_statuses(code: Code) -> None:
    for status in timed_statuses(code.unit):
        holders = code.unit.layout.holders_of(status.on.holder)
        with code.counting(holders.start, holders.stop - 1) as holder:
            there = code.piece(holder, "place") if status.on.holder == "piece" else ONE
            with code.when(cond(there, op("eq", code.stored(status.ends, holder), _THIS_TURN), 0)):
                _switch_off(code, status, holder, "ends")
