"""The public Game and State, on which everything that plays or shows a game stands."""

from rulekit.game.game import Game, Recipe, build_game, load
from rulekit.game.moves import IllegalMove, Move
from rulekit.game.saves import Saved, parse_save, read_save, write_save
from rulekit.game.state import State

__all__ = [
    "Game",
    "IllegalMove",
    "Move",
    "Recipe",
    "Saved",
    "State",
    "build_game",
    "load",
    "parse_save",
    "read_save",
    "write_save",
]
