"""Lowers blocks of actions: control flow here, and each verb in the module that knows it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from attrs import evolve

from rulekit.check import actions
from rulekit.check.actions import Action, Actions
from rulekit.check.terms import Binder, Op, Term
from rulekit.core import nodes as core
from rulekit.core.build import call, do, load, negate, op, store
from rulekit.core.nodes import Const, Expr, Load, Local
from rulekit.lower.abilities.triggers import listeners, raise_event
from rulekit.lower.choices import decisions, selections
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import (
    Visit,
    collect,
    counted,
    each_row,
    each_stored,
    list_of_values,
    naming,
    set_to_name,
    snapshot,
)
from rulekit.lower.sets.cells import narrow
from rulekit.lower.sets.words import each_cell
from rulekit.lower.sites import Note
from rulekit.lower.statements import (
    changes,
    dropouts,
    piece_lists,
    pieces,
    secrets,
    statuses,
    turns,
)
from rulekit.lower.statements.endings import PIECES, end_if_due, finish
from rulekit.lower.statements.events import highlight, tell, watching
from rulekit.lower.statements.names import is_lasting, keep_instead, keep_names
from rulekit.lower.statements.routines import run_routine

_SMALL_COUNT = 1000  # a fixed `repeat` up to this need not count its steps


def lower_block(code: Code, body: Actions) -> None:
    with code.knowing([], []), code.releasing(), ExitStack() as sets:
        for action in body:
            around, code.place = code.place, action.place
            if isinstance(action, actions.Bind) and (
                cells := set_to_name(code, action.var, action.value)
            ):
                sets.enter_context(naming(code, action.var, cells, action.value))
            else:
                _LOWER[type(action)](code, action)
            code.place = around


def _bind(code: Code, action: actions.Bind) -> None:
    var, value = action.var, snapshot(code, action.value)
    known = code.names.get(var)
    if var.changes and var.type.item:
        room, items = code.unit.layout.room_for(var.type), code.hold(value)
        code.allocations += known is None
        code.names[var] = known or code.hold(call("blank_list", room, code.site()))
        code.emit(do("keep_list", code.names[var], room, items, code.site()))
        if known:
            keep_instead(code, var)
        else:
            keep_names(code, [var])
    elif isinstance(known, Local) and var.changes:
        code.set(known, value)
        keep_instead(code, var)
    elif isinstance(known, Load):  # an event's value
        code.emit(store(known, value))
        keep_instead(code, var)
    else:
        code.names[var] = code.variable(value, var.name) if var.changes else code.hold(value)
        keep_names(code, [var])


def _change(code: Code, action: actions.Change) -> None:
    if code.modify:
        code.modify(action)
    else:
        changes.change(code, action)


def _if(code: Code, action: actions.If) -> None:
    test = code.value(action.test)
    with code.capture() as then:
        code.run(action.then)
    with code.capture() as otherwise:
        code.run(action.otherwise)
    code.branch(test, then, otherwise)


@contextmanager
def _leavable(code: Code) -> Iterator[core.Break]:
    with code.block() as leave:
        code.exits.append(leave.label)
        yield leave
        code.exits.pop()


def _for(code: Code, action: actions.For) -> None:
    with _leavable(code):
        _each_as_it_was(code, action.binders, action.body)


def _each_piece(code: Code, action: actions.EachPiece) -> None:
    if code.rules.has_footprints:  # a list of cells may name one piece several times
        (binder,) = action.binders
        once = Op(binder.source.type, "distinct", (binder.source,), action.place)
        action = evolve(action, binders=(evolve(binder, source=once),))
    if piece_lists.may_sway_one_another(code, action):
        piece_lists.as_one(code, action)
    else:
        _each_as_it_was(code, action.binders, action.body)


def _each_as_it_was(code: Code, binders: tuple[Binder, ...], body: Actions) -> None:
    """The body is emitted once, and nothing that it does can change what it goes through."""
    names, first = [binder.var for binder in binders], binders[0]

    def run(*values: Expr) -> None:
        with code.knowing(names, values):
            code.run(body)

    is_kept = any(is_lasting(code, name) for name in names)
    if len(binders) == 1 and not is_kept:
        cells, rest = narrow(code, first)
        if cells and not rest:
            each_cell(code, cells, run, as_it_was=True)
            return
        if not first.where and not first.as_long_as:
            if isinstance(first.source, Op) and first.source.op == "range":
                low, high = (code.value(end) for end in first.source.args)
                with code.counting(low, high, bounded=False) as number:
                    run(number)
            elif span := counted(first.source):
                with code.counting(span[0], span[-1]) as number:
                    run(number)
            else:
                each_stored(code, snapshot(code, first.source), run)
            return

    def rows(add: Visit) -> None:
        def row() -> None:
            for name in names:
                add(code.value(name))

        each_row(code, binders, row)

    def each_kept(visit: Callable[[], None]) -> None:
        with code.counting(1, load(kept), len(names)) as index:
            start = op("add", kept, index)
            with code.knowing(names, [code.hold(load(start, n)) for n in range(len(names))]):
                visit()

    kept = collect(code, rows)
    if is_kept:
        each_kept(lambda: keep_names(code, names))
    each_kept(lambda: code.run(body))


def _repeat(code: Code, action: actions.Repeat) -> None:
    times = code.value(action.times)
    small = isinstance(times, Const) and times.value <= _SMALL_COUNT
    with _leavable(code), code.counting(1, times, bounded=small):
        code.run(action.body)


def _while(code: Code, action: actions.While) -> None:
    with _leavable(code), dropouts.open_loop(code) as leave, code.releasing():
        code.branch(negate(code.value(action.test)), [leave])
        code.run(action.body)


def _jump(code: Code, action: actions.Jump) -> None:
    """The first exit is the routine's own; `leave` goes to the last."""
    exits = code.exits
    labels = [index for index, passed in enumerate(exits) if isinstance(passed, str)]
    target = labels[-1] if action.word == "leave" else 0
    for passed in reversed(exits[target:]):
        if not isinstance(passed, str):
            passed()
    if action.word == "cancel":
        tell(code, Note("cancel"))
        code.emit(store(code.unit.register("cancelled"), 1))
    code.emit(core.Break(str(exits[target])))


def _say(code: Code, action: actions.Say) -> None:
    terms = [part for part in action.parts if isinstance(part, Term)]
    words = tuple(part if isinstance(part, str) else None for part in action.parts)
    note = Note("wait" if action.wait else "say", tuple(term.type for term in terms), parts=words)
    values = [code.hold(snapshot(code, term)) for term in terms]
    if action.wait:
        with watching(code):
            code.emit(do("inspect"))
    tell(code, note, values)
    if action.wait:
        with watching(code):
            code.emit(do("pause", code.site()))


def _announce(code: Code, action: actions.Announce) -> None:
    values = [code.hold(snapshot(code, value)) for value in action.values]
    triggers, now = listeners(code, action.event), values
    if triggers and triggers[0].routine.shared:
        shared = list_of_values(code, values)
        values, now = [*values, shared], [load(shared, at + 1) for at in range(len(values))]
    names = [name for name, _ in action.names]

    def happen() -> None:
        with code.knowing(names, [code.hold(now[at]) for _, at in action.names]):
            keep_names(code, names)
            code.run(action.body)

    raise_event(code, triggers, values, happen)


def _end(code: Code, action: actions.End) -> None:
    if code.unit.is_previewing:
        code.emit(store(code.unit.register("halted"), 1))
        _stop_if_ended(code)
    else:
        turns.outside_phase(code)
        code.emit(finish(code, action.ending))


def _stop_if_ended(code: Code) -> None:
    """A preview goes no further than an `end`. It is run straight through, so it has no Halt."""
    if code.unit.is_previewing:
        code.branch(code.unit.register("halted"), [core.Break(str(code.exits[0]))])


def _run(code: Code, action: actions.Run) -> None:
    code.emit(run_routine(code, action.routine, [snapshot(code, arg) for arg in action.args]))
    _stop_if_ended(code)


def _run_effect(code: Code, action: actions.RunEffect) -> None:
    values = [code.hold(snapshot(code, arg)) for arg in action.args]
    cases = tuple(
        (run_routine(code, action.routines[entry], values),) if entry in action.routines else ()
        for entry in range(max(action.routines, default=0) + 1)
    )
    code.emit(core.Switch(code.value(action.entry), cases))
    _stop_if_ended(code)


def _shuffle(code: Code, action: actions.Shuffle) -> None:
    code.emit(do("shuffle_zone", code.value(action.zone), code.site()))
    end_if_due(code, PIECES)


_LOWER: dict[type[Action], Callable[[Code, Any], None]] = {
    actions.Bind: _bind,
    actions.Change: _change,
    actions.SetStatus: statuses.set_status,
    actions.Refit: pieces.refit,
    actions.Put: pieces.put,
    actions.Swap: pieces.swap,
    actions.Make: pieces.make,
    actions.Remove: pieces.remove,
    actions.Show: secrets.show,
    actions.Hide: secrets.hide,
    actions.ShowCell: secrets.show_cell,
    actions.ShowFact: secrets.show_fact,
    actions.ShowStat: secrets.show_stat,
    actions.SeenBy: secrets.seen_by,
    actions.Shuffle: _shuffle,
    actions.Eliminate: dropouts.eliminate,
    actions.Highlight: lambda code, action: highlight(code, action.lines),
    actions.Say: _say,
    actions.Announce: _announce,
    actions.Jump: _jump,
    actions.End: _end,
    actions.Run: _run,
    actions.RunEffect: _run_effect,
    actions.If: _if,
    actions.For: _for,
    actions.Deal: _for,
    actions.EachPiece: _each_piece,
    actions.Repeat: _repeat,
    actions.While: _while,
    actions.Turn: turns.turn,
    actions.Together: turns.together,
    actions.Takes: decisions.takes,
    actions.Ask: decisions.ask,
    actions.Select: selections.select,
}
