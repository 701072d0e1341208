"""Chooses the bots and the number of games from counts of work, so that a seed fixes a report."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from attrs import evolve

from rulekit.bots import Batch, Bot, reuse, run_batch, seat_bots
from rulekit.bots.readiness import is_untrained
from rulekit.game import Game
from rulekit.lab.measuring.samples import effort_of
from rulekit.lab.playing.panel import LEARNERS, Panel, Trainer
from rulekit.source import RuleError

Players = str | Iterable[Bot | str] | None

MINUTE = 85e9  # of two cores, in the bots' own unit of effort
_SIMULATIONS = (256, 128, 64, 32, 16, 8)
_SEARCHED_GAMES = 2000  # that a plain `mcts` should be able to play in a minute
_FEWEST_GAMES, _MOST_GAMES = 40, 20_000
_PILOT_GAMES, _PILOT_EFFORT, _PILOT_SIMULATIONS = 24, 2e8, 16


def game_effort(game: Game, panel: Panel) -> float:
    """The work in one game, from a few whose seeds never change."""
    reuse(game)
    total = games = 0
    while games < _PILOT_GAMES and total < _PILOT_EFFORT:
        total += effort_of(run_batch(Batch(game.recipe, panel.table(games), 0, games, 1)))
        games += 1
    return total / games


def games_within(work: float, effort: float) -> int:
    """A round number of games that take this much work, within bounds."""
    count = int(min(max(work / effort, _FEWEST_GAMES), _MOST_GAMES))
    return count - count % int(10 ** max(len(str(count)) - 2, 1))


def sized_search(game: Game, effort: float) -> Bot:
    """The deepest search whose games take no more than this, or else the shallowest."""
    pilot = Panel.of([Bot("mcts", _PILOT_SIMULATIONS)] * len(game.players))
    each = game_effort(game, pilot) / _PILOT_SIMULATIONS
    return Bot("mcts", next((n for n in _SIMULATIONS if n * each <= effort), _SIMULATIONS[-1]))


def choose_bots(game: Game, players: Players) -> tuple[Bot, ...]:
    """A plain `mcts` is sized to the game, since its usual second a move would take days."""
    bots = seat_bots(players or "trained", len(game.players), game)
    if Bot("mcts") not in bots:
        return bots
    search = sized_search(game, MINUTE / _SEARCHED_GAMES)
    return tuple(search if bot == Bot("mcts") else bot for bot in bots)


def cast_panels(
    trainer: Trainer,
    games: Sequence[Game],
    players: Players,
    times: int = 1,
    *,
    are_alike: bool = True,
) -> list[Panel]:
    """The first game's bots for each, with equal practice; `times` as many, and as long.

    If they `are_alike`, the games' learners have the same seeds.
    """
    bots = choose_bots(games[0], players)
    try:
        practice = times * trainer.usual_practice(games[0], bots)
        count = times * LEARNERS
        return [
            evolve(trainer, first_seed=trainer.first_seed + (not are_alike) * at * count).panel(
                one, seated(bots, one), practice, count
            )
            for at, one in enumerate(games)
        ]
    except RuleError as error:
        if not is_endless(error):
            raise
    return [Panel.of(seated(without_learning(bots), one)) for one in games]


def is_endless(error: RuleError) -> bool:
    """Whether training failed only because no game ends, which is for a report to say."""
    return error.diagnostics[0].code == "never-ends"


def without_learning(bots: Sequence[Bot]) -> list[Bot]:
    return [Bot("mcts", _SIMULATIONS[-1]) if is_untrained(bot) else bot for bot in bots]


def seated(bots: Sequence[Bot], game: Game) -> Sequence[Bot]:
    """For a game that may have another number of seats."""
    return bots if len(bots) == len(game.players) else [bots[0]] * len(game.players)
