"""Where a value can differ by seat: a seat's name is a key of a parameter or of a player's stat.

start_hp: {value: 10, South: 8}
hp: {start: 10, South: 12}
"""

from __future__ import annotations

import re
from collections.abc import Sequence as Steps

from attrs import evolve

from rulekit.source.diagnostics import Report
from rulekit.source.limits import MAX_PLAYERS
from rulekit.source.nodes import Mapping, Node, Scalar, Sequence, spaced

_ORDINARY_KEYS = {("params",): "value", ("stats", "player"): "start"}
_OTHER_KEYS = {"value": ("range", "step", "text"), "start": ("range", "holds", "shown", "text")}


def ordinary_key(path: Steps[str]) -> str:
    """The key of the value for seats that have none of their own, in what this path leads to.

    Empty if the path leads to something that cannot differ by seat.
    """
    return _ORDINARY_KEYS.get(tuple(path[:-1]), "")


def is_seat_key(name: str, ordinary: str) -> bool:
    return name != ordinary and name not in _OTHER_KEYS[ordinary]


def seat_keys(node: Node | None, ordinary: str) -> list[str]:
    """The keys of a parameter or a stat that can only be meant as seats."""
    names = node.names() if isinstance(node, Mapping) else []
    return [name for name in names if is_seat_key(name, ordinary)]


def seat_names(root: Mapping) -> list[str]:
    """Every seat that the game can have, as far as `players` can be read."""
    players = root.get("players")
    if isinstance(players, Mapping):
        return players.names()
    if isinstance(players, Sequence):
        return [item.text for item in players.items if isinstance(item, Scalar)]
    most = players and re.search(r"([0-9]{1,9})\s*$", players.text)
    return [f"P{seat + 1}" for seat in range(min(int(most[1]), MAX_PLAYERS) if most else 0)]


def in_full(node: Node, ordinary: str, key: Scalar) -> Mapping:
    """The long form of a value: `hp: 10` is short for `hp: {start: 10}`."""
    if isinstance(node, Mapping):
        return node
    return Mapping(((Scalar(ordinary, key.place), node),), node.place)


def with_seats_raised(node: Node, ordinary: str, report: Report) -> Node:
    """`{start: {South: 12}}` as `{South: 12}`, which leaves a base's `start` to the other seats."""
    seats = node.get(ordinary) if isinstance(node, Mapping) else None
    if not (isinstance(node, Mapping) and isinstance(seats, Mapping) and seats.pairs):
        return node
    pairs = [pair for pair in node.pairs if spaced(pair[0].text) != ordinary]
    for key, value in seats.pairs:
        if not is_seat_key(key.text, ordinary):
            message = f"`{key.text}` cannot stand under `{ordinary}`, where each key is a seat."
            report.error(key.place, "unknown-key", message, f"Write it beside `{ordinary}`.")
        elif node.pair(key.text):
            report.error(key.place, "duplicate-key", f"`{key.text}` is given twice.", "Keep one.")
        else:
            pairs.append((key, value))
    return evolve(node, pairs=tuple(pairs))
