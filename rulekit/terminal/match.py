"""A game in progress: who sits where, what can be taken back, and where it is saved."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

from rulekit.bots import Bot, parse_bot
from rulekit.game import Game, Move, Saved, State
from rulekit.source import InputError, RuleError
from rulekit.terminal.keeping import save_name, save_over, write_new
from rulekit.terminal.training import with_training

HUMAN = "human"
_RECENT = 200  # positions kept, to show the table at the pauses on the way to each


def default_players(seats: int) -> list[str]:
    return [HUMAN, *["mcts"] * (seats - 1)]


def seated(players: Sequence[str], game: Game) -> list[Bot | None]:
    """None for each person. Raises InputError."""
    try:
        return [None if name == HUMAN else parse_bot(name, game) for name in players]
    except InputError as error:
        raise InputError(
            evolve(one, fix=f"{one.fix} A person is `{HUMAN}`.") for one in error.diagnostics
        ) from None


class Match:
    def __init__(self, state: State, players: Sequence[str], path: Path | None) -> None:
        self.state, self.players, self.path = state, tuple(players), path
        self.bots = seated(players, state.game)
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]
        self.decided: list[State] = []  # each position in which a person has moved
        self.recent = deque([state], _RECENT)
        self.pauses_passed: int | None = None  # since the last move, while one is waiting
        self.failed_move: str | None = None  # the rules went wrong on it

    @classmethod
    def resume(cls, saved: Saved, players: Sequence[str], path: Path) -> Match:
        """A game saved with a move on which its rules went wrong goes on from before that move."""
        states = saved.states()
        match = cls(next(states), players, path)
        try:
            for state in states:
                match._advance(state)
        except InputError:
            raise
        except RuleError:
            match.failed_move = saved.moves[len(match.state.history)]
        match.pauses_passed = saved.pauses
        return match

    def train_bots(self) -> None:
        """Before play, so that the wait comes at the start and shows its progress."""
        trained = iter(with_training(self.state.game, filter(None, self.bots)))
        self.bots = [bot and next(trained) for bot in self.bots]

    @property
    def seed(self) -> int:
        return self.state.seed or 0

    def make(self, move: Move) -> None:
        state, self.failed_move = self.state.clone(), None
        try:
            state.apply(move)
        except RuleError:
            self.failed_move = move.text
            raise
        self._advance(state)

    def _advance(self, state: State) -> None:
        if self.state.current_player in self.people:
            self.decided.append(self.state)
        self.state = state
        self.recent.append(state)

    def last_decision(self, seat: int | None) -> int | None:
        """Its index in `decided`. None for `seat` is any person's."""
        indexes = reversed(range(len(self.decided)))
        return next((i for i in indexes if seat in (None, self.decided[i].current_player)), None)

    def go_back(self, index: int) -> str:
        """Gives the move that was made there. The dice are as they were, too."""
        state = self.decided[index]
        move = self.state.history[len(state.history)]
        self.state, self.decided, self.failed_move = state, self.decided[:index], None
        self.recent = deque(
            (one for one in self.recent if len(one.history) <= len(state.history)), _RECENT
        )
        return move

    def save(self, path: Path | None = None) -> Path:
        """To `path` from now on, else where it was saved before, else in a new file."""
        if path := path or self.path:
            save_over(path, self._saved())
            self.path = path
            return path
        return self.save_anew()

    def save_anew(self) -> Path:
        name = save_name(self.state.game.name)
        self.path = write_new({name: self._saved().text()})[0]
        return self.path

    def _saved(self) -> Saved:
        """With a move that failed, so that a replay shows the way to the error."""
        saved = evolve(Saved.of(self.state, self.players), pauses=self.pauses_passed)
        return evolve(saved, moves=(*saved.moves, self.failed_move)) if self.failed_move else saved
