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
    whose = ([], []) if stat.holder == "game" else ([Type(stat.holder)], [holder])
    value = code.held(action.value)
    if stat.type.item is not None:
        write_stat(code, stat, holder, value)
        if stat.shown:
            note = Note("change", (*whose[0], stat.type), about=stat)
            tell(code, note, [*whose[1], value], after_setup=True)
    else:
        old = code.hold(code.stored(stat, holder))
        new = clamped(stat, value if action.way == "=" else op(WAYS[action.way], old, value))
        bounded = action.way not in ("+=", "-=") or None not in (stat.low, stat.high)
        new = code.hold(new) if bounded else in_range(code, new, action.place)
        code.emit(store(code.stored(stat, holder), new))
        if stat.shown:
            note = Note("change", (*whose[0], stat.type, stat.type), about=stat)
            tell(code, note, [*whose[1], old, new], after_setup=True)
    end_if_due(code, stat)
