"""Saved games, which stay on the server: where they go, and which there are."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from attrs import define, evolve

from rulekit.engines import Engine
from rulekit.game import Saved, parse_save, read_save
from rulekit.pictures import check_art
from rulekit.source import Report
from rulekit.terminal.keeping import save_name, save_over, write_new
from rulekit.web.match import Match


def saved(match: Match, players: Sequence[str]) -> Saved:
    return evolve(Saved.of(match.state, players), pauses=match.pauses_passed)


def open_save(source: Path | bytes, engine: Engine) -> tuple[Match, tuple[str, ...]]:
    """The game under the rules that it was saved with, and who sat where. Raises RuleError."""
    if isinstance(source, Path):
        save = read_save(source, engine)
    else:
        save = parse_save(source, "saved game", engine)
    game, report = save.recipe.build(), Report()
    report.texts = game.source.bundle["files"]
    check_art(report)
    report.raise_errors()
    *_, last = save.states(game)  # refuses a damaged list of moves
    match = Match(game, save.seed)
    for move in last.history:
        match.play(move)
    match.go_on(save.pauses if save.moves else save.pauses or 0)
    return match, save.players


@define
class Shelf:
    chosen: Path | None = None  # by `--save`
    _named: Path | None = None  # for the game on the table, once it has been saved

    def begin(self) -> None:
        """Another game is on the table, and must not be saved over the last."""
        self._named = None

    def put(self, match: Match, players: Sequence[str]) -> Path:
        """Raises InputError."""
        save, path = saved(match, players), self.chosen or self._named
        if path:
            save_over(path, save)
        else:
            [path] = write_new({save_name(match.game.name): save.text()})
        self._named = path
        return path

    def saves(self) -> dict[str, Path]:
        """Those in this folder, and this game's own. By name, the newest first."""
        paths = [*Path().glob("*.json"), *filter(None, [self.chosen, self._named])]
        found = sorted(filter(_is_save, paths), key=lambda path: -path.stat().st_mtime)
        return {path.name: path for path in found}


def _is_save(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return b'"rulekit_save"' in file.read(64)
    except OSError:
        return False
