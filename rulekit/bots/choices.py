"""Asks a bot about one decision of a game in progress."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterable

from attrs import evolve

from rulekit.bots.bot import Bot
from rulekit.bots.readiness import ready
from rulekit.bots.workshop import workshop_for
from rulekit.core.build import signed
from rulekit.core.nodes import Trap
from rulekit.game import Game, Move, State

_SCORE_UNIT = 1_000_000
_MCTS = Bot("mcts")
_INTERPRETED_SIMULATIONS = 100  # a native second's worth would keep a person waiting for minutes


def choose_move(
    state: State, bot: Bot, seed: int, cancelled: Callable[[], bool] | None = None
) -> Move:
    """The bot's move, which depends only on the seed and on what the deciding seat knows.

    Raises Cancelled soon after `cancelled()` turns true, and RuleError if a search meets one.
    """
    moves = _legal_moves(state)
    if len(moves) == 1:
        return moves[0]
    if bot != Bot("random"):
        return _search(state, bot, seed, cancelled)[0][0]
    made = state.known_decisions(state.current_player)
    moves.sort(key=str)
    return random.Random(f"{seed} {made} {' '.join(map(str, moves))}").choice(moves)


def advise(
    state: State, seed: int, bot: Bot = _MCTS, cancelled: Callable[[], bool] | None = None
) -> list[tuple[Move, float, float]]:
    """Each move that a search tried, best first, with its share of the simulations and its score.

    A score runs from 0 for a sure loss to 1 for a sure win. A forced move is not searched, and
    scores 0.5.
    """
    moves = _legal_moves(state)
    if len(moves) == 1:
        return [(moves[0], 1.0, 0.5)]
    ranked = _search(state, bot, seed, cancelled)
    total = sum(visits for _, visits, _ in ranked)
    if not total:
        return [(ranked[0][0], 1.0, 0.5)]
    return [(move, visits / total, score) for move, visits, score in ranked if visits]


def search_effort(game: Game, positions: Iterable[State], simulations: int, most: int) -> int:
    """The work of searching these positions, in the search's own unit. Each stops at `most`."""
    bot, total = Bot("mcts", simulations), 0
    workshop = workshop_for(game, [bot])
    with workshop.machine(workshop.memory.size_for(bot)) as machine:
        workshop.seat(machine, dict.fromkeys(game.rules.seats, bot))
        for state in positions:
            machine.write(game.compiled.layout.at["STATE"], state.words)
            try:
                machine.call("begin_thinking", 0)
                machine.call("search_on", most)
            except Trap as trap:
                raise game.failure(trap, machine, state.seed) from None
            total += machine.read(workshop.memory.register("search", "effort"), 1)[0]
    return total


def values_of(game: Game, bot: Bot, positions: Iterable[State]) -> list[float]:
    """What each position is worth to its decider, by a trained bot that has its weights."""
    workshop, values = workshop_for(game, [bot]), []
    with workshop.machine(workshop.memory.size_for(bot)) as machine:
        workshop.seat(machine, dict.fromkeys(game.rules.seats, bot))
        for state in positions:
            machine.write(game.compiled.layout.at["STATE"], state.words)
            try:
                values.append(machine.call("decider_score") / _SCORE_UNIT)
            except Trap as trap:
                raise game.failure(trap, machine, state.seed) from None
    return values


def _legal_moves(state: State) -> list[Move]:
    if state.current_player is None:
        raise ValueError("The game is over, so there is no move to choose.")
    return state.legal_moves()


def _search(
    state: State, bot: Bot, seed: int, cancelled: Callable[[], bool] | None
) -> list[tuple[Move, int, float]]:
    game, moves = state.game, {move.index: move for move in state.legal_moves()}
    if (bot.kind, bot.simulations, game.engine) == ("mcts", None, "interpreter"):
        bot = evolve(bot, simulations=max(_INTERPRETED_SIMULATIONS, len(moves)))
    [bot] = ready(game, [bot], cancelled=cancelled)
    workshop = workshop_for(game, [bot])
    with workshop.machine(workshop.memory.size_for(bot)) as machine:
        workshop.seat(machine, dict.fromkeys(game.rules.seats, bot))
        machine.write(game.compiled.layout.at["STATE"], state.words)
        try:
            machine.call("begin_thinking", signed(seed))
            workshop.work(machine, "search_on", cancelled)
        except Trap as trap:
            raise game.failure(trap, machine, state.seed) from None
        count = machine.read(workshop.memory.register("search", "candidates"), 1)[0]
        return [
            (
                moves[option],
                machine.call("candidate_visits", place),
                machine.call("candidate_score", place) / _SCORE_UNIT,
            )
            for place in range(count)
            if (option := machine.call("candidate_option", place)) in moves
        ]
