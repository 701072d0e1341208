"""Warns of branches that can never run, whatever the parameters and the number of seats."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping
from typing import TypeAlias

from attrs import evolve

from rulekit.check import actions, check_rules
from rulekit.check.actions import blocks_of
from rulekit.check.model import Rules
from rulekit.check.terms import Op, Read, Term, Value, Var, likeness
from rulekit.check.types import FLAG, NUMBER
from rulekit.source import Place, Report
from rulekit.syntax import RuleFile
from rulekit.syntax.declarations import Holds

_Span: TypeAlias = tuple[float, float]
_Facts: TypeAlias = Mapping[Hashable, _Span]
_Verdict: TypeAlias = tuple[Place, str]  # with no words for a place that can run

_NEVER = "This condition can never hold, so {}."


def warn_of_dead_branches(file: RuleFile, rules: Rules, report: Report) -> None:
    verdicts: dict[Place, set[str]] = {}
    vague = _without_parameters(file, rules)
    for seats in rules.seat_counts:
        for place, words in _verdicts(check_rules(vague, Report(), seats)):
            verdicts.setdefault(place, set()).add(words)
    for place, found in verdicts.items():
        if len(found) == 1 and (message := found.pop()):
            report.warning(place, "never-runs", message, "Correct it, or delete what never runs.")


def _without_parameters(file: RuleFile, rules: Rules) -> RuleFile:
    """The checker passes over all that follows from a broken name, so what it still works out
    holds for every value of the parameters."""
    numbers = {stat.place for stat in rules.stats if stat.type == NUMBER}
    regions = [region for board in file.all_boards for region in board.regions]
    names = [one.name.name for one in file.parameters] + [one.name.name for one in regions]
    return evolve(
        file,
        parameters=(),
        board=file.board and evolve(file.board, regions=()),
        boards=tuple(evolve(board, regions=()) for board in file.boards),
        stats=tuple(
            evolve(stat, start=None, seats=(), holds=Holds("number", False, stat.name.place))
            if stat.name.place in numbers
            else stat
            for stat in file.stats
        ),
        tests=(),
        broken_names=frozenset(names),
    )


def _verdicts(rules: Rules) -> Iterator[_Verdict]:
    for body in [one.body for one in rules.routines] + [one.body for one in rules.standings]:
        yield from _in_block(body, {})
    for ending in rules.endings:
        if ending.when:
            is_dead = _assume(ending.when.body, True, {}) is None
            yield ending.when.place, _NEVER.format("it never ends the game") * is_dead
    for move in rules.moves:
        is_dead = any(_assume(guard.test, True, {}) is None for guard in move.guards)
        yield move.routine.place, "This move's `only if` can never hold." * is_dead


def _in_block(body: actions.Actions, facts: _Facts) -> Iterator[_Verdict]:
    """The facts hold as the block begins, and any statement may end them."""
    for index, action in enumerate(body):
        if isinstance(action, actions.If):
            then, otherwise = (_assume(action.test, holds, facts) for holds in (True, False))
            if then is None:
                yield action.place, _NEVER.format("what is under it never runs")
            elif otherwise is None and action.otherwise:
                yield action.place, "This condition always holds, so its `else` never runs."
            else:
                yield action.place, ""
            for side, known in ((action.then, then), (action.otherwise, otherwise)):
                yield from () if known is None else _in_block(side, known)
        else:
            if isinstance(action, actions.While):
                is_dead = _assume(action.test, True, facts) is None
                yield action.place, "This loop is over before it begins." * is_dead
            elif isinstance(action, actions.Repeat):
                is_dead = _span(action.times, facts)[1] < 1
                yield action.place, "This is repeated no times at all." * is_dead
            for block in blocks_of(action):
                yield from _in_block(block, {})
        if isinstance(action, actions.Jump | actions.End) and index + 1 < len(body):
            word = action.word if isinstance(action, actions.Jump) else "end"
            yield body[index + 1].place, f"This comes after `{word}`, so it never runs."
            return
        facts = {}


def _span(term: Term, facts: _Facts) -> _Span:
    if known := facts.get(likeness(term)):
        return known
    match term:
        case Value(value=int(value)) if not term.type.is_unknown:
            return value, value
        case Read(stat=stat, holder=holder) if term.type == NUMBER:
            low = -math.inf if stat.low is None else stat.low
            high = math.inf if stat.high is None else stat.high
            is_there = stat.holder == "game" or (isinstance(holder, Var) and holder.name == "me")
            return (low, high) if is_there else (min(low, 0), max(high, 0))  # nothing's is 0
        case Op(op="count" | "abs"):
            return 0, math.inf
        case Op(op="roll"):
            return 1, _span(term.args[0], facts)[1]
    return (0, 1) if term.type == FLAG else (-math.inf, math.inf)


def _narrowed(facts: _Facts | None, term: Term, low: float, high: float) -> _Facts | None:
    if facts is None:
        return None
    now = _span(term, facts)
    low, high = max(low, now[0]), min(high, now[1])
    return {**facts, likeness(term): (low, high)} if low <= high else None


def _assume(test: Term, holds: bool, facts: _Facts | None) -> _Facts | None:
    """What is known if the test comes out so, or None if it cannot."""
    facts = _narrowed(facts, test, holds, holds)
    if facts is None or not isinstance(test, Op):
        return facts
    if test.op == "not":
        return _assume(test.args[0], not holds, facts)
    if test.op not in ("and", "or", "==", "<", "<="):
        return facts
    left, right = test.args
    if test.op in ("and", "or"):
        if holds == (test.op == "and"):
            return _assume(right, holds, _assume(left, holds, facts))
        return None if all(_assume(side, holds, facts) is None for side in test.args) else facts
    if test.op == "==":
        one, other = _span(left, facts), _span(right, facts)
        if holds:
            return _narrowed(_narrowed(facts, left, *other), right, *one)
        return None if one == other and one[0] == one[1] else facts
    gap = (test.op == "<") == holds
    small, large = (left, right) if holds else (right, left)
    low, high = _span(small, facts)[0], _span(large, facts)[1]
    return _narrowed(_narrowed(facts, small, -math.inf, high - gap), large, low + gap, math.inf)
