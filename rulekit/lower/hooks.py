"""Generates the functions that the run-time library and Python call by name."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rulekit.check.terms import Formula
from rulekit.core import nodes as core
from rulekit.core.build import ONE, ZERO, address_of, call, do, expr, load, op, store
from rulekit.core.nodes import Expr
from rulekit.lower.abilities.modified import as_told, is_modified, shown_piece_stats
from rulekit.lower.abilities.sources import sources_of
from rulekit.lower.abilities.standing_effects import read_stat
from rulekit.lower.board_links import sight_rows
from rulekit.lower.choices.late import passes_late_tests
from rulekit.lower.choices.options import list_refusals
from rulekit.lower.choices.strategies import lower_preferences
from rulekit.lower.code import Code, Unit
from rulekit.lower.expressions.values import apply
from rulekit.lower.gauges import gauges
from rulekit.lower.merging import follow_claims, limit_stats
from rulekit.lower.sites import Problem
from rulekit.lower.statements.endings import end_if_due
from rulekit.lower.statements.events import watching
from rulekit.lower.statements.routines import routine_function, run_routine
from rulekit.lower.statements.secrets import everyone, secret_rows, viewer_set
from rulekit.source import limits


def generate_hooks(unit: Unit) -> list[str]:
    """Generates them all, and gives the roots: those that are entered and resumed, not called."""
    rules = unit.rules
    steps = [step for test in rules.tests for step in test.steps]
    givens = [routine_function(unit, step.given) for step in steps if step.given]
    expectations = [formula for step in steps for formula in step.expect]
    standing = [rules.standing] if rules.standing else []
    facts = [fact.test for fact in rules.facts]
    hooks: dict[str, tuple[int, Callable[..., Expr | None]]] = {
        "game": (0, _game),
        "enter_game": (0, lambda code: code.emit(do("enter game"))),
        "enter_given": (1, lambda code, index: _enter_given(code, givens, index)),
        "list_decision": (0, _list_decision),
        "passes_late_tests": (1, passes_late_tests),
        "list_refusals": (1, _list_refusals),
        "ask_selection": (1, _ask_selection),
        "zone_viewers": (1, _zone_viewers),
        "board_viewers": (1, _board_viewers),
        "stat_viewers": (1, _stat_viewers),
        "fact_holds": (3, lambda code, number, *given: _one_of(code, facts, number, *given)),
        "forget_piece": (1, _forget_piece),
        "is_in_a_stat": (1, _is_in_a_stat),
        "check_invariants": (0, _check_invariants),
        "derive_stats": (0, _derive_stats),
        "derive_looks": (2, _derive_looks),
        "follow_claims": (1, follow_claims),
        "limit_stats": (1, limit_stats),
        "rules_standing": (1, lambda code, me: _one_of(code, standing, ZERO, me)),
        "rules_gauge": (2, lambda code, index, me: _one_of(code, gauges(rules), index, me)),
        "rules_preference": (2, lower_preferences),
        "rules_measure": (1, lambda code, index: _one_of(code, rules.measures, index)),
        "rules_expectation": (2, lambda code, index, me: _one_of(code, expectations, index, me)),
    }
    for name, (parameters, build) in hooks.items():
        unit.function(name, rules.name, rules.place, parameters, build)
    return ["game", *givens]


def _game(code: Code) -> None:
    setup, flow = code.rules.routines[:2]
    setting_up = code.unit.register("setting_up")
    code.emit(store(setting_up, 1), run_routine(code, setup, [ZERO]), store(setting_up, 0))
    with watching(code):
        code.emit(do("remember"))
    if code.rules.tests:
        code.emit(core.Pause())
    code.emit(run_routine(code, flow, [ZERO]))
    end_if_due(code)
    code.emit(code.failure(Problem.NO_ENDING, place=flow.place))


def _enter_given(code: Code, givens: Sequence[str], index: Expr) -> None:
    me = code.unit.register("decider")
    code.emit(core.Switch(index, tuple((do(f"enter {given}", me),) for given in givens)))


def _returning(code: Code, index: Expr, values: Sequence[Expr]) -> Expr:
    code.emit(core.Switch(index, tuple((core.Return(value),) for value in values)))
    return ZERO


def _one_of(code: Code, formulas: Sequence[Formula], index: Expr, *arguments: Expr) -> Expr:
    return _returning(code, index, [apply(code, formula, arguments) for formula in formulas])


def _list_decision(code: Code) -> Expr:
    listers = [call(f"options {number + 1}") for number in range(len(code.unit.decisions))]
    if len(listers) == 1:
        return listers[0]
    return _returning(code, code.unit.register("decision"), [ZERO, *listers])


def _ask_selection(code: Code, asked: Expr) -> Expr:
    unit = code.unit
    end = unit.layout.at["OPTIONS"] + limits.MAX_OPTIONS * unit.layout.option_size
    code.emit(do("start_counting"), store(unit.register("options_end"), end))
    for number, decision in enumerate(unit.decisions, 1):
        if decision.picking:
            answer = core.Return(call(f"selection {number}", asked))
            code.branch(op("eq", unit.register("decision"), number), [answer])
    return ZERO


def _list_refusals(code: Code, move: Expr) -> Expr:
    """Writes over the options what the decider may not do with one move, and gives the words."""
    code.emit(do("start_counting"))
    start, decider = code.unit.layout.at["OPTIONS"], code.unit.register("decider")
    ends = [
        list_refusals(code, index, decider, expr(start)) for index in range(len(code.rules.moves))
    ]
    return _returning(code, move, [op("sub", end, start) for end in ends])


def _viewers(code: Code, formula: Formula | None, owner: int) -> Expr:
    def build(seen_by: Formula) -> Expr:
        with code.knowing(seen_by.parameters, [expr(owner)]), code.releasing():
            return code.hold(viewer_set(code, seen_by.body))

    return code.expression(lambda: build(formula)) if formula else expr(everyone(code))


def _zone_viewers(code: Code, place: Expr) -> Expr:
    cases = [
        _viewers(code, zone.seen_by, owner)
        for zone in code.rules.zones.values()
        for owner in range(1, len(zone.places) + 1)
    ]
    return _returning(code, op("sub", place, code.rules.board.size + 1), cases)


def _board_viewers(code: Code, index: Expr) -> Expr:
    return _returning(code, index, [_viewers(code, *row) for row in sight_rows(code.rules)])


def _stat_viewers(code: Code, row: Expr) -> Expr:
    rules = code.rules
    cases = [_viewers(code, rules.secret_stats[stat], owner) for stat, owner in secret_rows(rules)]
    return _returning(code, row, cases)


def _forget_piece(code: Code, piece: Expr) -> None:
    layout = code.unit.layout
    for stat in layout.stats:
        if stat.type.has_pieces:
            with code.each_holder(stat.holder) as holder:
                word = code.stored(stat, holder)
                if stat.type.item is None:
                    code.branch(op("eq", word, piece), [store(word, 0)])
                else:
                    code.emit(do("strike_out", address_of(word), piece))


def _is_in_a_stat(code: Code, piece: Expr) -> Expr:
    for stat in code.unit.layout.stats:
        if stat.type.has_pieces:
            with code.each_holder(stat.holder) as holder:
                word = code.stored(stat, holder)
                items = op("add", address_of(word), 1) if stat.type.item else address_of(word)
                is_here = call("holds_word", items, word if stat.type.item else 1, piece)
                code.branch(is_here, [core.Return(ONE)])
    return ZERO


def _check_invariants(code: Code) -> None:
    for formula in code.rules.invariants:
        code.title = formula.title
        broken = code.failure(Problem.BROKEN_INVARIANT, place=formula.place)
        code.branch(apply(code, formula, []), [], [broken])


def _derive_stats(code: Code) -> None:
    layout = code.unit.layout
    shift = layout.at["SURVEY"] - layout.at["WORLD"]
    for stat in (*layout.stats, *code.rules.prohibitions.values()):
        if sources_of(code.unit, stat):
            with code.each_holder(stat.holder) as holder:
                value = read_stat(code, stat, holder)  # also finds any circular read
                if stat.stored:
                    word = code.stored(stat, holder)
                    code.emit(store(load(word.offset + shift, word.address), value))


def _derive_looks(code: Code, piece: Expr, copy: Expr) -> None:
    for stat in shown_piece_stats(code.rules):
        if is_modified(code.unit, stat):
            code.unit.features.add("HAS_MODIFIED_LOOKS")
            code.emit(store(load(copy, code.unit.layout.stats[stat]), as_told(code, stat, piece)))
