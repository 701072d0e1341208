"""One position of one game."""

from __future__ import annotations

import itertools
import operator
import secrets
from array import array
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from rulekit.core.build import signed
from rulekit.core.nodes import Trap
from rulekit.game.events import Stretch
from rulekit.game.menu import Sight
from rulekit.game.moves import IllegalMove, Move, find_move, why_not
from rulekit.game.narration import narrate
from rulekit.game.session import Session, Words
from rulekit.game.view import Survey
from rulekit.game.words import Json, Record, seat_of
from rulekit.lower.sites import Decision, Outcome, Problem

if TYPE_CHECKING:
    from rulekit.game.game import Game

T = TypeVar("T")


class State:
    """Made by `Game.new_state`. An error in the rules raises RuleError and changes nothing.

    Only what docs/python.md names is public.
    """

    def __init__(self, game: Game, seed: int | None, check: bool) -> None:
        self.game = game
        self.seed = seed  # None in a sample, which cannot be replayed
        self.history: tuple[str, ...] = ()  # every seat's moves, secret ones too
        self.words: Words = array("q")  # not public: the engine's own copy, secrets and all
        self._check = check
        self._stretches: list[Stretch] = []
        self._attempt = Stretch(self.words)
        self._moves: list[Move] | None = None
        self._last_run: tuple[Words, str, tuple[int, ...]] | None = None

    def __repr__(self) -> str:
        return f"<rulekit.State of {self.game.name}>"

    @property
    def is_over(self) -> bool:
        return self._register("outcome") != Outcome.PLAYING

    @property
    def is_unfinished(self) -> bool:
        return self._register("outcome") == Outcome.UNFINISHED

    @property
    def current_player(self) -> int | None:
        return seat_of(self._register("decider")) if self._register("decision") else None

    @property
    def winners(self) -> tuple[int, ...]:
        mask = self._register("winners")
        return tuple(seat for seat in range(len(self.game.players)) if mask >> seat + 1 & 1)

    @property
    def returns(self) -> tuple[int, ...]:
        return tuple(self._at(self.game.compiled.layout.at["RETURNS"] + 1, len(self.game.players)))

    @property
    def ending(self) -> str | None:
        """The title of the ending that the game came to."""
        ended = self._register("outcome") == Outcome.ENDED
        return self.game.rules.endings[self._register("ending")].title if ended else None

    def legal_moves(self) -> list[Move]:
        if self._moves is None:
            self._moves = self._using(
                lambda session: self.game.menu.legal(
                    session.options(), lambda: self._sight(session)
                )
            )
        return list(self._moves)

    def refusals(self) -> list[tuple[Move, str]]:
        """The moves that could be named now but are refused, each with the rule's reason."""
        decision, layout = self._decision(), self.game.compiled.layout
        size = layout.option_size + 1

        def refused(session: Session, choice: int) -> Iterator[tuple[Move, str]]:
            words = session.machine.read(layout.at["OPTIONS"], session.run("list_refusals", choice))
            for move in self.game.menu.moves(words, size, self._sight(session)):
                yield move, self.game.rules.reasons[words[(move.index + 1) * size - 1]]

        choices = decision.choices if decision and decision.is_move else ()
        legal = set(self.legal_moves())
        pairs = self._using(
            lambda session: [pair for one in choices for pair in refused(session, one)]
        )
        return [pair for pair in pairs if pair[0] not in legal]

    def apply(self, move: Move | str) -> None:
        """Makes a move, given as one of `legal_moves()` or as its text."""
        decision, legal, text = self._decision(), self.legal_moves(), str(move)
        if decision is None:
            raise IllegalMove("The game is over.")
        found = find_move(text, legal)
        if found is None:
            forms = [self.game.compiled.choices[index] for index in decision.choices]
            raise IllegalMove(why_not(text, legal, self.refusals(), forms))
        self.run("choose", found.index)
        self.history += (found.text,)

    def clone(self) -> State:
        """The same secrets, and the same dice to come."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _stretches=list(self._stretches))
        return twin

    def __copy__(self) -> State:
        return self.clone()

    def __deepcopy__(self, _: object) -> State:
        return self.clone()

    def sample(self, seat: int | None, seed: int | None = None) -> State:
        """A world that fits this seat's view, with new dice."""
        viewer, twin = self._viewer(seat), self.clone()
        twin.seed, twin.history, twin._check = None, (), False
        twin._stretches = [
            Stretch(one.words, viewer if one.known_to in (None, viewer) else 0, one.told)
            for one in self._stretches
        ]
        seed = secrets.randbits(63) if seed is None else operator.index(seed)
        twin.run("sample", viewer, signed(seed))
        return twin

    def view(self, seat: int | None) -> Json:
        """All that this seat may know of the table now. None is a spectator."""
        viewer, compiled = self._viewer(seat), self.game.compiled
        decision = self._decision() if seat == self.current_player else None
        return {
            "seat": seat,
            "current_player": self.current_player,
            "turn": seat_of(self._register("turn")),
            "together": bool(self._register("phase")),
            "decision": decision
            and {
                "is_move": decision.is_move,
                "prompt": decision.prompt,
                "rule": compiled.sites[decision.site].rule,
            },
            **Survey(self.game.wording, self.survey(seat), viewer).table(),
            "result": self._result(),
        }

    def log(self, seat: int | None) -> list[Json]:
        """The events that this seat has seen. It only ever grows at its end."""
        return list(
            narrate(self.game.compiled, self.game.wording, self._stretches, self._viewer(seat))
        )

    def trace(self) -> list[Json]:
        """Every event, secret or not, and each rule that ran, with its file and line."""
        return list(narrate(self.game.compiled, self.game.wording, self._stretches, None))

    # From here on, nothing is public: it serves rulekit's own commands, and may change.

    @classmethod
    def start(cls, game: Game, seed: int, check: bool) -> State:
        seed = operator.index(seed)  # it may be NumPy's
        state = cls(game, seed, check)
        state.run("new_game", signed(seed))
        return state

    def pauses(self) -> Iterator[State]:
        """The table as it stood at each `wait`, and each showing of cells, since the last move.

        These states are for `view` and `log` only. None is inside a simultaneous phase.
        """
        for number in itertools.count(1):
            paused = self._paused(number)
            if paused is None:
                return
            yield paused

    def _paused(self, number: int) -> State | None:
        if self._last_run is None or self.seed is None:
            return None
        twin, register = self.clone(), self.game.compiled.layout.register("pauses")
        twin.words, export, arguments = self._last_run

        def rerun(session: Session) -> State | None:
            session.machine.write(register, [number])
            try:
                session.run(export, *arguments)
            except Trap as trap:
                if trap.detail != Problem.PAUSED:
                    raise
                twin._stretches[-1] = Stretch(session.events())
                twin.words, twin._moves, twin._last_run = session.keep(), [], None
                session.holding = None
                return twin
            finally:
                session.machine.write(register, [0])
            return None

        return twin._using(rerun)

    def run(self, export: str, *arguments: int) -> int:
        """Moves on by one of the engine's own calls."""

        def step(session: Session) -> int:
            try:
                result = session.run(export, *arguments, check=self._check)
            finally:
                self._attempt = Stretch(session.events())
            self._last_run = (self.words, export, arguments)
            self.words, self._moves = session.keep(), None
            self._stretches.append(self._attempt)
            return result

        return self._using(step)

    def survey(self, seat: int | None) -> Words:
        """The words that a view is read from, secrets and all."""
        viewer, layout = self._viewer(seat), self.game.compiled.layout

        def surveyed(session: Session) -> Words:
            session.run("survey", viewer)
            return session.machine.read(layout.at["SURVEY"], layout.world_size)

        return self._using(surveyed)

    def read(self, export: str, *arguments: int) -> int:
        """Asks one of the engine's own questions."""
        return self._using(lambda session: session.machine.call(export, *arguments))

    @property
    def is_arranged(self) -> bool:
        """Whether a test's `given` was the last thing to run."""
        return self._last_run is not None and self._last_run[1] == "arrange"

    def failed_trace(self) -> list[Json]:
        """After a RuleError: the trace of what happened on the way to it."""
        return list(narrate(self.game.compiled, self.game.wording, [self._attempt], None))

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

    def _register(self, name: str) -> int:
        return self.words[self.game.registers[name]]

    def _viewer(self, seat: int | None) -> int:
        if seat is not None and seat not in range(len(self.game.players)):
            raise ValueError(
                f"seat must be None or from 0 to {len(self.game.players) - 1}, not {seat!r}"
            )
        return 0 if seat is None else int(seat) + 1

    def _decision(self) -> Decision | None:
        number = self._register("decision")
        return self.game.compiled.decisions[number - 1] if number else None

    def _result(self) -> Json | None:
        if not self.is_over:
            return None
        outcome = {"winners": list(self.winners), "returns": list(self.returns)}
        return {"ending": self.ending, "unfinished": self.is_unfinished, **outcome}

    def _sight(self, session: Session) -> Sight:
        layout, wording = self.game.compiled.layout, self.game.wording
        player = self._register("decider")

        def record(piece: int) -> Record:
            return self._at(layout.at["PIECES"] + piece * wording.piece_size, wording.piece_size)

        return Sight(
            player, record, lambda piece: session.machine.call("hidden_position", piece, player)
        )
