"""The rule files that ship with rulekit."""

from functools import cache
from pathlib import Path

import rulekit

GAMES = Path(__file__).parents[2] / "games"
FILES = {
    path.stem: path
    for path in sorted(GAMES.rglob("*.yaml"))
    if not path.name.endswith(".tests.yaml")
}


@cache
def shipped(name, players=None):
    return rulekit.load(FILES[name], players=players)


def texts(state):
    return [str(move) for move in state.legal_moves()]


def seen(state, seat, name, owner=None):
    """The kinds in a zone, with None for each that the seat cannot see."""
    zones = {(zone["name"], zone["owner"]): zone for zone in state.view(seat)["zones"]}
    return [piece.get("kind") for piece in zones[name, owner]["pieces"]]
