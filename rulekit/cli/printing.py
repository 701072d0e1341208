"""What `rulekit rulebook` and `rulekit cards` share."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from rulekit.cli import options

if TYPE_CHECKING:
    from rulekit.game import Game

html = click.option("--html", "path", metavar="F", required=True, help="The file to write.")
players = click.option(
    "--players",
    metavar="N",
    help="How many seats to print pieces for, where a game allows several. Or as for play.",
)
size = click.option(
    "--size",
    type=click.Choice(["poker", "bridge", "mini", "square"], case_sensitive=False),
    help="Of every card. [default: as `faces` says, or poker]",
)
paper = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    help="[default: sheets that fit either]",
)


def open_to_print(
    file: str, overrides: tuple[str, ...], players: str | None, path: str, size: str | None
) -> Game:
    """Warns of words that will be too small, and refuses to write over the game's own files."""

    from rulekit.present.faces.cramped import warn_of_long_texts
    from rulekit.present.pictures.loading import load_with_art
    from rulekit.source import Report

    seats = options.seats_of(players) or []
    count = int(seats[0]) if len(seats) == 1 and seats[0].isdecimal() else len(seats) or None
    game, report = load_with_art(file, overrides, count), Report()
    options.check_not_own(path, game, "--html")
    warn_of_long_texts(game, report, size)
    for warning in report.diagnostics:
        click.echo(str(warning), err=True)
    return game
