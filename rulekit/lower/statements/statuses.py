"""Lowers the giving of statuses, and their coming and going as turns pass."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.actions import AWAITS_BEGINNING, Actions, Status, actions_in
from rulekit.check.types import NUMBER, Type
from rulekit.core.build import ONE, ZERO, address_of, both, cond, either, has_bit, negate, op, store
from rulekit.core.nodes import Expr, Load
from rulekit.lower.abilities.modified import as_told, is_modified
from rulekit.lower.code import Code, Unit
from rulekit.lower.sites import Note, Problem
from rulekit.lower.statements import secrets
from rulekit.lower.statements.changes import holder_of, write_stat
from rulekit.lower.statements.endings import end_if_due
from rulekit.lower.statements.events import tell, watching
from rulekit.source import limits

# When a status that is on goes off by itself: the later, the higher. A turn inside another ends
# first, so the end of a turn is _TURN_END less its depth.
_TURN_END = limits.MAX_NUMBER - 2
_NEXT_TURN, _NEVER = _TURN_END + 1, _TURN_END + 2
_ENDING_SEATS = (1 << AWAITS_BEGINNING) - 1


def _this_turn(code: Code) -> Expr:
    """The value of `ends` for the end of this turn, or between turns of the one to come."""
    depth = op("max", code.unit.register("turn_depth"), 1) if turns_may_nest(code.unit) else ONE
    return op("sub", _TURN_END, depth)


def turns_may_nest(unit: Unit) -> bool:
    """Whether a turn may be inside another, as any might that is not in the flow itself."""

    def turns_in(body: Actions) -> list[actions.Turn]:
        return [one for one in actions_in(body) if isinstance(one, actions.Turn)]

    def find() -> bool:
        setup, flow, *others = (routine.body for routine in unit.rules.routines)
        return any(map(turns_in, (setup, *others, *(turn.body for turn in turns_in(flow)))))

    return unit.once("turns may nest", find)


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
    values = [holder, turns, *(one for _, one in held)]
    tell(code, Note("status", types, word, status), values, after_setup=True)


def _switch_on(
    code: Code, status: Status, holder: Expr, ends: Expr | int, value: Expr | None
) -> None:
    code.emit(store(code.stored(status.on, holder), 1))
    lasts = code.stored(status.ends, holder)
    code.emit(store(lasts, op("max", lasts, ends)))
    if status.value and value is not None:
        write_stat(code, status.value, holder, value)


def _switch_off(code: Code, status: Status, holder: Expr, word: str) -> None:
    with code.when(code.stored(status.on, holder)):
        for stat in filter(None, (status.on, status.ends, status.value)):
            write_stat(code, stat, holder, ZERO)
        is_kept_on = as_told(code, status.on, holder) if is_modified(code.unit, status.on) else ZERO
        with watching(code), code.when(negate(is_kept_on)):
            _tell_status(code, status, word, holder)


def _run_out(code: Code, status: Status, holder: Expr) -> None:
    """Its time is up, unless it is also to last until a named player's turn."""
    is_awaiting: Expr = ZERO
    if status.awaits:
        code.emit(store(code.stored(status.ends, holder), 0))
        is_awaiting = op("and", code.stored(status.awaits, holder), _ENDING_SEATS)
    with code.when(negate(is_awaiting)):
        _switch_off(code, status, holder, "ends")


def set_status(code: Code, action: actions.SetStatus) -> None:
    status = action.status
    holder = holder_of(code, status.on.holder, action.holder)
    tell_rolls_to = secrets.private_rolls(code, action.value, action.turns)
    value = code.held(action.value) if action.value else None
    turns, coming = code.held(action.turns), code.stored(status.coming, holder)
    tell_rolls_to(secrets.stat_viewers(code, status.on, holder))
    if status.on.holder == "piece":
        secrets.veil(code, holder)
    word: str = action.lasts
    if action.lasts == "next" and status.coming_value and value is not None:
        write_stat(code, status.coming_value, holder, value)
    if action.lasts == "off":
        _switch_off(code, status, holder, "off")
        for stat in filter(None, (status.coming, status.awaits)):
            write_stat(code, stat, holder, ZERO)
    elif action.player and status.awaits:
        turns = code.required(action.player, Problem.NO_PLAYER)
        is_until, awaits = action.lasts == "until", code.stored(status.awaits, holder)
        bit = op("shl", 1 if is_until else 1 << AWAITS_BEGINNING, turns)
        code.emit(store(awaits, op("or", awaits, bit)))
        if is_until:
            _switch_on(code, status, holder, 0, value)
        word = "until turn of" if is_until else "during turn of"
    elif action.lasts == "next":
        code.emit(store(coming, op("max", coming, turns)))
    else:
        ends: dict[str, Expr | int] = {"this": _this_turn(code), "until": _NEXT_TURN, "on": _NEVER}
        _switch_on(code, status, holder, ends[action.lasts], value)
    if action.lasts != "off":
        _tell_status(code, status, word, holder, turns, value)
    _end_if_due_after(code, status)


def _end_if_due_after(code: Code, status: Status) -> None:
    for stat in filter(None, (status.on, status.value)):
        end_if_due(code, stat)


def timed_statuses(unit: Unit) -> list[Status]:
    def find() -> list[Status]:
        given = (one for one in unit.rules.actions() if isinstance(one, actions.SetStatus))
        timed = {one.status for one in given if one.lasts not in ("on", "off")}
        return [status for status in unit.rules.statuses.values() if status in timed]

    return unit.once("timed statuses", find)


def start_statuses(code: Code, player: Expr) -> None:
    for status in timed_statuses(code.unit):
        if status.on.holder == "player":
            _start_status(code, status, player)
        else:
            with code.each_holder(status.on.holder) as holder:
                test: Expr = ONE
                if status.on.holder == "piece":
                    owner = code.hold(code.piece(holder, "owner"))
                    theirs = either(op("eq", owner, 0), op("eq", owner, player))
                    test = both(op("ne", code.piece(holder, "place"), 0), theirs)
                with code.when(test):
                    _start_status(code, status, holder)
        if status.awaits:
            with (
                code.each_holder(status.on.holder) as holder,
                code.when(_is_there(code, status, holder)),
            ):
                _stop_awaiting(code, status, holder, code.stored(status.awaits, holder), player)
        _end_if_due_after(code, status)


def _start_status(code: Code, status: Status, holder: Expr) -> None:
    with code.when(op("eq", code.stored(status.ends, holder), _NEXT_TURN)):
        _run_out(code, status, holder)
    coming = code.stored(status.coming, holder)
    with code.when(coming):
        code.emit(store(coming, op("sub", coming, 1)))
        _begin(code, status, holder)


def _stop_awaiting(code: Code, status: Status, holder: Expr, awaits: Load, player: Expr) -> None:
    """The turn of a seat that is out will never come, so it is no longer waited for either."""
    before, seats = code.hold(awaits), code.hold(op("or", op("shl", 1, player), code.world("OUT")))
    over = op("or", seats, op("shl", seats, AWAITS_BEGINNING))
    code.emit(store(awaits, op("xor", before, op("and", before, over))))
    with code.when(cond(op("and", before, seats), negate(code.stored(status.ends, holder)), 0)):
        _run_out(code, status, holder)
    with code.when(has_bit(before, op("add", player, AWAITS_BEGINNING))):
        _begin(code, status, holder)


def _begin(code: Code, status: Status, holder: Expr) -> None:
    value = None
    if status.coming_value:
        word = code.stored(status.coming_value, holder)
        value = code.hold(address_of(word) if status.coming_value.type.item else word)
    _switch_on(code, status, holder, _this_turn(code), value)
    _tell_status(code, status, "begins", holder, value=value)


def _is_there(code: Code, status: Status, holder: Expr) -> Expr:
    return code.piece(holder, "place") if status.on.holder == "piece" else ONE


def end_statuses(code: Code) -> None:
    for status in timed_statuses(code.unit):
        with code.each_holder(status.on.holder) as holder:
            is_due = op("eq", code.stored(status.ends, holder), _this_turn(code))
            with code.when(cond(_is_there(code, status, holder), is_due, 0)):
                _run_out(code, status, holder)
