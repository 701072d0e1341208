"""Raises an event: settles who listens, then runs them before and after it happens."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from rulekit.check.analysis.calls import PUT_EVENTS, REMOVE_EVENTS
from rulekit.check.model import Trigger
from rulekit.check.types import PIECE, TARGET
from rulekit.core import nodes as core
from rulekit.core.build import (
    ONE,
    ZERO,
    between,
    both,
    call,
    cond,
    do,
    expr,
    load,
    negate,
    op,
    store,
)
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.standing_effects import is_in, with_ability
from rulekit.lower.code import Code
from rulekit.lower.expressions.lists import Visit, collect, each_piece_in
from rulekit.lower.statements.names import keep_pieces
from rulekit.lower.statements.routines import arity, run_routine

_ROW = 4  # a listening piece: which trigger, the piece, and the entry and level that it acts with
_WRITTEN_OUT = 16  # triggers; an event with more is not written out at each place that raises it


def listeners(code: Code, *events: str) -> list[Trigger]:
    triggers = () if code.unit.is_previewing else code.rules.triggers
    return [trigger for trigger in triggers if trigger.event in events]


def _applies(code: Code, trigger: Trigger, values: Sequence[Expr]) -> Expr:
    """With no `values`, whether it might apply to an event that is yet to come."""
    test: Expr = ONE
    if trigger.crossing is not None and values:
        origin, goal = values[1:]
        inside, outside = (goal, origin) if trigger.event == "entering" else (origin, goal)
        # Each player's zone is a place of its own, but the board or the track is one whole.
        is_zone = code.rules.zone_at(trigger.crossing.start) is not None
        stays = op("eq", origin, goal) if is_zone else between(outside, trigger.crossing)
        test = both(between(inside, trigger.crossing), negate(stays))
    return both(test, negate(code.unit.register("arranging"))) if code.rules.tests else test


def raise_event(
    code: Code,
    triggers: Sequence[Trigger],
    values: Sequence[Expr],
    happen: Callable[[], None],
    still_due: Expr = ONE,
    present: Expr | None = None,
) -> None:
    """Runs `before` triggers, `happen` if `still_due`, then the rest. `values` are read again.

    If `present` is given, from `onlookers`, no other pieces look on.
    """
    raise_events(code, triggers, [values], happen, still_due, present)


def raise_events(
    code: Code,
    triggers: Sequence[Trigger],
    events: Sequence[Sequence[Expr]],
    happen: Callable[[], None],
    still_due: Expr,
    present: Expr | None = None,
) -> None:
    """As `raise_event`, for events that all happen at once, or not at all."""
    if not triggers:
        happen()
        return
    cancelled = code.unit.register("cancelled")
    with code.releasing(), code.block() as cancel:
        on_cancel = core.If(cancelled, (store(cancelled, 0), cancel))
        settle = _settle_shared if len(triggers) > _WRITTEN_OUT else _settle
        runs = [settle(code, tuple(triggers), values, present, on_cancel) for values in events]
        for run in runs:
            run(True)
        if any(trigger.before for trigger in triggers):
            code.branch(still_due, [], [cancel])
        happen()
        for run in runs:
            run(False)


def _settle(
    code: Code,
    triggers: tuple[Trigger, ...],
    values: Sequence[Expr],
    present: Expr | None,
    on_cancel: core.Stmt,
) -> Callable[[bool], None]:
    """Finds who listens. Gives what runs the `before` triggers, or the others."""
    event = _Event(code, triggers, values)
    rows = event.listening(present)
    _keep_named(code, triggers, values, rows)
    return lambda before: event.run(rows, on_cancel, before=before)


def onlookers(code: Code, triggers: Sequence[Trigger]) -> Expr:
    """The rows of all the pieces that look on now, whether or not their triggers will apply."""
    if not any(trigger.ability.places for trigger in triggers):
        return ZERO

    def find(inner: Code) -> Expr:
        event = _Event(inner, triggers, ())
        return collect(inner, event.find_others)

    first = triggers[0].routine
    code.allocations += 1
    code.effort += 1
    rows = code.hold(call(code.unit.function(tuple(triggers), first.title, first.place, 0, find)))
    _keep_named(code, triggers, (), rows)
    return rows


def _keep_named(
    code: Code, triggers: Sequence[Trigger], values: Sequence[Expr], rows: Expr
) -> None:
    """The event's pieces must outlast what its triggers make, or the block of its `announce`."""
    lasting, is_own = code.rules.lasting, triggers[0].event not in (*PUT_EVENTS, *REMOVE_EVENTS)
    if lasting and (is_own or any(one.routine in lasting.making for one in triggers)):
        for name, value in zip(triggers[0].routine.parameters[4:], values, strict=False):
            keep_pieces(code, name.type, value)
        with code.counting(1, load(rows), _ROW) as index:
            keep_pieces(code, PIECE, load(op("add", rows, index), 1))


def _settle_shared(
    code: Code,
    triggers: tuple[Trigger, ...],
    values: Sequence[Expr],
    present: Expr | None,
    on_cancel: core.Stmt,
) -> Callable[[bool], None]:
    """As `_settle`, but through functions, so that each trigger's code is written only once."""
    unit, first, count = code.unit, triggers[0].routine, len(values)

    def find(inner: Code, *given: Expr) -> Expr:
        return _Event(inner, triggers, given[:count]).listening(*given[count:])

    def run(before: bool) -> None:
        def build(inner: Code, me: Expr, found: Expr, *given: Expr) -> None:
            inner.me = me
            leave = core.If(unit.register("cancelled"), (core.Return(),))
            _Event(inner, triggers, given).run(found, leave, before=before)

        if any(trigger.before == before for trigger in triggers):
            name = unit.function(
                (triggers, count, before), first.title, first.place, 2 + count, build
            )
            code.emit(do(name, code.me, rows, *values), *[on_cancel] * before)

    code.allocations += 1
    code.effort += 1
    given = [*values, *([] if present is None else [present])]
    key = (triggers, count, "find", len(given))
    rows = code.hold(call(unit.function(key, first.title, first.place, len(given), find), *given))
    _keep_named(code, triggers, values, rows)
    return run


class _Event:
    """One event as it is raised: which triggers apply, and in what order they run."""

    def __init__(self, code: Code, triggers: Sequence[Trigger], values: Sequence[Expr]) -> None:
        self.code, self.values = code, values
        self.tests = {trigger: code.hold(_applies(code, trigger, values)) for trigger in triggers}
        self.others = [one for one in triggers if one.ability.places]
        self.own = [one for one in triggers if one.ability.entries and not one.ability.places]
        self.rules = [one for one in triggers if not one.ability.entries]
        self.by_piece = {one: index for index, one in enumerate([*self.own, *self.others])}

    def listening(self, present: Expr | None = None) -> Expr:
        """A list with a row for each trigger of a piece that is to run."""
        code, tests = self.code, (self.tests[trigger] for trigger in self.by_piece)
        if not self.by_piece:
            return ZERO

        def find(add: Visit) -> None:
            for trigger in self.own:
                is_mixed = trigger.routine.parameters[4].type == TARGET
                piece = op("max", self.values[0], 0) if is_mixed else self.values[0]
                self._listen(trigger, piece, self.tests[trigger], add)
            if present is None:
                self.find_others(add)
            else:
                self._find_among(present, add)

        applies = reduce(lambda one, other: op("or", one, other), dict.fromkeys(tests))
        return code.hold(cond(applies, code.expression(lambda: collect(code, find)), 0))

    def _listen(self, trigger: Trigger, piece: Expr, test: Expr, add: Visit) -> None:
        with self.code.when(test), with_ability(self.code, trigger.ability, piece) as face:
            for word in (expr(self.by_piece[trigger]), piece, *face):
                add(word)

    def _find_among(self, rows: Expr, add: Visit) -> None:
        code = self.code
        with code.counting(1, load(rows), _ROW) as index:
            row, applies = code.hold(op("add", rows, index)), code.variable(0, "applies")
            cases = tuple((core.Set(applies.name, self.tests[one]),) for one in self.by_piece)
            code.emit(core.Switch(load(row), cases))
            with code.when(applies):
                for word in range(_ROW):
                    add(load(row, word))

    def find_others(self, add: Visit) -> None:
        code, others = self.code, self.others

        def visit(piece: Expr) -> None:
            place = code.hold(code.piece(piece, "place"))
            for trigger in others:
                test = both(self.tests[trigger], is_in(place, trigger.ability.places))
                self._listen(trigger, piece, test, add)

        places = sorted(
            {span for one in others for span in one.ability.places}, key=lambda span: span.start
        )
        kinds = sorted({kind for one in others for kind in one.ability.kinds})
        each_piece_in(code, places, visit, kinds)

    def run(self, rows: Expr, on_cancel: core.Stmt, *, before: bool) -> None:
        code = self.code

        def steps(trigger: Trigger, subject: Sequence[Expr]) -> tuple[core.Stmt, ...]:
            if trigger.before != before:
                return ()
            # `removed` shares its values with `leaving`, but does not take the last.
            values = [code.me, *subject, *self.values][: arity(trigger.routine)]
            step = run_routine(code, trigger.routine, values)
            return (step, on_cancel) if before else (step,)

        for trigger in self.rules:
            if trigger.before == before:
                code.branch(self.tests[trigger], steps(trigger, [ZERO] * 3))
        if any(trigger.before == before for trigger in self.by_piece):
            with code.when(rows), code.counting(1, load(rows), _ROW) as index:
                row = code.hold(op("add", rows, index))
                subject = [load(row, word) for word in range(1, _ROW)]
                cases = tuple(steps(trigger, subject) for trigger in self.by_piece)
                code.emit(core.Switch(load(row), cases))
