"""`rulekit replay`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from rulekit.cli import options

if TYPE_CHECKING:
    from rulekit.engines import Engine


@click.command("replay")
@click.argument("saved", metavar="F", type=click.Path(readable=False))
@click.option(
    "--trace",
    is_flag=True,
    help="Show every secret, and each rule that ran with its file and line. Checks invariants.",
)
@click.option("--test", metavar="TITLE", help="Print the game as a test with this title instead.")
@options.engine
def command(saved: str, trace: bool, test: str | None, engine: Engine) -> None:
    """Show a saved game again.

    \b
    Example:
      rulekit replay duel.save.json --trace
    """
    from rulekit.game import read_save
    from rulekit.terminal.play.replay import replay, show_as_test

    if test is None:
        replay(read_save(saved, engine), trace=trace)
    else:
        show_as_test(read_save(saved, engine), test)
