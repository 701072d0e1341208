"""Chooses the bots and the number of games from counts of work, so that a seed fixes a report."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator

from attrs import frozen

from rulekit.bots import Batch, Bot, reuse, run_batch, search_effort, seat_bots
from rulekit.game import Game, State

Players = str | Iterable[Bot | str] | None

_MINUTE = 110e9  # of two cores, in the search's own unit of effort: roughly a nanosecond
# The bots get the most simulations with which they can still play this many games in a minute.
_SIMULATIONS = {256: 5000, 128: 5000, 64: 5000, 32: 5000, 16: 1200}
_FEWEST_SIMULATIONS = 8
_FEWEST_GAMES, _MOST_GAMES = 40, 20_000
_PILOT_GAMES, _PILOT_SIMULATIONS, _PILOT_DECISIONS, _PILOT_SEARCHES = 6, 16, 400, 24
_MOVE_EFFORT = 2000


@frozen
class Budget:
    bots: tuple[Bot, ...]
    effort: float  # of one game between them
    names_entries: bool  # whether any option did, in the pilot

    def games(self, parts: float) -> int:
        """How many games fit in each of this many equal parts of a minute."""
        count = int(min(max(_MINUTE / parts / self.effort, _FEWEST_GAMES), _MOST_GAMES))
        return count - count % int(10 ** max(len(str(count)) - 2, 1))


def plan_budget(game: Game, players: Players = None) -> Budget:
    """A plain `mcts` is the lab's own choice, since its usual second a move would take days."""
    seats = len(game.players)
    wanted = seat_bots(players or "mcts", seats, game)
    reuse(game)
    pilot = run_batch(Batch(game.recipe, [Bot("mcts", 4)] * seats, 0, 0, _PILOT_GAMES, detail=True))
    assert pilot.detail
    moving = _MOVE_EFFORT * (pilot.decisions.mean + 10)
    thinking = sum(pilot.detail.choices) / pilot.games * _simulation_effort(game)
    fitting = (n for n, games in _SIMULATIONS.items() if (moving + n * thinking) * games <= _MINUTE)
    usual = Bot("mcts", next(fitting, _FEWEST_SIMULATIONS))
    bots = tuple(usual if bot == Bot("mcts") else bot for bot in wanted)
    simulations = [0 if bot.kind == "random" else bot.simulations or 32 for bot in bots]
    return Budget(bots, moving + thinking * sum(simulations) / seats, bool(pilot.detail.offered))


def _simulation_effort(game: Game) -> float:
    """The mean effort of one simulation, in short searches all through some random games."""
    positions = list(_positions(game))
    positions = random.Random(0).sample(positions, min(len(positions), _PILOT_SEARCHES))
    total = search_effort(game, positions, _PILOT_SIMULATIONS, int(_MINUTE / 1000))
    return total / max(len(positions), 1) / _PILOT_SIMULATIONS


def _positions(game: Game) -> Iterator[State]:
    for seed in range(2):
        state, dice = game.new_state(seed), random.Random(seed)
        options = len(state.legal_moves())
        for _ in range(_PILOT_DECISIONS):
            if not options:
                break
            if options > 1:
                yield state.clone()
            options = state.run("choose", dice.randrange(options))
