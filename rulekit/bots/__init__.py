"""Bots for any game: one move at a time, or batches of seeded games on every core."""

from rulekit.bots.batches import Batch, draw_seed, game_seed, reuse, run_batch
from rulekit.bots.bot import Bot, parse_bot, seat_bots
from rulekit.bots.choices import advise, choose_move, search_effort
from rulekit.bots.results import Detail, Results, Sums, merge, move_name
from rulekit.bots.runner import Runner
from rulekit.bots.simulation import simulate
from rulekit.bots.workshop import Cancelled

__all__ = [
    "Batch",
    "Bot",
    "Cancelled",
    "Detail",
    "Results",
    "Runner",
    "Sums",
    "advise",
    "choose_move",
    "draw_seed",
    "game_seed",
    "merge",
    "move_name",
    "parse_bot",
    "reuse",
    "run_batch",
    "search_effort",
    "seat_bots",
    "simulate",
]
