"""`rulekit balance`."""

from __future__ import annotations

from typing import Any

import click

from rulekit.cli import options
from rulekit.cli.lab import Request, lab_options


@click.command("balance")
@options.file
@click.option(
    "--thorough",
    is_flag=True,
    help="Train twice the learners for twice as long, and play on to know worths within 5 points.",
)
@click.option(
    "--per-card",
    is_flag=True,
    help="With --csv, give one row for each card or other entry, to paste beside a spreadsheet's.",
)
@lab_options("Main games; the other experiments grow with it. [default: sized to the game]")
def command(file: str, thorough: bool, per_card: bool, **given: Any) -> None:
    """Report on a game's balance: seats, length, skill, entries and targets.

    Exits 1 if a target is missed.

    \b
    Example:
      rulekit balance duel --set burn_damage=5 --html duel.html
    """
    from rulekit.lab.report import balance
    from rulekit.lab.showing.balance_page import balance_page
    from rulekit.lab.showing.entry_rows import entry_rows
    from rulekit.lab.showing.exports import balance_rows

    if per_card and not given["csv"]:
        raise click.UsageError("--per-card is a layout for --csv. Add --csv, or --csv FILE.")
    request = Request(given)
    game = request.open(file)
    with request.settings() as settings:
        report = balance(game, thorough=thorough, **settings)
    rows = entry_rows(report, game) if per_card else balance_rows(report)
    request.deliver(report, balance_page(report), rows)
    if not report["ok"]:
        raise click.exceptions.Exit(1)
