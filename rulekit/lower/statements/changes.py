"""Lowers changes to stats."""

from __future__ import annotations

from rulekit.check import actions
from rulekit.check.terms import Stat, Term
from rulekit.check.types import Type
from rulekit.core.build import address_of, do, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.standing_effects import WAYS, clamped
from rulekit.lower.code import Code
from rulekit.lower.expressions.totals import in_range
from rulekit.lower.sites import Note, Problem
from rulekit.lower.statements import secrets
from rulekit.lower.statements.endings import end_if_due
from rulekit.lower.statements.events import tell


def holder_of(code: Code, sort: str, term: Term) -> Expr:
    return code.held(term) if sort == "game" else code.required(term, Problem.NO_HOLDER)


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
    new = clamped(stat, value if action.way == "=" else op(WAYS[action.way], old, value))
    bounded = action.way not in ("+=", "-=") or None not in (stat.low, stat.high)
    new = code.hold(new) if bounded else in_range(code, new, action.place)
    code.emit(store(code.stored(stat, holder), new))
    return [old, new]
