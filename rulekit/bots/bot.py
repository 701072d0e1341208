"""The kinds of bot, and how they are written."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from attrs import evolve, field, frozen

from rulekit.source import refuse_option
from rulekit.source.diagnostics import suggest

if TYPE_CHECKING:
    from rulekit.bots.learning.model import Model
    from rulekit.game import Game

Kind: TypeAlias = Literal["random", "greedy", "mcts", "trained"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_MAX_SIMULATIONS = 10_000_000
_FORMS = (
    "A bot is `random`, `greedy`, `mcts`, or `mcts:200` for 200 simulations a decision; "
    "or `trained`, which learns the game first, or `trained:200`."
)


@frozen
class Bot:
    """Only `kind` and `simulations` are public."""

    kind: Kind
    # For each decision. None is about a second's worth for `mcts`, and no search for `trained`.
    simulations: int | None = None
    strategy: str | None = None  # of the rule file: the bot decides only what that leaves open
    model: Model | None = field(default=None, repr=False)  # what a trained bot has learned

    def __str__(self) -> str:
        if self.strategy:
            return self.strategy
        return f"{self.kind}:{self.simulations}" if self.simulations else self.kind


def parse_bot(spec: str, game: Game | None = None) -> Bot:
    """Reads `greedy`, `mcts:200` and the like, or one of a game's strategies. Raises InputError."""
    name, colon, number = (part.strip() for part in spec.casefold().partition(":"))
    strategies = {one.name.casefold(): one for one in game.rules.strategies} if game else {}
    forms = _FORMS
    if strategies:
        names = ", ".join(f"`{one.name}`" for one in strategies.values())
        forms += f" This game's strategies are {names}."
    kind = next((kind for kind in KINDS if kind == name), None)
    strategy = strategies.get("_".join(name.split()))
    if colon and (strategy or kind in ("random", "greedy")):
        refuse_option("--players", f"`{name}` takes no number.", forms)
    if strategy:
        return evolve(parse_bot(strategy.otherwise), strategy=strategy.name)
    if kind is None:
        near = suggest(name, [*KINDS, *strategies])
        fix = f"{near} {forms}" if near.endswith("?") else forms
        refuse_option("--players", f"There is no bot `{spec.strip()}`.", fix)
    if not colon:
        return Bot(kind)
    if not re.fullmatch("[0-9]{1,9}", number) or not 1 <= int(number) <= _MAX_SIMULATIONS:
        message = f"`{number}` is not a number of simulations from 1 to {_MAX_SIMULATIONS:,}."
        refuse_option("--players", message, forms)
    return Bot(kind, int(number))


def seat_bots(
    players: str | Iterable[Bot | str] | None, seats: int, game: Game | None = None
) -> tuple[Bot, ...]:
    """One bot for each seat, `random` unless given. A single one plays every seat."""
    given = players.split(",") if isinstance(players, str) else players or ["random"]
    bots = tuple(
        one if isinstance(one, Bot) and one.model else parse_bot(str(one), game) for one in given
    )
    if len(bots) not in (1, seats):
        message = f"This game has {seats} seats, but {len(bots)} players are named."
        refuse_option("--players", message, "Name one for each seat, or one for them all.")
    return bots * (seats // len(bots))
