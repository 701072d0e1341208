"""`rulekit sweep`."""

from __future__ import annotations

from typing import Any

import click

from rulekit.cli import options
from rulekit.cli.lab import Request, lab_options


@click.command("sweep")
@options.file
@click.option(
    "--vary",
    metavar="NAME=A..B",
    multiple=True,
    required=True,
    help="Also NAME=A..B:STEP, NAME=A,B,C, or NAME for its own range. Once or twice.",
)
@lab_options("Games at each point. [default: sized to the game]")
def command(file: str, vary: tuple[str, ...], **given: Any) -> None:
    """Map how a game changes with one or two of its numbers.

    \b
    Example:
      rulekit sweep duel --vary start_hp=4..10 --html sweep.html
    """
    from rulekit.lab.searching.numbers import read_variations
    from rulekit.lab.searching.sweeping import sweep
    from rulekit.lab.showing.exports import sweep_rows
    from rulekit.lab.showing.search_pages import sweep_page

    request = Request(given)
    game = request.open(file)
    values = read_variations(game, vary)
    with request.settings() as settings:
        report = sweep(game, values, **settings)
    request.deliver(report, sweep_page(report), sweep_rows(report))
