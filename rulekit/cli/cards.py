"""`rulekit cards`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from rulekit.cli import options, printing

if TYPE_CHECKING:
    from pathlib import Path

    from rulekit.game import Game
    from rulekit.game.words import Json

_MOST_NAMED = 20


@click.command("cards")
@options.file
@printing.html
@printing.size
@printing.paper
@click.option("--backs", is_flag=True, help="Follow each sheet with its backs, for duplex.")
@click.option("--since", metavar="REVISION", help="Only what changed since this git revision.")
@options.overrides
@printing.players
def command(
    file: str,
    path: str,
    size: str | None,
    paper: str | None,
    backs: bool,
    since: str | None,
    overrides: tuple[str, ...],
    players: str | None,
) -> None:
    """Write sheets of a game's cards, to print and cut out.

    \b
    Examples:
      rulekit cards saltmarket --html cards.html --paper a4 --backs
      rulekit cards my-game.yaml --html new.html --since HEAD
    """
    from rulekit.present.components.box import box
    from rulekit.rulebook import Printing, cards_html, changed_cards
    from rulekit.source import refuse, write_atomically

    game = printing.open_to_print(file, overrides, players, path, size)
    contents = box(game)
    cards, notes = contents["cards"], list(_notes(game, contents))
    if not cards:
        message = f"{game.name} has no cards: no piece is made that stays off the board and track."
        fix = "`rulekit rulebook` prints tokens. For cards, name their catalog under `faces`."
        refuse(game.source.file, "bad-option", message, fix)
    if since is not None:
        earlier = _as_it_was(game, since)
        cards, gone = changed_cards(game, cards, earlier, box(earlier)["cards"])
        notes = [f"Take out: {_listed(gone)}."] * bool(gone)
        notes += [f"Put in: {_listed(cards)}."] * bool(cards)
        if unread := sorted(_unread_pictures(earlier) & game.source.pictures.keys()):
            notes.append(f"These pictures are not in {since}, so count as new: {_some(unread)}.")
    if cards:
        write_atomically(path, cards_html(game, cards, Printing(size, paper, backs)).encode())
        how = ", on both sides, flipped on the long edge" * backs
        count = f"{len(cards):,} card{'s' * (len(cards) > 1)}"
        notes.append(f"Wrote {count} to {path}. Open it in a browser, and print it at 100%{how}.")
    else:
        notes.append(f"No card needs printing again since {since}, so {path} was not written.")
    _say(notes)


def _say(notes: Iterable[str]) -> None:
    from rulekit.source.diagnostics import printable

    for note in notes:
        click.echo(printable(note))


def _notes(game: Game, contents: Json) -> Iterable[str]:
    """What the sheets lack, or only estimate."""
    cards, entries = contents["cards"], game.rules.entries
    printed = {one["kind"] for one in (*cards, *contents["tokens"])}
    kinds = {one["kind"] for one in cards}
    catalogs = {one.catalog for one in entries if one.name in kinds}
    unmade = [one.title for one in entries if one.catalog in catalogs and one.name not in printed]
    if contents["is_cut_short"]:
        yield contents["notes"][-1]
    elif unmade:
        yield f"Not printed, as the game never makes them: {_some(unmade)}."
    if any(one["is_estimated"] for one in cards):
        yield (
            "The rules name no stock for some cards, so there are as many as trial games needed. "
            "A `count` under `faces` sets the number."
        )


def _as_it_was(game: Game, revision: str) -> Game:
    """With those of its pictures that git has: a folder of them is often kept out of it."""
    from attrs import evolve

    from rulekit.game import build_game
    from rulekit.lab.changes import revision_reader
    from rulekit.source import InputError, Report, read_source
    from rulekit.source.faces.pictures import read_pictures
    from rulekit.source.files import DiskFiles
    from rulekit.source.overrides import is_seating

    file, report, ignored = game.source.file, Report(), Report()
    reader = revision_reader(file, revision, "--since")

    def if_there(path: Path) -> bytes:
        try:
            return reader(path)
        except InputError:
            raise FileNotFoundError from None

    source = read_source(file, report, filter(is_seating, game.source.overrides), reader=reader)
    pictures = read_pictures(DiskFiles(file, ignored, if_there), source.named_pictures, ignored)
    return build_game(evolve(source, pictures=pictures), report, players=len(game.players))


def _unread_pictures(game: Game) -> set[str]:
    return {one.key for one in game.source.named_pictures} - game.source.pictures.keys()


def _listed(cards: Sequence[Json]) -> str:
    from rulekit.source.nodes import spaced

    counts = Counter(
        one["card"]["title"] + (f" ({spaced(one['deck'])})" if one["deck"] else "") for one in cards
    )
    return ", ".join(f"{count} {title}" for title, count in counts.items())


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
