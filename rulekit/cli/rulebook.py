"""`rulekit rulebook`."""

from __future__ import annotations

import click

from rulekit.cli import options, printing


@click.command("rulebook")
@options.file
@printing.html
@options.overrides
@printing.players
@printing.size
@printing.paper
def command(
    file: str,
    path: str,
    overrides: tuple[str, ...],
    players: str | None,
    size: str | None,
    paper: str | None,
) -> None:
    """Write a printable rulebook, with the pieces to cut out.

    For the cards alone, with backs or only those that changed, see `rulekit cards`.

    \b
    Example:
      rulekit rulebook duel --html duel.html --set start_hp=6
    """
    from rulekit.rulebook import Printing, rulebook_html
    from rulekit.source import write_atomically

    game = printing.open_to_print(file, overrides, players, path, size)
    write_atomically(path, rulebook_html(game, Printing(size, paper)).encode())
    click.echo(f"Wrote {path}. Open it in a browser, and print it at 100% scale.")
