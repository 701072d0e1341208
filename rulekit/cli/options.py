"""Arguments and options that several commands share."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from rulekit.engines import Engine
    from rulekit.game import Game

INTERRUPTED = 130  # the exit status, as a shell reports Ctrl-C
BOTS = "random, greedy, mcts, mcts:SIMULATIONS, trained, trained:SIMULATIONS, or a strategy"


def _complete_file(_: click.Context, __: click.Parameter, start: str) -> list[str]:
    from glob import escape, glob

    from rulekit.source import shipped_games

    names = [name for name in shipped_games() if name.startswith(start)]
    return [*names, *sorted(glob(escape(start) + "*"))]


file = click.argument("file", shell_complete=_complete_file)
optional_file = click.argument("file", required=False, shell_complete=_complete_file)
settings = click.option(
    "--set",
    "overrides",
    metavar="NAME=VALUE",
    multiple=True,
    help="Change a parameter, or any field by its path. Repeatable.",
)
seed = click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), help="Fixes the dice and the bots."
)
jobs = click.option("--jobs", type=click.IntRange(1, 256), help="Cores to use. [default: all]")
players = click.option(
    "--players",
    metavar="A,B",
    help=f"Who sits in each seat: human, easy, fair, hard, {BOTS}.",
)
engine = click.option(
    "--engine", type=click.Choice(["native", "interpreter"]), default="native", show_default=True
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def overrides(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--set` and `--decks`. The command gets both as `overrides`."""

    @wraps(command)
    def seated(decks: str | None, **given: Any) -> None:
        if decks is not None:
            from rulekit.source.overrides import seating

            names, seats = decks.split(","), bot_seats(seats_of(given.get("players")))
            if seats and len(names) > len(seats):
                message = f"--decks names {len(names)} decks, and --players {len(seats)} seats."
                raise click.UsageError(message)
            given["overrides"] = (*given["overrides"], seating(names))
        command(**given)

    help_ = "The deck of each seat, or one for all; `any` draws one. [default: drawn for each game]"
    return settings(click.option("--decks", metavar="A,B", help=help_)(seated))


def seats_of(players: str | None) -> list[str] | None:
    return None if players is None else [name.strip().lower() for name in players.split(",")]


def bot_seats(seats: list[str] | None) -> list[str] | None:
    """A single bot plays every seat, and so does not set how many there are."""
    return seats if len(seats or ()) > 1 else None


def open_game(
    file: str, overrides: Sequence[str], seats: Sequence[str] | None, engine: Engine = "native"
) -> Game:
    from rulekit.game import load

    return load(file, overrides=overrides, players=len(seats) if seats else None, engine=engine)


def chosen_seed(seed: int | None) -> int:
    """Draws one if none is given, and says which."""
    if seed is None:
        from rulekit.bots import draw_seed

        seed = draw_seed()
        click.echo(f"Seed: {seed}", err=True)
    return seed


def check_not_own(path: str | None, game: Game, option: str) -> None:
    """What a command writes must not take the place of the rules, or of a sheet of cards."""
    if path and os.path.exists(path) and any(one.samefile(path) for one in game.source.paths):
        message = f"{path} is one of the game's own files. Choose another name."
        raise click.BadParameter(message, param_hint=option)
