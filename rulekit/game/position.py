"""The engine's side of a state: its words, and the calls that read them or move them on."""

from __future__ import annotations

import itertools
from array import array
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

from rulekit.core.nodes import Trap
from rulekit.game.events import Stretch
from rulekit.game.moves import Move
from rulekit.game.session import Session, Words
from rulekit.game.trail import Trail
from rulekit.game.words import Record, seat_of
from rulekit.lower.sites import Decision, Problem

if TYPE_CHECKING:
    from rulekit.game.game import Game

T = TypeVar("T")


class Position:
    """Serves rulekit's own commands, and may change. `State` adds what is public."""

    def __init__(self, game: Game, seed: int | None, check: bool) -> None:
        self.game = game
        self.seed = seed  # None in a sample, which cannot be replayed
        self.words: Words = array("q")  # the engine's own copy, secrets and all
        self.earlier = Trail[Stretch]()  # what happened before the last run
        self.latest = self.attempt = Stretch(self.words)  # in the last run; in one that failed too
        self._check = check
        self._moves: list[Move] | None = None  # the legal ones, once they have been listed
        self._last_run: tuple[Words, str, tuple[int, ...]] | None = None

    def clone(self) -> Self:
        """The same secrets, and the same dice to come."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, _: object) -> Self:
        return self.clone()

    def register(self, name: str) -> int:
        return self.words[self.game.registers[name]]

    @property
    def decision(self) -> Decision | None:
        number = self.register("decision")
        return self.game.compiled.decisions[number - 1] if number else None

    @property
    def is_together(self) -> bool:
        """Whether a simultaneous phase is on."""
        return bool(self.register("phase"))

    @property
    def is_arranged(self) -> bool:
        """Whether a test's `given` was the last thing to run."""
        return self._last_run is not None and self._last_run[1] == "arrange"

    def viewer(self, seat: int | None) -> int:
        """The engine's number for a seat: from 1, with 0 for a spectator."""
        if seat is not None and seat not in range(len(self.game.players)):
            raise ValueError(
                f"seat must be None or from 0 to {len(self.game.players) - 1}, not {seat!r}"
            )
        return 0 if seat is None else int(seat) + 1

    def piece_record(self, piece: int) -> Record:
        size = self.game.wording.piece_size
        return self._at(self.game.compiled.layout.at["PIECES"] + piece * size, size)

    def run(self, export: str, *arguments: int) -> int:
        """Moves on by one of the engine's own calls."""

        def step(session: Session) -> int:
            try:
                result = session.run(export, *arguments, check=self._check)
            finally:
                self.attempt = Stretch(session.events())
            self._last_run = (self.words, export, arguments)
            self.words, self._moves = session.keep(), None
            self.earlier, self.latest = self.earlier.plus(self.latest), self.attempt
            return result

        return self._using(step)

    def add_picks(self, values: Sequence[int]) -> None:
        """Adds to the selection that is under way, all at once, and leaves it waiting."""
        start, words = self.game.compiled.layout.at["STATE"], array("q", self.words)
        at = words[self.register("asked") + 1 - start] - start
        end = at + 1 + words[at]
        words[end : end + len(values)] = array("q", values)
        words[at] += len(values)
        self.words, self._moves = words, None

    def read(self, export: str, *arguments: int) -> int:
        """Asks one of the engine's own questions."""
        return self._using(lambda session: session.machine.call(export, *arguments))

    def known_seats(self, seat: int | None) -> tuple[int | None, int | None]:
        """Who must decide, and whose turn it is, as far as this seat is told."""
        viewer, decision, turn = self.viewer(seat), self.decision, self.register("turn")
        decider = self.register("decider") if decision else 0
        if decision and decider != viewer:
            if self.register("untold") >> viewer & 1:
                decider = turn = 0
            elif decision.is_quiet and (decider != turn or self.is_together):
                decider = 0
        return seat_of(decider), seat_of(turn)

    def known_decisions(self, seat: int | None) -> int:
        """How many decisions this seat knows of, up to the start of any simultaneous phase."""
        return self.read("known_decisions", self.viewer(seat))

    def survey(self, seat: int | None, *, is_open: bool = False) -> Words:
        """The words that a view is read from. They may hold more than the seat sees."""
        viewer, layout = self.viewer(seat), self.game.compiled.layout

        def surveyed(session: Session) -> Words:
            session.run("survey", viewer, is_open)
            return session.machine.read(layout.at["SURVEY"], layout.world_size)

        return self._using(surveyed)

    def pauses(self) -> Iterator[Self]:
        """The table as it stood at each `wait`, and each showing of cells, since the last move.

        These can be looked at, but not played on. None is inside a simultaneous phase.
        """
        for number in itertools.count(1):
            paused = self._paused(number)
            if paused is None:
                return
            yield paused

    def part_of(self, seat: int) -> Self | None:
        """The start of a seat's part in this simultaneous phase, if the rules have yet to reach it.

        It holds only for that seat's own view and options, and until they are done.
        """
        player = self.viewer(seat)
        if self.register("phase") in (0, player) or self.register("phase_done") >> player & 1:
            return None
        twin = self.clone()
        twin.words = array("q", self.words)
        twin.words[self.game.registers["phase"]] = player
        twin.run("rewind", player)
        return twin

    def _paused(self, number: int) -> Self | None:
        if self._last_run is None or self.seed is None:
            return None
        twin, register = self.clone(), self.game.compiled.layout.register("pauses")
        twin.words, export, arguments = self._last_run

        def rerun(session: Session) -> bool:
            session.machine.write(register, [number])
            try:
                session.run(export, *arguments)
            except Trap as trap:
                if trap.detail != Problem.PAUSED:
                    raise
                twin.latest = Stretch(session.events())
                twin.words, twin._moves, twin._last_run = session.keep(), [], None
                session.holding = None
                return True
            finally:
                session.machine.write(register, [0])
            return False

        return twin if twin._using(rerun) else None

    def _using(self, use: Callable[[Session], T]) -> T:
        session = self.game.sessions.current()
        try:
            if self.words:
                session.load(self.words)
            return use(session)
        except Trap as trap:
            raise self.game.failure(trap, session.machine, self.seed) from None

    def _at(self, address: int, count: int) -> Record:
        start = address - self.game.compiled.layout.at["STATE"]
        return self.words[start : start + count]
