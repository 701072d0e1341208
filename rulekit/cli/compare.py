"""`rulekit compare`."""

from __future__ import annotations

from typing import Any

import click

from rulekit.cli import options
from rulekit.cli.lab import Request, lab_options


@click.command("compare")
@options.file
@click.argument("other", required=False)
@click.option("--against", metavar="GIT_REVISION", help="Compare FILE with how it was then.")
@lab_options("Games of each. [default: about a minute in all]")
def command(file: str, other: str | None, against: str | None, **given: Any) -> None:
    """Tell whether a change to the rules made the game better.

    It goes from FILE to OTHER, from FILE to FILE with --set, or from a git revision to FILE.
    --set always applies to the second of the two, and --decks to both.

    \b
    Examples:
      rulekit compare duel --set start_hp=5
      rulekit compare my-game.yaml --against HEAD
    """
    request = Request(given)
    if other is not None and against is not None:
        raise click.UsageError("Give either OTHER or --against, and not both.")
    if other is None and against is None and not request.changes:
        raise click.UsageError(
            f"Compare {file} with what? Add another file, --set NAME=VALUE, or --against HEAD."
        )
    from rulekit.lab.changes import load_revision
    from rulekit.lab.comparison import compare
    from rulekit.lab.showing.compare_page import compare_page
    from rulekit.lab.showing.exports import compare_rows

    after = request.open(file if other is None else other)
    before = load_revision(after, against) if against is not None else None
    before = before or request.open(file, request.seating)
    with request.settings() as settings:
        report = compare(before, after, **settings)
    request.deliver(report, compare_page(report), compare_rows(report))
