"""`rulekit matchups`."""

from __future__ import annotations

from typing import Any

import click

from rulekit.cli import options
from rulekit.cli.lab import Request, lab_options


@click.command("matchups")
@options.file
@click.option("--decks", metavar="A,B", help="Play only these decks. [default: all]")
@lab_options(
    "Games for each pair; the experiments on cards grow with it. [default: sized to the game]",
    seats_decks=False,
)
def command(file: str, decks: str | None, **given: Any) -> None:
    """Play a game's decks against one another, and find the cards that matter.

    \b
    Example:
      rulekit matchups lanternfall --html matchups.html
    """
    from rulekit.lab.matchups.report import matchups
    from rulekit.lab.showing.exports import matchups_rows
    from rulekit.lab.showing.matchups_page import matchups_page

    request = Request(given)
    game = request.open(file)
    with request.settings() as settings:
        report = matchups(game, decks=decks, **settings)
    request.deliver(report, matchups_page(report), matchups_rows(report))
