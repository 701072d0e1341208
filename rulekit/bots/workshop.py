"""Compiles the bots together with a game, and lends out machines that run them."""

from __future__ import annotations

import threading
import time
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from rulekit.bots.bot import KINDS, Bot
from rulekit.bots.memory import RUNTIME_FILES, Addition, Memory, plan_memory
from rulekit.engines import Machine, start
from rulekit.game import Game
from rulekit.source import refuse_option

_SEARCH_EXPORTS = (
    "play_games",
    "begin_thinking",
    "search_on",
    "candidate_option",
    "candidate_visits",
    "candidate_score",
)
_LEARNER_EXPORTS = ("practise", "study", "decider_score")
_CALL_SECONDS = 0.05
_FIRST_EFFORT = {"native": 5_000_000, "interpreter": 10_000}


class Cancelled(Exception):
    """The work was called off before it was done."""


class Workshop:
    """One compiled module, and the machines for it that are not in use."""

    def __init__(self, game: Game, searches: bool, addition: Addition | None = None) -> None:
        self.memory: Memory = plan_memory(game.compiled, addition)
        self._rules, self._addition = game.rules, addition
        flags = ("tallying", "peeking", "is_hurried")
        self._flags = [game.compiled.layout.register(name) for name in flags]
        self._first_effort = _FIRST_EFFORT[game.engine]
        links = {**self.memory.links, "HAS_TALLIES": searches, "HAS_VIEWS": searches}
        program = game.compiled.program(RUNTIME_FILES, links)
        exports: tuple[str, ...] = _SEARCH_EXPORTS if searches else ("play_randomly",)
        exports += _LEARNER_EXPORTS if addition else ()
        self._first = start(program, exports, engine=game.engine, watched=False)
        self._idle = [self._furnished(self._first)]

    def _furnished(self, machine: Machine) -> Machine:
        if self._addition:
            machine.reserve(self.memory.links["NODES"])
            machine.write(self.memory.links["TABLES"], self._addition.tables)
        return machine

    @contextmanager
    def machine(self, size: int) -> Iterator[Machine]:
        """A machine that no other thread has, with its counts at zero."""
        try:
            machine = self._idle.pop()
        except IndexError:
            machine = self._furnished(self._first.fork())
        try:
            machine.reserve(size)
            for span in self.memory.fresh:
                machine.write(span.start, array("q", [0]) * len(span))
            for flag in self._flags:
                machine.write(flag, [0])
            for address, deck in self.memory.first_decks.items():
                machine.write(address, [deck])
            yield machine
        finally:
            self._idle.append(machine)

    def seat(self, machine: Machine, bots: Mapping[int, Bot]) -> None:
        """Gives players, counted from 1, their bots. Trained ones must have their weights."""
        links, strategies = self.memory.links, [None, *(one.name for one in self._rules.strategies)]
        addresses: dict[int, int] = {}
        for player, bot in bots.items():
            if bot.strategy not in strategies:
                message = f"{self._rules.name} has no strategy `{bot.strategy}`."
                refuse_option("--players", message, "Add it under `strategies`.")
            machine.write(links["BOT_KINDS"] + player, [KINDS.index(bot.kind)])
            machine.write(links["BOT_SIMULATIONS"] + player, [bot.simulations or 0])
            machine.write(links["BOT_STRATEGIES"] + player, [strategies.index(bot.strategy)])
            if bot.model:
                weights = bot.model.weights
                if id(weights) not in addresses:
                    addresses[id(weights)] = links["WEIGHTS"] + len(addresses) * len(weights)
                    machine.write_floats(addresses[id(weights)], weights)
                machine.write(links["MODELS"] + player, [addresses[id(weights)]])
                machine.write(links["OPENINGS"] + player, [bot.model.opening])
                machine.write_floats(links["TEMPERATURES"] + player, [bot.model.temperature])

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


_WORKSHOPS: WeakKeyDictionary[Game, dict[object, Workshop]] = WeakKeyDictionary()
_COMPILING = threading.Lock()


def workshop_for(game: Game, bots: Iterable[Bot] | None) -> Workshop:
    """For None it can only play random games, but is quicker to compile and to run."""
    models = (bot.model for bot in bots or () if bot.model)
    addition = next((model.features(game).addition for model in models), None)
    key = addition or bots is not None
    if key not in _WORKSHOPS.get(game, ()):
        with _COMPILING:
            made = _WORKSHOPS.setdefault(game, {})
            if key not in made:
                made[key] = Workshop(game, bots is not None, addition)
    return _WORKSHOPS[game][key]
