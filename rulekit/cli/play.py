"""`rulekit play`."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rulekit.cli import options

if TYPE_CHECKING:
    from rulekit.engines import Engine
    from rulekit.terminal.match import Match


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

    You take the first seat and `mcts` the others, unless --players says otherwise. Moves can be
    piped in, one a line.

    \b
    Examples:
      rulekit play duel
      rulekit play runebags --players human,human --save tonight.json
      rulekit play --resume tonight.json
    """
    if file is None and resume is None:
        raise click.UsageError("Name a rule file, or a saved game with --resume.")
    if resume is not None and (overrides or seed is not None):
        raise click.UsageError("A saved game keeps its rules and dice: leave out --set and --seed.")
    if port is not None and not web:
        raise click.UsageError("--port goes with --web.")
    seats = options.seats_of(players)
    if web:
        from rulekit.web import serve

        file = file or _rule_file_of(str(resume))
        serve(
            file, overrides=overrides, players=seats, seed=seed, port=port, resume=resume,
            save=save, engine=engine,
        )  # fmt: skip
        return

    from rulekit.pictures.loading import load_with_art
    from rulekit.terminal.match import Match, default_players
    from rulekit.terminal.play import Sitting

    if resume is not None:
        match = _resumed(resume, seats, engine)
        if file is not None:
            click.echo("A saved game goes on under the rules that it was saved with.", err=True)
    else:
        game = load_with_art(str(file), overrides, len(seats) if seats else None, engine)
        state = game.new_state(options.chosen_seed(seed))
        match = Match(state, seats or default_players(len(game.players)), None)
    # A place that cannot be written is refused now, and not after an evening's play.
    if out:
        out.mkdir(parents=True, exist_ok=True)
    match.train_bots()
    if save is not None:
        match.save(Path(save))
    with _leaving_on_hang_up():
        held_up = Sitting(match, out).play()
    if not held_up:
        raise click.exceptions.Exit(1)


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
    from rulekit.terminal.match import Match, default_players

    saved = read_save(path, engine)
    count = len(saved.recipe.build().players)
    if seats and len(seats) != count:
        message = f"The saved game has {count} seats, so --players must name {count}."
        raise click.UsageError(message)
    before = saved.players if len(saved.players) == count else default_players(count)
    return Match.resume(saved, seats or before, Path(path))


@contextmanager
def _leaving_on_hang_up() -> Iterator[None]:
    """Closing the window saves the game, as Ctrl-C does."""
    with ExitStack() as restoring:
        for name in ("SIGTERM", "SIGHUP"):
            if (number := getattr(signal, name, None)) and signal.getsignal(
                number
            ) == signal.SIG_DFL:
                signal.signal(number, signal.default_int_handler)
                restoring.callback(signal.signal, number, signal.SIG_DFL)
        yield
