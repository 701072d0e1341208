"""`rulekit simulate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from rulekit.cli import options

if TYPE_CHECKING:
    from rulekit.engines import Engine


@click.command("simulate")
@options.file
@click.option("--games", type=click.IntRange(1, 10**12), default=1000, show_default=True)
@click.option(
    "--players",
    metavar="A,B",
    help=f"The bot in each seat: {options.BOTS}. [default: random]",
)
@options.overrides
@options.seed
@options.jobs
@options.engine
@options.as_json
def command(
    file: str,
    games: int,
    players: str | None,
    overrides: tuple[str, ...],
    seed: int | None,
    jobs: int | None,
    engine: Engine,
    as_json: bool,
) -> None:
    """Play bots against one another, and count what happens.

    Ctrl-C stops, and prints the games played so far.

    \b
    Example:
      rulekit simulate duel --games 10000 --set start_hp=5
    """
    from rulekit.bots import seat_bots, simulate
    from rulekit.terminal.progress import progress_bar
    from rulekit.terminal.training import with_training

    seats = options.seats_of(players)
    game = options.open_game(file, overrides, options.bot_seats(seats), engine)
    bots = with_training(game, seat_bots(seats, len(game.players), game), jobs)
    seed = options.chosen_seed(seed)
    with progress_bar("Playing", games) as progress:
        counted = simulate(game, games, bots, seed, jobs, progress)
    if as_json:
        import json

        click.echo(json.dumps(counted, indent=1))
    else:
        from rulekit.terminal.simulation import show_simulation

        show_simulation(game, counted)
    if counted["interrupted"]:
        click.echo(f"Stopped after {counted['games']:,} of {games:,} games.", err=True)
        raise click.exceptions.Exit(options.INTERRUPTED)
