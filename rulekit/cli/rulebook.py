"""`rulekit rulebook`."""

from __future__ import annotations

import click

from rulekit.cli import options


@click.command("rulebook")
@options.file
@click.option("--html", "path", metavar="F", required=True, help="The file to write.")
@options.overrides
@click.option(
    "--players",
    metavar="N",
    help="How many seats to print pieces for, where a game allows several. Or as for play.",
)
def command(file: str, path: str, overrides: tuple[str, ...], players: str | None) -> None:
    """Write a printable rulebook, with the pieces to cut out.

    \b
    Example:
      rulekit rulebook duel --html duel.html --set start_hp=6
    """
    from pathlib import Path

    from rulekit.present.pictures.loading import load_with_art
    from rulekit.rulebook import rulebook_html
    from rulekit.source import write_atomically

    seats = options.seats_of(players) or []
    count = int(seats[0]) if len(seats) == 1 and seats[0].isdecimal() else len(seats) or None
    game = load_with_art(file, overrides, count)
    if Path(path).exists() and any(map(Path(path).samefile, game.source.paths)):
        raise click.BadParameter(
            f"{path} is one of the game's own files. Choose another name.", param_hint="--html"
        )
    write_atomically(path, rulebook_html(game).encode())
    click.echo(f"Wrote {path}. Open it in a browser, and print it at 100% scale.")
