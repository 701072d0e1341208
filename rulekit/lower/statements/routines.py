"""Makes a function of each procedure, move, effect and trigger."""

from __future__ import annotations

from collections.abc import Sequence

from rulekit.check import actions
from rulekit.check.actions import Routine, actions_in
from rulekit.core import nodes as core
from rulekit.core.build import call, do, load, op, store
from rulekit.core.nodes import Expr, Stmt
from rulekit.lower.code import Code, Unit
from rulekit.lower.statements.names import keep_names

_CALLING = (actions.Run, actions.RunEffect, actions.Takes)
_RAISING = (actions.Put, actions.Make, actions.Remove, actions.Announce, actions.Turn)


def arity(routine: Routine) -> int:
    """A trigger that shares its values with others is given their list as well."""
    return len(routine.parameters) + bool(routine.shared)


def routine_function(unit: Unit, routine: Routine) -> str:
    def build(code: Code, *values: Expr) -> None:
        code.me = values[0]
        site = unit.site(routine.place, routine.title, routine.kind)
        nesting = (*_CALLING, *_RAISING) if unit.rules.triggers else _CALLING
        is_rule = routine.kind not in ("flow", "given")
        nests = is_rule and any(isinstance(action, nesting) for action in actions_in(routine.body))
        if is_rule and not unit.is_previewing:
            code.emit(do("note_rule", site))
        # Only an entry's effects and triggers take the piece, the entry and the level.
        subject = values[1:4] if routine.kind in ("effect", "trigger") else ()
        if subject:
            code.branch(call("is_blanked", *values[:3]), [core.Return()])
            before = code.hold(call("begin_firing", *subject))
        if nests:
            code.emit(do("enter_rule", site))
        code.names |= zip(routine.parameters, values, strict=False)
        code.names |= {name: load(values[-1], at) for at, name in enumerate(routine.shared, 1)}
        with code.releasing(), code.block() as stop:
            code.exits.append(stop.label)
            keep_names(code, routine.parameters)
            code.run(routine.body)
        if subject:
            code.emit(do("end_firing", before, *subject))
        if nests:
            depth = unit.register("depth")
            code.emit(store(depth, op("sub", depth, 1)))

    return unit.function(routine, routine.title, routine.place, arity(routine), build)


def run_routine(code: Code, routine: Routine, arguments: Sequence[Expr]) -> Stmt:
    code.effort += 1
    return do(routine_function(code.unit, routine), *arguments)
