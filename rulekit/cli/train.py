"""`rulekit train`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from rulekit.cli import options

if TYPE_CHECKING:
    from rulekit.engines import Engine


@click.command("train")
@options.file
@click.option(
    "--games",
    type=click.IntRange(1, 10**9),
    help="Games of practice. [default: about half a minute's worth on two cores]",
)
@click.option(
    "--seats", type=click.IntRange(1, 8), help="How many play. [default: the game's fewest]"
)
@options.overrides
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=0, help="[default: 0]")
@options.jobs
@options.engine
@options.as_json
def command(
    file: str,
    games: int | None,
    seats: int | None,
    overrides: tuple[str, ...],
    seed: int,
    jobs: int | None,
    engine: Engine,
    as_json: bool,
) -> None:
    """Teach a bot a game by self-play, and show what it learned.

    It then plays as `trained` in every command, until the rules change.

    \b
    Example:
      rulekit train runebags
    """
    from rulekit.bots.learning.report import train_and_report
    from rulekit.game import load
    from rulekit.terminal.progress import stage_progress

    game = load(file, overrides=overrides, players=seats, engine=engine)
    with stage_progress("Looking at the game") as progress:
        report = train_and_report(game, games, seed, jobs, progress)
    if as_json:
        import json

        click.echo(json.dumps(report, indent=1))
    else:
        from rulekit.terminal.training import show_training

        show_training(report)
    if report["cache"] is None:
        warning = "The bot could not be kept. Set RULEKIT_CACHE to a folder that you can write."
        click.echo(warning, err=True)
