"""Raises an event: settles who listens, then runs them before and after it happens."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulekit.check.model import Trigger
from rulekit.core import nodes as core
from rulekit.core.build import ONE, ZERO, between, both, expr, load, negate, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.code import Code
from rulekit.lower.lists import Visit, collect, each_piece_in
from rulekit.lower.routines import run_routine
from rulekit.lower.standing import bearing, is_in

_ROW = 4  # a listening piece: which trigger, the piece, and the entry and level that it acts with


def listeners(code: Code, *events: str) -> list[Trigger]:
    return [trigger for trigger in code.rules.triggers if trigger.event in events]


def _applies(code: Code, trigger: Trigger, values: Sequence[Expr]) -> Expr:
    test: Expr = ONE
    if trigger.crossing is not None:
        origin, goal = values[1:]
        inside, outside = (goal, origin) if trigger.event == "entering" else (origin, goal)
        # Each player's zone is a place of its own, but the board or the track is one whole.
        is_zone = code.rules.zone_at(trigger.crossing.start) is not None
        stays = op("eq", origin, goal) if is_zone else between(outside, trigger.crossing)
        test = both(between(inside, trigger.crossing), negate(stays))
    return both(test, negate(code.unit.register("arranging"))) if code.rules.tests else test


def raise_event(
    code: Code, triggers: Sequence[Trigger], values: Sequence[Expr], happen: Callable[[], None]
) -> None:
    """`values` are cheap to read again."""
    if not triggers:
        happen()
        return
    tests = {trigger: code.hold(_applies(code, trigger, values)) for trigger in triggers}
    others = [trigger for trigger in triggers if trigger.ability.places]
    own = [trigger for trigger in triggers if trigger.ability.entries and trigger not in others]
    rules = [trigger for trigger in triggers if not trigger.ability.entries]
    by_piece = [*own, *others]

    def listen(trigger: Trigger, piece: Expr, test: Expr, add: Visit) -> None:
        with code.when(test), bearing(code, trigger.ability, piece) as face:
            for word in (expr(by_piece.index(trigger)), piece, *face):
                add(word)

    def find(add: Visit) -> None:
        for trigger in own:
            listen(trigger, values[0], tests[trigger], add)

        def visit(piece: Expr) -> None:
            place = code.hold(code.piece(piece, "place"))
            for trigger in others:
                listen(
                    trigger, piece, both(tests[trigger], is_in(place, trigger.ability.places)), add
                )

        places = sorted(
            {span for one in others for span in one.ability.places}, key=lambda span: span.start
        )
        kinds = sorted(
            {kind for one in others for kind in one.ability.entries | one.ability.copiers}
        )
        each_piece_in(code, places, visit, kinds)

    def run(trigger: Trigger, subject: Sequence[Expr]) -> list[core.Stmt]:
        given = len(trigger.routine.parameters) - _ROW
        steps = [run_routine(code, trigger.routine, [code.me, *subject, *values[:given]])]
        cancelled = code.unit.register("cancelled")
        return (
            [*steps, core.If(cancelled, (store(cancelled, 0), cancel))] if trigger.before else steps
        )

    def run_all(*, before: bool) -> None:
        for trigger in rules:
            if trigger.before == before:
                code.branch(tests[trigger], run(trigger, [ZERO] * 3))
        if any(trigger.before == before for trigger in by_piece):
            with code.counting(1, load(rows), _ROW) as index:
                row = code.hold(op("add", rows, index))
                subject = [load(row, word) for word in range(1, _ROW)]
                cases = (run(one, subject) if one.before == before else [] for one in by_piece)
                code.emit(core.Switch(load(row), tuple(map(tuple, cases))))

    with code.releasing(), code.block() as cancel:
        rows = collect(code, find) if by_piece else ZERO
        run_all(before=True)
        happen()
        run_all(before=False)
