"""One game so far: who sits where, every moment of it, and what can be taken back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from rulekit.bots import Bot, choose_move
from rulekit.game import Game, IllegalMove, Move, Saved, State
from rulekit.play.frames import Frame, add_frame
from rulekit.play.moments import Moment, ahead_of_turn, has, unfold
from rulekit.play.seats import Seats
from rulekit.source import Diagnostic, InputError, RuleError


@frozen
class Halt:
    """A move of an earlier game that new rules refuse, or go wrong on."""

    earlier: Match
    seat: int | None
    move: str
    reason: str
    diagnostics: tuple[Diagnostic, ...] = ()


class Match:
    """It holds nothing past a pause, so the future cannot be shown by mistake.

    The rules ask the seats of a simultaneous phase in order. A person who chooses sooner is shown
    their own part, and their moves wait in `early` until the rules reach them.
    """

    def __init__(self, game: Game, seed: int, players: Sequence[str] | None = None) -> None:
        """Raises RuleError."""
        self.game, self.seed, self.seats = game, seed, Seats.of(game, players)
        self.moments: list[Moment] = []
        self.early: dict[int, list[str]] = {}
        self.notices: dict[int, str] = {}  # of what another has taken back, until one's next move
        self.failed_move: str | None = None  # the rules went wrong on it
        self._decided: dict[int, list[int]] = defaultdict(list)  # each seat's moments of choice
        self._phases: list[int] = []  # the moment at which each simultaneous phase began
        self._frames: dict[int | None, tuple[list[Frame], int]] = {}  # with the moments read
        self._enter(game.new_state(seed), None)

    @classmethod
    def resume(cls, saved: Saved, game: Game, players: Sequence[str] | None = None) -> Match:
        """One that was saved with a move on which its rules went wrong stands before that move."""
        states = saved.states(game)
        next(states)
        match = cls(game, saved.seed, players or saved.players)
        try:
            for state in states:
                match._advance(state)
        except InputError:
            raise
        except RuleError:
            match.failed_move = saved.moves[len(match.state.made)]
        match._restore(saved.pauses if saved.moves else saved.pauses or 0, saved.early)
        return match

    @property
    def now(self) -> Moment:
        return self.moments[-1]

    @property
    def decider(self) -> int | None:
        return None if self.now.is_pause else self.state.current_player

    @property
    def is_over(self) -> bool:
        return self.state.is_over and not self.now.is_pause

    @property
    def has_begun(self) -> bool:
        return len(self.moments) > 1 or any(self.early.values())

    def saved(self) -> Saved:
        """With a move that failed, so that a replay shows the way to the error."""
        saved = Saved.of(self.state, self.seats.names)
        moves = (*saved.moves, self.failed_move) if self.failed_move else saved.moves
        early = tuple((seat, move) for seat, made in self.early.items() for move in made)
        return evolve(saved, moves=moves, pauses=self.now.passed, early=early)

    def frames(self, seat: int | None, *, ahead: bool = False) -> list[Frame]:
        """The game as a seat has seen it, with its early choices if `ahead`. Do not change it."""
        frames, read = self._frames.get(seat, ([], 0))
        for index in range(read, len(self.moments)):
            add_frame(frames, self.moments[index], seat, index)
        self._frames[seat] = frames, len(self.moments)
        if ahead and seat is not None and (part := self._part(seat)):
            frames = list(frames)
            for moment in part:
                add_frame(frames, moment, seat, len(self.moments))
        return frames

    def choice_of(self, seat: int | None) -> State | None:
        """The position in which this seat may choose now, in its turn or ahead of it."""
        if seat is None or seat == self.decider:
            return None if seat is None else self.state
        shown = self._part(seat)[len(self.early.get(seat, ())) :]
        return next((one.state for one in shown if one.state.current_player == seat), None)

    def waits_for_dice(self, seat: int) -> bool:
        """Whether its part of a phase cannot go on until the seats before it have had theirs."""
        is_ahead = self.state.is_together and seat > (self.decider or 0)
        is_in = is_ahead and not self.state.view(None)["players"][seat]["out"]
        return is_in and len(self._part(seat)) <= len(self.early.get(seat, ()))

    def play(self, move: Move | str, seat: int | None = None) -> None:
        """By the decider, unless `seat` is given. Raises IllegalMove or RuleError."""
        if seat is not None and seat != self.decider:
            if (part := self.choice_of(seat)) is None:
                raise IllegalMove("It is not your move.")
            self.early.setdefault(seat, []).append(next(reversed(part.after(move).made)))
            self.notices.pop(seat, None)
            return
        self.failed_move = None
        try:
            state = self.state.after(move)
        except RuleError:
            self.failed_move = str(move)
            raise
        self._advance(state)
        self._take_early()

    def bot_move(self, bot: Bot, state: State, cancelled: Callable[[], bool] | None = None) -> Move:
        """The same in every front end, for one seed. It may be asked on another thread."""
        bot = Bot("random") if self.seats.slips(state, self.seed) else bot
        return choose_move(state, bot, self.seed, cancelled)

    def go_on(self, pauses: int | None = 1) -> None:
        """Passes that many pauses, or all of them."""
        while self.now.is_pause and (pauses is None or pauses > 0):
            self.moments.append(next(self._coming))
            pauses = pauses and pauses - 1

    def may_undo(self, seats: Sequence[int]) -> bool:
        return any(self._decided[seat] or self.early.get(seat) for seat in seats)

    def undo_erases(self, seats: Sequence[int]) -> list[int]:
        """The other people who may lose choices if these undo. It gives no secret choice away."""
        index = self._last_choice(seats)
        if index is None or self._is_in_this_phase(index):
            return []
        others = (seat for seat in self.seats.people if seat not in seats)
        return [one for one in others if self.state.is_together or self._chose_since(one, index)]

    def undo(self, seats: Sequence[int]) -> str:
        """Takes back their last move, and the dice, and gives its text. See `may_undo` first.

        What others have chosen in a phase that is still on stays. Whoever loses a choice is told.
        """
        if (index := self._last_choice(seats)) is None:
            return next(self.early[seat].pop() for seat in seats if self.early.get(seat))
        taken, is_secret = self.moments[index + 1 :], self._is_in_this_phase(index)
        moves = [
            (one.mover, next(reversed(one.state.made))) for one in taken if one.mover is not None
        ]
        chosen = [*moves[1:], *self.saved().early] if self.early or is_secret else moves[1:]
        others = [seat for seat in self.seats.people if seat not in seats]
        self._rewind(index)
        self._restore(0, [pair for pair in chosen if is_secret and pair[0] in others])
        name = self.game.players[moves[0][0]]
        for seat in others:
            if sum(one == seat for one, _ in chosen) > len(self.early.get(seat, ())):
                self.notices[seat] = (
                    f"{name} took back a move, and your later choices went with it."
                )
            elif not is_secret:
                self.notices[seat] = f"{name} took back a move."
        return moves[0][1]

    def under(self, game: Game) -> tuple[Match, Halt | None]:
        """The same game under other rules, as far as they allow. Raises RuleError."""
        match = Match(game, self.seed, self.seats.names)
        for move in self.state.made:
            try:
                match._advance(match.state.after(move))
            except (IllegalMove, RuleError) as error:
                match.go_on(None)
                found = error.diagnostics if isinstance(error, RuleError) else ()
                reason = found[0].message if found else str(error)
                return match, Halt(self, match.decider, move, reason, found)
        match._restore(self.now.passed if self.now.is_pause else None, self.saved().early)
        return match, None

    def _advance(self, state: State) -> None:
        self.go_on(None)
        mover = self.state.current_player
        assert mover is not None
        self._decided[mover].append(len(self.moments) - 1)
        self.notices.pop(mover, None)
        self._enter(state, mover)

    def _enter(self, state: State, mover: int | None) -> None:
        self.state = state  # at the next decision, which may lie past a pause
        if state.is_together and has(state, "together"):
            self._phases.append(len(self.moments))
        if self.early and has(state, "reveal"):
            self.early = {}
        self._coming = unfold(state, mover)
        self.moments.append(next(self._coming))

    def _take_early(self) -> None:
        while (seat := self.decider) is not None and self.early.get(seat):
            try:
                self._advance(self.state.after(self.early[seat].pop(0)))
            except (IllegalMove, RuleError):
                del self.early[seat]
                self.notices[seat] = "Your choice could not be made after all. Choose again."

    def _restore(self, pauses: int | None, early: Sequence[tuple[int, str]]) -> None:
        self.go_on(pauses)
        for seat, move in early:
            with suppress(IllegalMove, RuleError):
                if seat != self.decider:
                    self.play(move, seat)

    def _part(self, seat: int) -> list[Moment]:
        if self.now.is_pause:
            return []
        try:
            return ahead_of_turn(self.state, seat, self.early.get(seat, ()))
        except RuleError:  # it is reported when the rules reach that seat
            return []

    def _last_choice(self, seats: Sequence[int]) -> int | None:
        """The moment at which one of them last chose. None if they never have, or it was early."""
        if any(self.early.get(seat) for seat in seats):
            return None
        return max((one for seat in seats for one in self._decided[seat][-1:]), default=None)

    def _chose_since(self, seat: int, index: int) -> bool:
        return any(one > index for one in self._decided[seat][-1:])

    def _is_in_this_phase(self, index: int) -> bool:
        return self.state.is_together and index >= self._phases[-1]

    def _rewind(self, index: int) -> None:
        del self.moments[index + 1 :]
        self.state, self.failed_move, self.early = self.now.state, None, {}
        for indexes in self._decided.values():
            while indexes and indexes[-1] >= index:
                indexes.pop()
        while self._phases and self._phases[-1] > index:
            self._phases.pop()
        for seat, (frames, read) in self._frames.items():
            if read > index:
                while frames[-1].index > index:
                    frames.pop()
                frames[-1] = evolve(frames[-1], moment=self.now)
                self._frames[seat] = frames, index + 1
