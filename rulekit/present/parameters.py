"""A game's parameters, as controls that a person can move."""

from __future__ import annotations

from math import gcd

from rulekit.game import Game
from rulekit.game.words import Json


def controls(game: Game) -> dict[str, Json]:
    """By the names that `--set` takes. A seat that has a value of its own has its own control."""
    found = {}
    for one in game.rules.parameters.values():
        values = {}
        if len(one.own_seats) < len(game.players):
            but = f"Not for {', '.join(one.own_seats)}." * bool(one.own_seats)
            values[one.name] = one.value, f"{one.text} {but}".strip()
        for seat in one.own_seats:
            own = one.by_seat[game.players.index(seat)] if one.by_seat else one.value
            values[f"{one.name}.{seat}"] = own, one.text
        for name, (value, text) in values.items():
            # A slider would pull a value that lies between its steps onto one of them.
            step = one.step if one.low is None else gcd(one.step, value - one.low)
            bounds = {"low": one.low, "high": one.high, "step": step}
            found[name] = {"name": name, "value": value, **bounds, "text": text}
    return found
