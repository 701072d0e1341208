"""Works out how much room a game needs: for pieces, and for rules running inside one another."""

from __future__ import annotations

from contextlib import suppress

from attrs import evolve

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, Routine, actions_in
from rulekit.check.analysis.calls import Calls
from rulekit.check.analysis.constants import Evaluator, Known, NotConstant
from rulekit.check.model import Rules
from rulekit.check.terms import Binder, Query, Term
from rulekit.source import limits

_SPARE_PIECES = 100  # room in zones and stacks for pieces made after setup
_RULES_FOR_EACH = 3  # that a recursion may go through, from one place or piece to the next
_MOST_VISITED = limits.MAX_TRACK_SPACES


def _makes(body: Actions) -> bool:
    return any(isinstance(action, actions.Make) for action in actions_in(body))


class _Counter:
    """Counts the most pieces that statements make. Raises NotConstant if that is not fixed."""

    def __init__(self) -> None:
        self.evaluator = Evaluator()

    def count(self, body: Actions, known: Known) -> int:
        return sum(self.made_by(action, known) for action in body if _makes((action,)))

    def made_by(self, action: Action, known: Known) -> int:
        match action:
            case actions.Make():
                return 1
            case actions.Deal():
                with suppress(NotConstant):
                    return sum(1 for _ in self.evaluator.rows(action.binders, known))
                return action.most
            case actions.For():
                rows = self.evaluator.rows(action.binders, known)
                return sum(self.count(action.body, row) for row in rows)
            case actions.Repeat():
                times = max(self.evaluator.value(action.times, known), 0)
                return times * self.count(action.body, known)
            case actions.If():
                return max(self.count(side, known) for side in (action.then, action.otherwise))
        raise NotConstant


class _Follower(_Counter):
    """Follows names, procedures and effects too, and leaves out what it cannot count."""

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self._calls = Calls(rules)
        self._making = self._calls.leading_to(actions.Make)
        self._running: list[Routine] = []

    def count(self, body: Actions, known: Known) -> int:
        total = 0
        for action in body:
            if isinstance(action, actions.Bind) and not action.var.changes:
                known = self._knowing(known, known, [(action.var, action.value)])
            elif _makes((action,)) or self._sets_off_making(action):
                with suppress(NotConstant):
                    total += self.made_by(action, known)
        return total

    def _sets_off_making(self, action: Action) -> bool:
        return any(
            one in self._making for each in actions_in((action,)) for one in self._calls.by(each)
        )

    def _knowing(self, names: Known, known: Known, pairs: list[tuple[Term, Term]]) -> Known:
        found = dict(names)
        for name, term in pairs:
            with suppress(NotConstant):
                found[name] = self.evaluator.value(term, known)
        return found

    def made_by(self, action: Action, known: Known) -> int:
        match action:
            case actions.Run() | actions.RunEffect():
                return max(self._run(one, action.args, known) for one in self._calls.by(action))
            case actions.For():
                with suppress(NotConstant):
                    return super().made_by(action, known)
                action = evolve(action, binders=tuple(map(_unfiltered, action.binders)))
            case actions.While() | actions.Turn():
                return self.count(action.body, known)
        return super().made_by(action, known)

    def _run(self, routine: Routine, args: tuple[Term, ...], known: Known) -> int:
        if routine in self._running:
            raise NotConstant
        given = self._knowing({}, known, [*zip(routine.parameters, args, strict=True)])
        self._running.append(routine)
        count = self.count(routine.body, given)
        self._running.pop()
        return count


def _unfiltered(binder: Binder) -> Binder:
    """Goes through all that it might, such as the seats that are out among `players`."""
    source = binder.source
    while isinstance(source, Query) and [source.item] == [one.var for one in source.binders]:
        source = source.binders[0].source
    return Binder(binder.var, source)


def pieces_needed(rules: Rules) -> int:
    """Counts the pieces that setup makes, and adds room for more if anything else makes any."""
    setup, flow, *others = rules.routines
    more = any(_makes(routine.body) for routine in (flow, *others))
    try:
        count = _Counter().count(setup.body, {})
    except NotConstant:
        count, more = 0, True
    has_heaps = bool(rules.zones or rules.spaces) or rules.board.has_stacks
    spare = rules.board.size + 1 + _SPARE_PIECES * has_heaps if more else 0
    if more and rules.corrected.names:
        followed = _Follower(rules).count(setup.body, {})
        in_play = Calls(rules).reached(flow.body)
        if followed > count + spare or any(isinstance(one, actions.Make) for one in in_play):
            count = followed
        spare = max(spare, _Follower(rules).count(flow.body, {}))
        spare += rules.board.size * bool(rules.lasting)  # a full board may be made again
    return min(count + spare, max(count, limits.MAX_PIECES))


def depth_needed(rules: Rules) -> int:
    """Enough for a recursion that goes once through every cell, space or piece."""
    most = max(rules.board.size, len(rules.spaces), rules.piece_limit)
    return max(limits.MAX_CALL_DEPTH, _RULES_FOR_EACH * min(most, _MOST_VISITED))
