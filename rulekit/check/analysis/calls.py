"""Works out which rules a statement may set off."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from rulekit.check import actions
from rulekit.check.actions import Action, Actions, Routine, actions_in
from rulekit.check.model import Rules

PUT_EVENTS, REMOVE_EVENTS = ("moved", "entering", "leaving"), ("removed", "leaving")


class Calls:
    def __init__(self, rules: Rules) -> None:
        self._routines = rules.routines
        self._triggers, self._moves = defaultdict(list), defaultdict(list)
        for trigger in rules.triggers:
            self._triggers[trigger.event].append(trigger.routine)
        for move in rules.moves:
            self._moves[move.verb].append(move.routine)

    def by(self, action: Action) -> list[Routine]:
        """The rules that a statement runs itself, and not from its blocks."""
        events: Iterable[str] = ()
        match action:
            case actions.Run():
                return [action.routine]
            case actions.RunEffect():
                return list(action.routines.values())
            case actions.Takes():
                return [move for verb in action.verbs for move in self._moves[verb]]
            case actions.Put() | actions.Make():
                events = PUT_EVENTS
            case actions.Remove():
                events = REMOVE_EVENTS
            case actions.Announce():
                events = [action.event]
            case actions.Turn():
                events = ["turn_starts", "turn_ends"]
        return [trigger for event in events for trigger in self._triggers[event]]

    def reached(self, body: Actions, outside: type[Action] | None = None) -> Iterator[Action]:
        """Every statement that running these may lead to, but for those inside an `outside`."""
        waiting, entered = list(body), set[Routine]()
        while waiting:
            yield (action := waiting.pop())
            if outside is None or not isinstance(action, outside):
                called = [one for one in self.by(action) if one not in entered]
                entered.update(called)
                for block in (*actions.blocks_of(action), *(one.body for one in called)):
                    waiting += block

    def leading_to(self, kind: type[Action]) -> frozenset[Routine]:
        """The rules that may lead to a statement of this kind."""
        callers: dict[Routine, set[Routine]] = defaultdict(set)
        waiting, found = [], set[Routine]()
        for routine in self._routines:
            for action in actions_in(routine.body):
                waiting += [routine] * isinstance(action, kind)
                for called in self.by(action):
                    callers[called].add(routine)
        while waiting:
            if (routine := waiting.pop()) not in found:
                found.add(routine)
                waiting += callers[routine]
        return frozenset(found)
