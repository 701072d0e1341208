"""Lowers changes to stats."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.terms import Stat, Term, reads_own
from rulekit.check.types import Type
from rulekit.core.build import address_of, both, cond, do, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.modified import as_told, is_modified, widened
from rulekit.lower.abilities.standing_effects import WAYS, clamped, has_bonus, read_bonus, read_stat
from rulekit.lower.code import Code
from rulekit.lower.expressions.totals import in_range
from rulekit.lower.sites import CLAMPED, Note, Problem
from rulekit.lower.statements import secrets
from rulekit.lower.statements.endings import end_if_due
from rulekit.lower.statements.events import tell, watching


def holder_of(code: Code, sort: str, term: Term) -> Expr:
    return code.held(term) if sort == "game" else code.required(term, Problem.NO_HOLDER)


def write_stat(code: Code, stat: Stat, holder: Expr, value: Expr) -> None:
    word = code.stored(stat, holder)
    if stat.type.item is None:
        code.emit(store(word, clamped(stat, value)))
    else:
        room = code.unit.layout.room_for(stat.type)
        code.emit(do("keep_list", address_of(word), room, value, code.site()))


def count_if_clamped(code: Code, stat: Stat, wanted: Expr, kept: Expr) -> None:
    """For `validate`: counts the times that a stat's range undoes what `setup` asks for."""
    if stat.has_range:
        is_lost = both(code.unit.register("setting_up"), op("ne", wanted, kept))
        with watching(code), code.when(is_lost):
            code.emit(do("count_reached", code.unit.site(code.place, stat.name, CLAMPED)))


def change(code: Code, action: actions.Change) -> None:
    stat = action.stat
    holder = holder_of(code, stat.holder, action.holder)
    tell_rolls_to = secrets.private_rolls(code, action.value)
    value = code.held(action.value)
    with secrets.changing(code, action, holder, value):
        told = _write(code, action, holder, value)
    tell_rolls_to(secrets.stat_viewers(code, stat, holder))
    if stat.shown:
        whose = ([], []) if stat.holder == "game" else ([Type(stat.holder)], [holder])
        note = Note("change", (*whose[0], *[stat.type] * len(told)), about=stat)
        untold = secrets.untold_of(code, stat, holder)
        tell(code, note, [*whose[1], *told], after_setup=True, untold=untold)
    end_if_due(code, stat)


def _write(code: Code, action: actions.Change, holder: Expr, value: Expr) -> list[Expr]:
    """Gives the values that the log tells: the old one, except for a list, and the new."""
    stat = action.stat
    if stat.type.item is not None:
        write_stat(code, stat, holder, value)
        return [value]
    old = code.hold(code.stored(stat, holder))
    new = _new_value(code, action, holder, old, value)
    told = [old, new]
    if is_modified(code.unit, stat) and stat.shown:
        was, reading = code.unit.register("was"), as_told(code, stat, holder)
        told = [was, reading]
        with watching(code):
            code.emit(store(was, reading))
    code.emit(store(code.stored(stat, holder), new))
    return told


def _new_value(code: Code, action: actions.Change, holder: Expr, old: Expr, value: Expr) -> Expr:
    """What to store. A change to how a stat reads allows for what standing effects add to it."""
    stat, way = action.stat, action.way
    is_sum = way in ("+=", "-=")
    is_relative = way != "=" or reads_own(action.value, stat, action.holder)
    if has_bonus(code.unit, stat) and is_relative and (stat.has_range or not is_sum):
        bonus = code.hold(read_bonus(code, stat, holder))
        old = code.hold(widened(stat, old, bonus))
        amount = value if is_sum else op("sub", value, bonus)
        if way == "=":
            wanted = code.hold(cond(op("eq", value, read_stat(code, stat, holder)), old, amount))
        else:
            wanted = op(WAYS[way], old, amount)
        new = in_range(code, widened(stat, wanted, bonus), action.place)
    else:
        wanted = value if way == "=" else op(WAYS[way], old, value)
        new = clamped(stat, wanted)
        is_bounded = not is_sum or None not in (stat.low, stat.high)
        new = code.hold(new) if is_bounded else in_range(code, new, action.place)
    count_if_clamped(code, stat, wanted, new)
    return new
