"""The kinds of bot, and how they are written."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal

from attrs import frozen

from rulekit.source import refuse_option
from rulekit.source.diagnostics import suggest

KINDS: tuple[Literal["random", "greedy", "mcts"], ...] = ("random", "greedy", "mcts")
_MAX_SIMULATIONS = 10_000_000


@frozen
class Bot:
    kind: Literal["random", "greedy", "mcts"]
    simulations: int | None = None  # for each decision of `mcts`; None is about a second's worth

    def __str__(self) -> str:
        return f"{self.kind}:{self.simulations}" if self.simulations else self.kind


def parse_bot(spec: str) -> Bot:
    """Reads `random`, `greedy`, `mcts` or `mcts:200`. Raises InputError."""
    name, colon, number = (part.strip() for part in spec.casefold().partition(":"))
    forms = "A bot is `random`, `greedy`, `mcts`, or `mcts:200` for 200 simulations a decision."
    kind = next((kind for kind in KINDS if kind == name), None)
    if kind is None:
        near = suggest(name, KINDS)
        fix = f"{near} {forms}" if near.endswith("?") else forms
        refuse_option("--players", f"There is no bot `{spec.strip()}`.", fix)
    if not colon:
        return Bot(kind)
    if kind != "mcts":
        refuse_option("--players", f"`{kind}` takes no number.", forms)
    if not re.fullmatch("[0-9]{1,9}", number) or not 1 <= int(number) <= _MAX_SIMULATIONS:
        message = f"`{number}` is not a number of simulations from 1 to {_MAX_SIMULATIONS:,}."
        refuse_option("--players", message, forms)
    return Bot(kind, int(number))


def seat_bots(players: str | Iterable[Bot | str] | None, seats: int) -> tuple[Bot, ...]:
    """One bot for each seat, `random` unless given. A single one plays every seat."""
    given = players.split(",") if isinstance(players, str) else players or ["random"]
    bots = tuple(parse_bot(str(one)) for one in given)
    if len(bots) not in (1, seats):
        message = f"This game has {seats} seats, but {len(bots)} players are named."
        refuse_option("--players", message, "Name one for each seat, or one for them all.")
    return bots * (seats // len(bots))
