"""How large a number the rules can add in one step, however seldom they do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulekit.check import actions
from rulekit.check.actions import Action, actions_in
from rulekit.check.model import Rules
from rulekit.check.terms import Apply, Let, Lookup, Op, Query, Read, Stat, Term, Value, Var
from rulekit.check.types import NUMBER, Constant


def largest_step(rules: Rules, terms: Iterable[Term]) -> float:
    """The most that one statement or one roll may add to any of these, as far as it can be told."""
    sizes = _Sizes(rules)
    return max(1, *map(sizes.of, terms), 1)


def _largest(value: Constant) -> int:
    return abs(value) if isinstance(value, int) else max(map(_largest, value), default=0)


def _flows(action: Action) -> Iterator[tuple[Stat | Term, Term]]:
    """Each stat or name that a statement gives a value, with that value."""
    match action:
        case actions.Change():
            yield action.stat, action.value
        case actions.Bind():
            yield action.var, action.value
        case actions.Make():
            yield from action.stats
        case actions.For() | actions.Ask():
            yield from ((binder.var, binder.source) for binder in action.binders)
        case actions.Run():
            yield from zip(action.routine.parameters, action.args, strict=False)
        case actions.RunEffect():
            for routine in action.routines.values():
                yield from zip(routine.parameters, action.args, strict=False)


class _Sizes:
    def __init__(self, rules: Rules) -> None:
        self._sources: dict[Stat | Term, list[Term]] = defaultdict(list)
        self._known: dict[Stat | Term, int] = {}
        bodies = [one.body for one in rules.routines] + [one.body for one in rules.standings]
        for action in (one for body in bodies for one in actions_in(body)):
            for name, value in _flows(action):
                self._sources[name].append(value)
        for binder in (one for move in rules.moves for one in move.binders):
            self._sources[binder.var].append(binder.source)
        for move in rules.moves:
            for name, binder in zip(move.routine.parameters[1:], move.binders, strict=False):
                self._sources[name].append(binder.source)

    def _named(self, name: Stat | Term) -> int:
        if name not in self._known:
            self._known[name] = 1  # where it depends on itself
            self._known[name] = max(map(self.of, self._sources[name]), default=1)
        return self._known[name]

    def of(self, term: Term) -> int:
        if NUMBER not in (term.type, term.type.item):
            return 1
        match term:
            case Value():
                return _largest(term.value)
            case Lookup():
                return max(map(_largest, term.table.values()), default=0)
            case Var():
                return self._named(term)
            case Read():
                stat, size = term.stat, self._named(term.stat)
                is_bounded = stat.low is not None and stat.high is not None
                return min(size, (stat.high or 0) - (stat.low or 0)) if is_bounded else size
            case Let():
                self._sources[term.var].append(term.value)
                return self.of(term.body)
            case Query():
                for binder in term.binders:
                    self._sources[binder.var].append(binder.source)
                return self.of(term.item)
            case Apply():
                self._known.update(
                    zip(term.formula.parameters, map(self.of, term.args), strict=True)
                )
                return self.of(term.formula.body)
        assert isinstance(term, Op)
        return self._of_operation(term)

    def _of_operation(self, term: Op) -> int:
        sizes = [1] if term.op == "count" else [*map(self.of, term.args)]
        if term.op == "*":
            return sizes[0] * sizes[1]
        if term.op == "/" and isinstance(term.args[1], Value):
            return sizes[0] // max(sizes[1], 1)
        return min(sizes) if term.op in ("min", "%") else max(sizes, default=1)
