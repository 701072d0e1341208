"""What `balance`, `compare`, `sweep` and `tune` share: their options, and where a report goes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from rulekit.cli import options

if TYPE_CHECKING:
    from rulekit.game import Game
    from rulekit.game.words import Json
    from rulekit.lab.showing.pages import Page

Command = TypeVar("Command", bound=Callable[..., Any])
_PRINTED = "-"


def _check_output(_: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """Before the games are played, so that a slip does not cost them."""
    if path is None or (path == _PRINTED and option.name == "csv"):
        return path
    if path.lower().endswith((".yaml", ".yml", ".svg")):
        raise click.BadParameter(f"{path} looks like part of a game. Name a .{option.name} file.")
    if not path or os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        raise click.BadParameter(f"'{path}' is not a file in a folder that exists.")
    try:
        if os.path.isfile(path):
            open(path, "r+b").close()
    except OSError:  # Windows locks a file that a spreadsheet has open
        message = f"{path} cannot be written. If another program has it open, close it there."
        raise click.BadParameter(message) from None
    return path


def lab_options(games: str, *, seats_decks: bool = True) -> Callable[[Command], Command]:
    """`games` says what `--games` counts."""
    shared: list[Callable[[Any], Any]] = [
        click.option("--games", type=click.IntRange(1, 10**7), help=games),
        click.option(
            "--players",
            metavar="A,B",
            help=f"The bot in each seat: {options.BOTS}. [default: trained]",
        ),
        options.overrides if seats_decks else options.settings,
        options.seed,
        options.jobs,
        click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler."),
        options.as_json,
        click.option(
            "--csv",
            metavar="[FILE]",
            is_flag=False,
            flag_value=_PRINTED,
            callback=_check_output,
            help="Write the figures as CSV, or print them.",
        ),
        click.option("--html", metavar="FILE", callback=_check_output, help="Write a web page."),
    ]

    def decorate(command: Command) -> Command:
        for option in reversed(shared):
            command = option(command)
        return command

    return decorate


class Request:
    """The values of the shared options."""

    def __init__(self, given: dict[str, Any]) -> None:
        from rulekit.source.overrides import is_seating

        if given["as_json"] and given["csv"] == _PRINTED:
            raise click.UsageError("--json and --csv cannot both be printed. Give --csv a file.")
        self.overrides: tuple[str, ...] = given["overrides"]
        self.seating = [one for one in self.overrides if is_seating(one)]
        self.changes = [one for one in self.overrides if not is_seating(one)]
        self._seats = options.seats_of(given["players"])
        self._given = given

    def open(self, file: str, overrides: Sequence[str] | None = None) -> Game:
        seats = options.bot_seats(self._seats)
        game = options.open_game(file, self.overrides if overrides is None else overrides, seats)
        for name in ("csv", "html"):
            options.check_not_own(self._given[name], game, f"--{name}")
        return game

    @contextmanager
    def settings(self) -> Iterator[dict[str, Any]]:
        """What each of the lab's functions takes, with a progress bar."""
        from rulekit.terminal.progress import stage_progress

        seed = options.chosen_seed(self._given["seed"])
        plain = {name: self._given[name] for name in ("games", "jobs", "cluster")}
        with stage_progress("Starting") as progress:
            yield {**plain, "players": self._seats, "seed": seed, "progress": progress}

    def deliver(self, report: Json, page: Page, rows: Iterable[Json]) -> None:
        """Exits if Ctrl-C cut the report short, so that nothing is done on the strength of it."""
        import json

        from rulekit.lab.showing.exports import as_csv, as_html
        from rulekit.terminal.lab import show_page

        csv, html = self._given["csv"], self._given["html"]
        try:
            if self._given["as_json"]:
                click.echo(json.dumps(report, indent=1))
            elif csv == _PRINTED:
                click.echo(as_csv(rows), nl=False)
            else:
                show_page(page, report)
        finally:  # a pager that is closed early must not cost the files
            if csv and csv != _PRINTED:
                _write(csv, as_csv(rows))
            if html:
                _write(html, as_html(page, report))
        if report["interrupted"]:
            click.echo("Stopped early. The report is of the games that were finished.", err=True)
            raise click.exceptions.Exit(options.INTERRUPTED)


def _write(path: str, text: str) -> None:
    """If the file has been locked since the run began, under a name like it."""
    from pathlib import Path

    from rulekit.play.saving import write_new
    from rulekit.source import InputError, write_atomically

    try:
        write_atomically(path, text.encode(errors="replace"))
    except InputError as error:
        click.echo(error.diagnostics[0].message, err=True)
        path = str(write_new({Path(path).name: text}, Path(path).parent)[0])
    click.echo(f"Wrote {path}", err=True)
