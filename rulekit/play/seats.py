"""Who sits in each seat, and the bots that play and advise them."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from attrs import evolve, frozen

from rulekit.bots import Bot, Cancelled, advise, parse_bot
from rulekit.bots.readiness import Progress, ready
from rulekit.game import Game, Move, State
from rulekit.source import InputError

HUMAN = "human"
# Each is the trained bot: how near to the best a move must be for it to take it, and its search.
LEVELS = {"easy": (0.15, None), "fair": (0.025, None), "hard": (0.001, 200)}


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
        return {
            seat: Bot("trained", LEVELS[name][1])
            if self._is_level(name)
            else _parsed(name, self.game)
            for seat, name in enumerate(self.names)
            if name != HUMAN
        }

    def ready_bots(
        self, progress: Progress | None = None, cancelled: Callable[[], bool] | None = None
    ) -> dict[int, Bot]:
        """Trains first, if there is need. Raises RuleError or Cancelled."""
        bots = self.bots
        for seat, bot in zip(
            bots, ready(self.game, bots.values(), None, progress, cancelled), strict=True
        ):
            if bot.model and self._is_level(self.names[seat]):
                bot = evolve(bot, model=evolve(bot.model, temperature=LEVELS[self.names[seat]][0]))
            bots[seat] = bot
        return bots

    def _is_level(self, name: str) -> bool:
        """A game's own strategy wins over a level of the same name."""
        return name in LEVELS and all(
            one.name.casefold() != name for one in self.game.rules.strategies
        )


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
    bot = evolve(trained, simulations=LEVELS["hard"][1]) if trained else Bot("mcts")
    ranked = advise(state, 0, bot, cancelled)  # not the game's own seed, which is a secret
    return "the trained bot" if trained else "a search", ranked


def _parsed(name: str, game: Game) -> Bot:
    try:
        return parse_bot(name, game)
    except InputError as error:
        more = f"A person is `{HUMAN}`. `easy`, `fair` and `hard` are the trained bot."
        raise InputError(
            evolve(one, fix=f"{one.fix} {more}") for one in error.diagnostics
        ) from None
