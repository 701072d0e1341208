"""Rounds of practice: some games are played with fixed weights, while the last round's are studied.

Games are independent and study keeps one order, so the result is the same on any number of cores.
"""

from __future__ import annotations

import threading
from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import accumulate
from typing import TypeAlias

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray

from rulekit.bots.batches import game_seed
from rulekit.bots.bot import Bot
from rulekit.bots.learning.census import LONGEST_GAME
from rulekit.bots.learning.features import FIXED_ONE
from rulekit.bots.learning.model import Model
from rulekit.bots.threads import result_of, thread_pool
from rulekit.bots.workshop import Cancelled, workshop_for
from rulekit.core.nodes import Trap
from rulekit.engines import Machine
from rulekit.game import Game
from rulekit.source import RuleError

_Words: TypeAlias = NDArray[np.int64]

_PARTS_PER_JOB = 8
_MEMORY = 0.9  # how much each round keeps of what earlier ones measured
SHORTEST_USUAL = 25  # decisions, so that a short game has room to grow
_FORGETTING = 0.93  # the same, for the squares of the gradients, so that steps never die away
_TEMPERATURE = 0.004


@frozen
class Lessons:
    """What some games of practice gave."""

    words: _Words
    starts: _Words
    effort: int
    ended: int  # games
    decisions: int  # in those
    disagreements: _Words


class Learner:
    """Made by `open_learner`. `model` always has the latest weights."""

    def __init__(
        self, game: Game, model: Model, jobs: int, cancelled: Callable[[], bool], stack: ExitStack
    ) -> None:
        self.model, self._game, self._cancelled = model, game, cancelled
        bot = Bot("trained", model=model)
        self._workshop = workshop = workshop_for(game, [bot])
        self._memory, self._links = workshop.memory, workshop.memory.links
        size = workshop.memory.size_for(bot)
        self._student, *self._players = (
            stack.enter_context(workshop.machine(size)) for _ in range(jobs + 1)
        )
        self._pool = stack.enter_context(thread_pool(jobs))
        workshop.seat(self._student, {1: bot})
        self._student.write_floats(self._links["SQUARES"], array("d", [0]) * len(model.weights))
        self._shuffler = np.random.PCG64([model.seed, 1])
        self._has_ended = False  # any game of practice
        self._unstudied: Sequence[Lessons] = ()
        self._audits = np.zeros((len(model.weights) - self._links["SPREADS"], 2))

    def play_round(self, games: int, settings: Mapping[str, float]) -> tuple[int, int]:
        """Gives the effort that it took, and how many of its games came to an ending."""
        first, jobs = self.model.games, len(self._players)
        size = -(-games // (jobs * _PARTS_PER_JOB if jobs > 1 else 1)) or 1
        parts = [
            range(at, min(at + size, first + games)) for at in range(first, first + games, size)
        ]
        waiting, found = iter(enumerate(parts)), dict[int, list[Lessons] | RuleError]()
        bots = dict.fromkeys(
            self._game.rules.seats,
            Bot("trained", model=evolve(self.model, temperature=_TEMPERATURE)),
        )

        def play(machine: Machine) -> None:
            self._workshop.seat(machine, bots)
            self._set(machine, settings)
            for number, part in waiting:
                try:
                    found[number] = list(self._practise(machine, part))
                except RuleError as error:
                    found[number] = error
                    return

        studying = self._pool.submit(self._study, settings)
        for playing in [self._pool.submit(play, machine) for machine in self._players]:
            result_of(playing)
        weights, effort = result_of(studying)
        lessons: list[Lessons] = []
        for _, part in sorted(found.items()):  # the earliest error is the same on any cores
            if isinstance(part, RuleError):
                raise part
            lessons += part
        self._unstudied = lessons
        weights[self._links["SPREADS"] :] = self._spreads(lessons)
        weights[self._links["SPREADS"]] = self._usual_length(lessons)
        self.model = evolve(self.model, weights=weights, games=first + games)
        effort += sum(one.effort for one in lessons)
        return effort, sum(one.ended for one in lessons)

    def _set(self, machine: Machine, settings: Mapping[str, float]) -> None:
        for name, value in settings.items():
            machine.write_floats(self._memory.register("practice", name), [value])

    def _take(self, machine: Machine, record: str, name: str) -> int:
        """Reads a count, and starts it again from zero."""
        address = self._memory.register(record, name)
        value = machine.read(address, 1)[0]
        machine.write(address, [0])
        return value

    def _take_row(self, machine: Machine, name: str, count: int) -> _Words:
        return np.frombuffer(machine.read(self._links[name], count), dtype=np.int64)

    def _practise(self, machine: Machine, games: range) -> Iterator[Lessons]:
        left, seed = self._memory.register("run", "left"), self.model.seed
        first = game_seed(game_seed(seed, 1) ^ 1, games.start)
        machine.write(self._memory.register("run", "next_seed"), [first])
        machine.write(left, [len(games)])
        while machine.read(left, 1)[0]:
            try:
                self._workshop.work(machine, "practise", self._cancelled)
            except Trap as trap:
                raise self._game.failure(trap, machine, seed, "in training ") from None
            yield Lessons(
                self._take_row(machine, "LESSONS", self._take(machine, "practice", "words")),
                self._take_row(
                    machine, "LESSON_STARTS", self._take(machine, "practice", "lessons")
                ),
                self._take(machine, "practice", "effort"),
                self._take(machine, "practice", "ended"),
                self._take(machine, "practice", "decisions"),
                self._take_row(machine, "DISAGREEMENTS", self._audits.size),
            )
            machine.write(self._links["DISAGREEMENTS"], [0] * self._audits.size)

    def _spreads(self, lessons: Sequence[Lessons]) -> array[float]:
        """A decision that has never been audited is taken to be a very uncertain one."""
        self._audits *= np.where(self._audits[:, 1:] > 8, _MEMORY, 1)
        if lessons:
            self._audits += np.sum([one.disagreements for one in lessons], axis=0).reshape(-1, 2)
        squares, counts = self._audits.T
        return array("d", np.sqrt((squares / FIXED_ONE**2 + 0.001) / (counts + 0.1)))

    def _usual_length(self, lessons: Sequence[Lessons]) -> float:
        """It grows at once and shrinks slowly. Where no game ends, they are given longer.

        Rivals who could end a game are not, or their stalling would feed on itself.
        """
        usual, ended = self.model.weights[self._links["SPREADS"]], sum(one.ended for one in lessons)
        self._has_ended |= ended > 0
        if not ended:
            is_patient = self._game.rules.is_cooperative or not self._has_ended
            return min(usual * (1.25 if lessons and is_patient else 1), LONGEST_GAME)
        mean = sum(one.decisions for one in lessons) / ended
        return max(mean, _MEMORY * usual + (1 - _MEMORY) * mean, SHORTEST_USUAL)

    def _study(self, settings: Mapping[str, float]) -> tuple[array[float], int]:
        """Gives the weights that come of it, and its effort."""
        machine, size = self._student, len(self.model.weights)
        self._set(machine, settings)
        for words, starts in self._in_rooms(self._unstudied):
            order = np.argsort(self._shuffler.random_raw(len(starts)), kind="stable")
            machine.write(self._links["LESSONS"], array("q", words.tobytes()))
            machine.write(self._links["LESSON_STARTS"], array("q", starts[order].tobytes()))
            machine.write(self._memory.register("practice", "lessons"), [len(starts)])
            self._workshop.work(machine, "study", self._cancelled)
        squares = np.frombuffer(machine.read(self._links["SQUARES"], size)) * _FORGETTING
        machine.write_floats(self._links["SQUARES"], array("d", squares.tobytes()))
        weights = array("d", machine.read(self._links["WEIGHTS"], size).tobytes())
        return weights, self._take(machine, "practice", "effort")

    def _in_rooms(self, lessons: Sequence[Lessons]) -> Iterator[tuple[_Words, _Words]]:
        """As many words as the machine holds at once, with where the lessons in them start."""
        if not lessons:
            return
        words = np.concatenate([one.words for one in lessons])
        offsets = accumulate((len(one.words) for one in lessons), initial=0)
        starts = np.concatenate(
            [one.starts + at for one, at in zip(lessons, offsets, strict=False)]
        )
        room = self._links["LESSON_ROOM"]
        stride = room - self._links["GAME_ROOM"]  # so that the last lesson in each is whole
        for low in range(0, len(words), stride):
            yield words[low : low + room], starts[(starts >= low) & (starts < low + stride)] - low


@contextmanager
def open_learner(
    game: Game, model: Model, jobs: int, cancelled: Callable[[], bool] | None
) -> Iterator[Learner]:
    """Leaving the `with`, by Ctrl-C too, stops whatever is under way."""
    stop = threading.Event()

    def is_stopped() -> bool:
        return stop.is_set() or bool(cancelled and cancelled())

    with ExitStack() as stack:
        try:
            if is_stopped():
                raise Cancelled
            yield Learner(game, model, jobs, is_stopped, stack)
        finally:
            stop.set()
