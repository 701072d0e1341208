"""Finds the standing effects that bear on a stat, and untangles those that also read it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from attrs import evolve, frozen

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, actions_in
from rulekit.check.analysis.constants import Evaluator
from rulekit.check.model import StandingEffect
from rulekit.check.scope import negate, report_circle
from rulekit.check.terms import (
    Binder,
    Op,
    Read,
    Stat,
    Term,
    Var,
    conjuncts,
    is_safe,
    operands,
    reads_own,
    substitute,
    walk,
)
from rulekit.check.types import FLAG, NUMBER
from rulekit.check.uses import terms_of
from rulekit.lower.code import Unit

TARGET = Var(NUMBER, "target")  # the holder whose stat is being read


def sources_of(unit: Unit, stat: Stat) -> list[StandingEffect]:
    """Each with only the statements that bear on this stat."""

    def find() -> list[StandingEffect]:
        written = _written(unit, stat)
        if not is_circular(unit, stat):
            return written
        return [evolve(one, body=_Untangler(unit, stat).block(one.body, (), {})) for one in written]

    return unit.once(("sources", stat), find)


def changes_in(source: StandingEffect) -> Iterator[actions.Change]:
    return (one for one in actions_in(source.body) if isinstance(one, actions.Change))


def is_circular(unit: Unit, stat: Stat) -> bool:
    """Whether working out one holder's stat may mean reading another's."""
    return stat in _needed_for(unit, stat)


def circular_source(unit: Unit, stat: Stat) -> StandingEffect:
    """The first of those that make a stat circular."""
    sources = _written(unit, stat)
    return next(one for one in sources if _leads_to(unit, stat, _read_by(unit, one)))


def _written(unit: Unit, stat: Stat) -> list[StandingEffect]:
    def find() -> Iterator[StandingEffect]:
        for source in unit.rules.standings:
            if body := _about(stat, source.body):
                if source.status:
                    is_on = Read(FLAG, source.status.on, source.parameters[0])
                    body = (actions.If(source.place, is_on, body),)
                yield evolve(source, body=body)

    return unit.once(("written sources", stat), lambda: list(find()))


def _about(stat: Stat, body: Actions) -> Actions:
    """The part of a standing effect that bears on one stat."""
    kept: list[Action] = []
    for action in reversed(body):
        match action:
            case actions.Change() if action.stat is stat:
                kept.append(action)
            case actions.Bind() if kept:
                kept.append(action)
            case actions.If():
                then, otherwise = _about(stat, action.then), _about(stat, action.otherwise)
                kept += (
                    [evolve(action, then=then, otherwise=otherwise)] if then or otherwise else []
                )
            case actions.For() if inner := _about(stat, action.body):
                kept.append(evolve(action, body=inner))
    return tuple(reversed(kept))


def _stats_in(unit: Unit, *terms: Term) -> set[Stat]:
    """Those that the terms read, also by asking whether a player has a move."""
    waiting, asked, found = list(terms), set[int](), set[Stat]()
    while waiting:
        for part in walk(waiting.pop(), into_formulas=True):
            if isinstance(part, Read):
                found.add(part.stat)
            for moves in operands(part, "has move")[1:]:
                for index in set(Evaluator().value(moves, {})) - asked:
                    asked.add(index)
                    waiting += terms_of(unit.rules.moves[index])
    return found


def _read_by(unit: Unit, source: StandingEffect) -> set[Stat]:
    terms = [term for action in actions_in(source.body) for term in terms_of(action)]
    if source.ability.copiers and unit.rules.acts_as:
        terms.append(unit.rules.acts_as.body)
    return _stats_in(unit, *terms)


def _needed_for(unit: Unit, stat: Stat) -> set[Stat]:
    def find() -> set[Stat]:
        waiting, found = [stat], set[Stat]()
        while waiting:
            for source in _written(unit, waiting.pop()):
                waiting += (new := _read_by(unit, source) - found)
                found |= new
        return found

    return unit.once(("needed for", stat), find)


def _leads_to(unit: Unit, stat: Stat, stats: set[Stat]) -> bool:
    return any(one is stat or stat in _needed_for(unit, one) for one in stats)


@frozen
class _Untangler:
    """Puts off whatever leads back to the stat until a change is known to be for the TARGET.

    Then a piece's stat is read only if it matters, and only a real circle comes round.
    """

    unit: Unit
    stat: Stat

    def _comes_back(self, term: Term) -> bool:
        return _leads_to(self.unit, self.stat, _stats_in(self.unit, term))

    def _must_wait(self, test: Term) -> bool:
        return self._comes_back(test) or not is_safe(test)

    def block(self, body: Actions, tests: tuple[Term, ...], known: Mapping[Term, Term]) -> Actions:
        """`tests` have been put off, and so have the names that are `known` by their terms."""
        done: list[Action] = []
        for action in body:
            if not isinstance(action, actions.Bind):
                done += self._statement(action, tests, known)
            elif self._must_wait(value := substitute(action.value, known)):
                known = {**known, action.var: value}
            else:
                done.append(evolve(action, value=value))
        return tuple(done)

    def _statement(
        self, action: Action, tests: tuple[Term, ...], known: Mapping[Term, Term]
    ) -> Actions:
        if isinstance(action, actions.If):
            test = substitute(action.test, known)
            if not self._must_wait(test):
                then, otherwise = (
                    self.block(one, tests, known) for one in (action.then, action.otherwise)
                )
                return (actions.If(action.place, test, then, otherwise),)
            failing = (*tests, *conjuncts(negate(test, action.place)))
            then = self.block(action.then, (*tests, *conjuncts(test)), known)
            return then + self.block(action.otherwise, failing, known)
        if isinstance(action, actions.For):
            binders = []
            for one in action.binders:
                where = [substitute(test, known) for test in one.where]
                tests += tuple(filter(self._must_wait, where))
                now = tuple(test for test in where if not self._must_wait(test))
                as_long_as = one.as_long_as and substitute(one.as_long_as, known)
                binders.append(Binder(one.var, substitute(one.source, known), now, as_long_as))
            return (
                actions.For(action.place, tuple(binders), self.block(action.body, tests, known)),
            )
        assert isinstance(action, actions.Change)
        return self._change(action, tests, known)

    def _change(
        self, change: actions.Change, tests: tuple[Term, ...], known: Mapping[Term, Term]
    ) -> Actions:
        holder, value = substitute(change.holder, known), substitute(change.value, known)
        stat, at = self.stat, change.place
        if stat.holder != "game" and any(reads_own(one, stat, holder) for one in (*tests, value)):
            report_circle(self.unit.report, [stat.name], at)
        body: Actions = (evolve(change, holder=holder, value=value),)
        for test in reversed(
            [Op(FLAG, "==", (holder, TARGET), at), *sorted(tests, key=self._must_wait)]
        ):
            body = (actions.If(at, test, body),)
        return body
