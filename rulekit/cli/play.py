"""`rulekit play`."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulekit.cli import options

if TYPE_CHECKING:
    from rulekit.engines import Engine
    from rulekit.play.match import Match


@click.command("play")
@options.optional_file
@options.players
@options.overrides
@options.seed
@click.option("--save", metavar="F", help="Save the game in this file after each move.")
@click.option("--resume", metavar="F", help="Go on with a saved game, under its saved rules.")
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="The folder for pictures that the game draws. [default: this one]",
)
@click.option("--web", is_flag=True, help="Play in a browser.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port for --web.")
@options.engine
def command(
    file: str | None,
    players: str | None,
    overrides: tuple[str, ...],
    seed: int | None,
    save: str | None,
    resume: str | None,
    out: Path | None,
    web: bool,
    port: int | None,
    engine: Engine,
) -> None:
    """Play a game, against bots or other people.

    You take the first seat and `mcts` the others, unless --players says otherwise. `easy`, `fair`
    and `hard` are opponents that learn the game first. Moves can be piped in, one a line.

    \b
    Examples:
      rulekit play duel --players human,easy
      rulekit play runebags --players human,human --save tonight.json
      rulekit play --resume tonight.json
    """
    if file is None and resume is None:
        raise click.UsageError("Name a rule file, or a saved game with --resume.")
    if resume is not None and (overrides or seed is not None):
        message = "A saved game keeps its rules and dice: leave out --set, --decks and --seed."
        raise click.UsageError(message)
    if port is not None and not web:
        raise click.UsageError("--port goes with --web.")
    seats = options.seats_of(players)
    if save and resume is None and _goes_on_with(Path(save)):
        resume, overrides, seed = save, (), None
    if web:
        from rulekit.web import serve

        file = file or _rule_file_of(str(resume))
        serve(
            file, overrides=overrides, players=seats, seed=seed, port=port, resume=resume,
            save=save, engine=engine,
        )  # fmt: skip
        return

    from rulekit.play.match import Match
    from rulekit.play.saving import Saver
    from rulekit.present.pictures.loading import load_with_art
    from rulekit.terminal.play.screen import Screen

    saver = Saver(Path(save) if save else None)
    if resume is not None:
        match = _resumed(resume, seats, engine)
        if save in (None, resume):
            saver.adopt(Path(resume))
        if file is not None:
            click.echo("A saved game goes on under the rules that it was saved with.", err=True)
    else:
        count = len(seats) if seats else None
        game = load_with_art(str(file), overrides, count, engine, pictures=False)
        match = Match(game, options.chosen_seed(seed), seats)
    # A place that cannot be written is refused now, and not after an evening's play.
    if out:
        out.mkdir(parents=True, exist_ok=True)
    if save is not None:
        saver.save(match.saved(), match.game.name)
    if not Screen(match, saver, out).play():
        raise click.exceptions.Exit(1)


def _goes_on_with(path: Path) -> bool:
    """Asks, if the file holds a game and somebody is there. Otherwise a copy of it is kept."""
    from rulekit.play.saving import game_in
    from rulekit.source.diagnostics import printable

    saved = game_in(path)
    if saved is None or not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    moves = f"{len(saved.moves):,} move{'s' * (len(saved.moves) != 1)}"
    rules = printable(str(json.loads(saved.recipe.bundle).get("file")))
    click.echo(f"{path} holds {moves} of {rules}. If you start a new game, a copy is kept.")
    return click.confirm("Go on with that game?", default=True)


def _rule_file_of(saved: str) -> str:
    """The table in a browser follows a rule file as it is edited, so it needs one."""
    from rulekit.game import read_save
    from rulekit.source import shipped_games

    file = Path(read_save(saved).recipe.build().source.file)
    if file.is_file():
        return str(file)
    if file.stem in shipped_games():
        return file.stem
    raise click.UsageError("With --web, name the game's rule file as well as --resume.")


def _resumed(path: str, seats: list[str] | None, engine: Engine) -> Match:
    from rulekit.game import read_save
    from rulekit.play.match import Match
    from rulekit.present.pictures.loading import build_with_art

    saved = read_save(path, engine)
    game = build_with_art(saved.recipe)
    if seats and len(seats) != (count := len(game.players)):
        message = f"The saved game has {count} seats, so --players must name {count}."
        raise click.UsageError(message)
    return Match.resume(saved, game, seats)
