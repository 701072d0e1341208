"""When a game ends, and who wins it."""

from __future__ import annotations

from rulekit.check.model import Ending
from rulekit.check.terms import Formula, Read, Stat, mentions, row_of, walk
from rulekit.check.types import NUMBER
from rulekit.core import nodes as core
from rulekit.core.build import ZERO, both, cond, do, expr, has_bit, load, negate, op, store
from rulekit.core.nodes import Expr, Stmt
from rulekit.lower.abilities.sources import sources_of
from rulekit.lower.code import Code, Unit
from rulekit.lower.expressions.lists import each
from rulekit.lower.expressions.values import apply
from rulekit.lower.sites import Note, Outcome
from rulekit.lower.statements.events import highlight, tell
from rulekit.source import limits

PIECES, SEATS = "pieces", "seats"  # what may change other than a stat, as a row `reads` it


def finish(code: Code, index: int) -> Stmt:
    ending = code.rules.endings[index]

    def build(inner: Code, me: Expr) -> None:
        unit, seats = inner.unit, len(inner.rules.players)
        if ending.show:
            with inner.knowing(ending.show.parameters, [me]):
                highlight(inner, ending.show.body)
        winners = _winners(inner, ending, me)
        with inner.counting(1, seats) as seat:
            usual = cond(has_bit(winners, seat), 1, cond(winners, -1, 0))
            stakes = apply(inner, ending.stakes, [seat]) if ending.stakes else usual
            inner.emit(store(load(unit.layout.at["RETURNS"], seat), stakes))
        results = {
            "outcome": expr(int(Outcome.ENDED)),
            "ending": expr(index),
            "winners": winners,
            "decision": expr(0),
        }
        inner.emit(*(store(unit.register(name), value) for name, value in results.items()))
        tell(inner, Note("end", (NUMBER,)), [expr(index)])
        inner.emit(core.Halt())

    return do(code.unit.function(ending, ending.title, ending.place, 1, build), code.me)


def _winners(code: Code, ending: Ending, me: Expr) -> Expr:
    winners, seats = code.variable(0, "winners"), code.rules.seats
    if ending.winners:
        with code.knowing(ending.winners.parameters, [me]):
            each(
                code,
                ending.winners.body,
                lambda seat: code.set(winners, op("or", winners, op("shl", 1, seat))),
            )
        code.set(winners, op("and", winners, ~1))
    for formula in ending.highest:
        best, leaders = code.variable(limits.MIN_NUMBER), code.variable(0, "leaders")
        with code.counting(1, len(seats)) as seat, code.when(has_bit(winners, seat)):
            value = code.hold(apply(code, formula, [seat]))
            with code.when(op("ge", value, best)):
                code.set(
                    leaders, op("or", cond(op("gt", value, best), 0, leaders), op("shl", 1, seat))
                )
                code.set(best, value)
        code.set(winners, leaders)
    if ending.highest and len(seats) > 1:
        code.set(winners, cond(op("eq", winners, sum(1 << seat for seat in seats)), 0, winners))
    return winners


def _reads(unit: Unit, formula: Formula, changed: Stat | str) -> bool:
    for term in walk(formula.body, into_formulas=True):
        if row_of(term).reads in ("anything", changed):
            return True
        if isinstance(term, Read) and (term.stat is changed or sources_of(unit, term.stat)):
            return True
        if changed == PIECES and isinstance(term, Read) and term.type.has_pieces:
            return True  # a stat forgets a piece that is removed
    return False


def end_if_due(code: Code, changed: Stat | str | None = None, *, has_me: bool = False) -> None:
    """Ends the game if an ending holds. After a change, tries only `at once` ones that read it.

    `has_me` says that somebody is sure to be acting.
    """
    unit = code.unit
    due = tuple(
        (index, ending.when)
        for index, ending in enumerate(code.rules.endings)
        if ending.when
        and (changed is None or (ending.at_once and _reads(unit, ending.when, changed)))
    )

    def build(inner: Code, me: Expr) -> None:
        calm = [
            "setting_up",
            *["phase"] * inner.rules.has_phases,
            *["arranging"] * bool(inner.rules.tests),
        ]
        for name in calm:
            inner.branch(unit.register(name), [core.Return()])
        for index, when in due:
            # With nobody acting, an ending that speaks of `me` is tried for each seat still in.
            anyone = negate(me) if not has_me and mentions(when.body, *when.parameters) else ZERO
            seats = cond(anyone, 1, me), cond(anyone, len(inner.rules.players), me)
            with inner.counting(*seats) as inner.me:
                is_out = both(anyone, has_bit(inner.world("OUT"), inner.me))
                holds = both(negate(is_out), apply(inner, when, [inner.me]))
                inner.branch(holds, [finish(inner, index)])

    if due and not unit.is_previewing:
        code.emit(
            do(
                unit.function(("endings", due, has_me), "endings", code.rules.place, 1, build),
                code.me,
            )
        )
