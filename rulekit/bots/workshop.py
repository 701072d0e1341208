"""Compiles the bots together with a game, and lends out machines that run them."""

from __future__ import annotations

import threading
import time
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from rulekit.bots.memory import RUNTIME, Memory, plan_memory
from rulekit.engines import Machine, start
from rulekit.game import Game

_SEARCH_EXPORTS = (
    "play_games",
    "begin_search",
    "search_on",
    "candidate_option",
    "candidate_visits",
    "candidate_score",
)
_CALL_SECONDS = 0.05
_FIRST_EFFORT = {"native": 5_000_000, "interpreter": 10_000}


class Cancelled(Exception):
    """The work was called off before it was done."""


class Workshop:
    """One compiled module, and the machines for it that are not in use."""

    def __init__(self, game: Game, searches: bool) -> None:
        self.memory: Memory = plan_memory(game.compiled)
        self._tallying = game.compiled.layout.register("tallying")
        self._first_effort = _FIRST_EFFORT[game.engine]
        links = {**self.memory.links, "HAS_TALLIES": searches, "HAS_VIEWS": searches}
        program = game.compiled.program(sorted(RUNTIME.glob("[a-z]*.py")), links)
        exports = _SEARCH_EXPORTS if searches else ("play_randomly",)
        self._first = start(program, exports, engine=game.engine, watched=False)
        self._idle = [self._first]

    @contextmanager
    def machine(self, size: int) -> Iterator[Machine]:
        """A machine that no other thread has, with its counts at zero."""
        try:
            machine = self._idle.pop()
        except IndexError:
            machine = self._first.fork()
        try:
            machine.reserve(size)
            machine.write(self.memory.fresh.start, array("q", [0]) * len(self.memory.fresh))
            machine.write(self._tallying, [0])
            yield machine
        finally:
            self._idle.append(machine)

    def work(self, machine: Machine, export: str, cancelled: Callable[[], bool] | None) -> None:
        """Calls an export until it is done, in calls short enough for Ctrl-C to be heard.

        The clock sets only where the work pauses, never what comes of it.
        """
        effort = self._first_effort
        while not (cancelled and cancelled()):
            began = time.perf_counter()
            if machine.call(export, effort):
                return
            taken = max(time.perf_counter() - began, _CALL_SECONDS / 4)
            effort = max(int(effort * _CALL_SECONDS / taken), 1)
        raise Cancelled


_WORKSHOPS: WeakKeyDictionary[Game, dict[bool, Workshop]] = WeakKeyDictionary()
_COMPILING = threading.Lock()


def workshop_for(game: Game, *, searches: bool) -> Workshop:
    """Without `searches` it can only play random games, but is quicker to compile and to run."""
    if searches not in _WORKSHOPS.get(game, ()):
        with _COMPILING:
            made = _WORKSHOPS.setdefault(game, {})
            if searches not in made:
                made[searches] = Workshop(game, searches)
    return _WORKSHOPS[game][searches]
