"""Tells the game of the pieces that are named, so that a new piece never takes over a name."""

from __future__ import annotations

from collections.abc import Iterable

from rulekit.check.terms import Var
from rulekit.check.types import PIECE, TARGET, Type
from rulekit.core.build import do
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import each_stored


def is_lasting(code: Code, name: Var) -> bool:
    return code.rules.lasting is not None and name in code.rules.lasting.names


def keep_pieces(code: Code, kind: Type, value: Expr) -> None:
    """Marks the pieces in a value, for as long as a list that is made now would last."""
    if kind in (PIECE, TARGET):
        code.allocations += 1
        code.emit(do("keep_named", value, code.site()))
    elif kind.has_pieces and (item := kind.item):
        each_stored(code, value, lambda one: keep_pieces(code, item, one))


def keep_names(code: Code, names: Iterable[Var]) -> None:
    """Marks the pieces of those among some new names that need it."""
    for name in names:
        if is_lasting(code, name):
            if name.changes:
                code.marks[name] = code.hold(code.unit.register("top"))
            if name.changes and name.type.item:
                code.emit(do("blank_list", code.unit.layout.room_for(name.type), code.site()))
                keep_instead(code, name)
            else:
                keep_pieces(code, name.type, code.names[name])


def keep_instead(code: Code, name: Var) -> None:
    """After a name has been given another piece, or other pieces."""
    if name in code.marks and name.type.item:
        room = code.unit.layout.room_for(name.type)
        code.emit(do("rename_all", code.marks[name], room, code.names[name]))
    elif name in code.marks:
        code.emit(do("rename", code.marks[name], code.names[name]))
