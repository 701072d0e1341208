"""`rulekit new`: writes a working game to start from."""

from __future__ import annotations

import click


@click.command("new")
@click.argument("name")
@click.option("--from", "game", metavar="GAME", help="Copy a shipped game, or a rule file.")
def command(name: str, game: str | None) -> None:
    """Start a game of your own, as NAME.yaml.

    It is a small, commented game that already works, or with --from a copy of another. No file
    is ever overwritten.

    \b
    Example:
      rulekit new my-game
      rulekit new my-duel --from duel
    """
    from pathlib import Path

    from rulekit.present.names import quoted
    from rulekit.source.copying import start_game
    from rulekit.source.diagnostics import printable
    from rulekit.source.folders import PICTURE_SUFFIXES

    written = start_game(name, game)
    paths = [
        printable(str(path)) for path in written if path.suffix.lower() not in PICTURE_SUFFIXES
    ]
    if count := len(written) - len(paths):
        paths.append(f"{count:,} picture{'s' * (count > 1)}")
    file = quoted(Path(paths[0]))
    click.echo(f"Wrote {', '.join(paths)}. Next:")
    click.echo(f"  rulekit play {file}")
    click.echo(f"  rulekit validate {file} --watch")
    click.echo(f"  rulekit balance {file}")
