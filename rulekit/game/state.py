"""One position of one game."""

from __future__ import annotations

import itertools
import operator
import secrets
from array import array
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from rulekit.check.types import PIECE
from rulekit.core.build import signed
from rulekit.core.nodes import Trap
from rulekit.game.events import Stretch
from rulekit.game.moves import IllegalMove, Move, Sight, describe_option, find_move, why_not
from rulekit.game.narration import narrate
from rulekit.game.session import Session, Words
from rulekit.game.view import Survey
from rulekit.game.words import Json, Record, seat_of
from rulekit.lower.sites import Decision, Outcome, Problem

if TYPE_CHECKING:
    from rulekit.game.game import Game

T = TypeVar("T")
_SHORT_LIST, _LISTS_KEPT = 16, 1024


class State:
    """Made by `Game.new_state`. An error in the rules raises RuleError and changes nothing."""

    def __init__(self, game: Game, seed: int | None, check: bool) -> None:
        self.game = game
        self.seed = seed  # None in a sample, which cannot be replayed
        self.history: tuple[str, ...] = ()  # every seat's moves, secret ones too
        self.words: Words = array("q")
        self._check = check
        self._stretches: list[Stretch] = []
        self._attempt = Stretch(self.words)
        self._moves: list[Move] | None = None
        self._last_run: tuple[Words, str, tuple[int, ...]] | None = None

    @classmethod
    def start(cls, game: Game, seed: int, check: bool) -> State:
        seed = operator.index(seed)  # it may be NumPy's
        state = cls(game, seed, check)
        state.run("new_game", signed(seed))
        return state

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
            self._moves = self._using(self._listed)
        return list(self._moves)

    def refusals(self) -> list[tuple[Move, str]]:
        """The moves that could be named now but are refused, each with the rule's reason."""
        decision, layout = self._decision(), self.game.compiled.layout
        size = layout.option_size + 1

        def refused(session: Session, choice: int) -> Iterator[tuple[Move, str]]:
            words = session.machine.read(layout.at["OPTIONS"], session.run("list_refusals", choice))
            for move in self._described(session, words, size):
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
        """Moves on by one of the engine's own calls. For rulekit itself."""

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
        """The words that a view is read from, secrets and all. For rulekit itself."""
        viewer, layout = self._viewer(seat), self.game.compiled.layout

        def surveyed(session: Session) -> Words:
            session.run("survey", viewer)
            return session.machine.read(layout.at["SURVEY"], layout.world_size)

        return self._using(surveyed)

    def read(self, export: str, *arguments: int) -> int:
        """Asks one of the engine's own questions. For rulekit itself."""
        return self._using(lambda session: session.machine.call(export, *arguments))

    @property
    def is_arranged(self) -> bool:
        """Whether a test's `given` was the last thing to run. For rulekit itself."""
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
        layout, wording, player = (
            self.game.compiled.layout,
            self.game.wording,
            self._register("decider"),
        )

        def record(piece: int) -> Record:
            return self._at(layout.at["PIECES"] + piece * wording.piece_size, wording.piece_size)

        return Sight(
            player, record, lambda piece: session.machine.call("hidden_position", piece, player)
        )

    def _listed(self, session: Session) -> list[Move]:
        """Short lists of options come up again and again, and only pieces read differently."""
        words, compiled, known = session.options(), self.game.compiled, self.game.plain_lists
        if (moves := known.get(key := words.tobytes())) is None:
            moves = self._described(session, words, size := compiled.layout.option_size)
            if len(moves) <= _SHORT_LIST and len(known) < _LISTS_KEPT:
                kinds = (kind for one in set(words[::size]) for kind in compiled.choices[one].types)
                if PIECE not in kinds:
                    known[key] = moves
        return moves

    def _described(self, session: Session, words: Words, size: int) -> list[Move]:
        game, sight = self.game, self._sight(session)
        found: list[tuple[Any, Move]] = []
        for index, start in enumerate(range(0, len(words), size)):
            number = words[start]
            choice = game.compiled.choices[number]
            row = tuple(words[start : start + 1 + len(choice.types)])
            known = game.plain_options.get(row)
            if known is None:
                parts, key = describe_option(game.wording, choice, row[1:], sight)
                known = (
                    " ".join([choice.verb, *(part.text for part in parts)]),
                    parts,
                    (number, key),
                )
                if PIECE not in choice.types:
                    game.plain_options[row] = known
            found.append((known[2], Move(known[0], choice.verb, known[1], number, index)))
        found.sort(key=lambda pair: pair[0])
        return list(dict.fromkeys(move for _, move in found))
