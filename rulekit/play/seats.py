"""Who sits in each seat, and the bots that play and advise them."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from rulekit.bots import Bot, Cancelled, advise, parse_bot
from rulekit.bots.readiness import Progress, ready
from rulekit.game import Game, Move, State
from rulekit.game.words import GOES_ON
from rulekit.source import InputError

HUMAN = "human"


@frozen
class Level:
    """A way for the trained bot to play."""

    temperature: float  # how near to the best a move must be for it to be taken
    slips: float  # the share of its moves that are made at random, even in a game that it has won
    simulations: int | None = None


LEVELS = {"easy": Level(0.05, 0.25), "fair": Level(0.01, 0.05), "hard": Level(0.001, 0, 200)}


@frozen
class Seats:
    game: Game
    names: tuple[str, ...]  # as `--players` and saves write them

    @classmethod
    def of(cls, game: Game, players: Sequence[str] | None) -> Seats:
        """Seats that are not named go to a person first, and then to bots. Raises InputError."""
        named = [
            one if one in (HUMAN, *LEVELS) else str(_parsed(one, game)) for one in players or ()
        ]
        usual = [HUMAN, *["mcts"] * len(game.players)]
        return cls(game, tuple([*named, *usual[len(named) :]][: len(game.players)]))

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.names) if name == HUMAN]

    @property
    def bots(self) -> dict[int, Bot]:
        """By seat. Trained ones are still without their weights."""
        return {seat: self._bot(seat) for seat, name in enumerate(self.names) if name != HUMAN}

    def ready_bots(
        self, progress: Progress | None = None, cancelled: Callable[[], bool] | None = None
    ) -> dict[int, Bot]:
        """Trains first, if there is need. Raises RuleError or Cancelled."""
        bots = self.bots
        trained = ready(self.game, bots.values(), None, progress, cancelled)
        for seat, bot in zip(bots, trained, strict=True):
            if bot.model and (level := self._level(seat)):
                bot = evolve(bot, model=evolve(bot.model, temperature=level.temperature))
            bots[seat] = bot
        return bots

    def slips(self, state: State, seed: int) -> bool:
        """Whether the deciding bot moves at random this time. It rests on nothing secret."""
        level = self._level(state.current_player or 0)
        made = state.register("phase_decisions" if state.is_together else "decisions")
        lot = f"{seed} {made} {state.current_player} {state.legal_moves()}"
        return level is not None and random.Random(lot).random() < level.slips

    def _bot(self, seat: int) -> Bot:
        level = self._level(seat)
        return Bot("trained", level.simulations) if level else _parsed(self.names[seat], self.game)

    def _level(self, seat: int) -> Level | None:
        """A game's own strategy wins over a level of the same name."""
        own = {one.name.casefold() for one in self.game.rules.strategies}
        return None if self.names[seat] in own else LEVELS.get(self.names[seat])


def trained_already(game: Game) -> Bot | None:
    """The trained bot, unless it would have to be trained first."""
    try:
        return ready(game, [Bot("trained")], cancelled=lambda: True)[0]
    except Cancelled:
        return None


def hints(
    state: State, cancelled: Callable[[], bool] | None = None
) -> tuple[str, list[tuple[Move, float, float]]]:
    """Who advises, and the moves as `advise` ranks them: the trained bot, once there is one."""
    trained = trained_already(state.game)
    bot = evolve(trained, simulations=LEVELS["hard"].simulations) if trained else Bot("mcts")
    ranked = advise(state, 0, bot, cancelled)  # not the game's own seed, which is a secret
    return "the trained bot" if trained else "a search", ranked


def followed_through(state: State, move: Move, cancelled: Callable[[], bool] | None = None) -> Move:
    """A hint that begins a selection, with the rest of that selection."""
    head, picks = move, list[Move]()
    if selection := state.selection():
        head = evolve(move, text=selection.verb, parts=())
    elif move.text.endswith(GOES_ON):
        selection = (state := state.after(move)).selection()
        move = hints(state, cancelled)[1][0][0]
    if selection is None or (move.verb == "skip" and not move.parts):
        return move
    while move.parts:
        picks.append(move)
        if len(picks) == selection.most:
            break
        move = hints(state := state.after(move), cancelled)[1][0][0]
    parts = (*head.parts, *(pick.parts[0] for pick in picks))
    return evolve(head, text=selection.line(head.text.removesuffix(GOES_ON), picks), parts=parts)


def _parsed(name: str, game: Game) -> Bot:
    try:
        return parse_bot(name, game)
    except InputError as error:
        more = f"A person is `{HUMAN}`. `easy`, `fair` and `hard` are the trained bot."
        raise InputError(
            evolve(one, fix=f"{one.fix} {more}") for one in error.diagnostics
        ) from None
