"""Loads a game that will be shown, and so must have drawings that can be read."""

from __future__ import annotations

from collections.abc import Iterable

from rulekit.engines import Engine
from rulekit.game import Game, Recipe, build_game
from rulekit.present.pictures.art import check_art
from rulekit.source import Report, read_source
from rulekit.source.files import Reader
from rulekit.source.folders import read_file


def load_with_art(
    file: str,
    overrides: Iterable[str],
    players: int | None,
    engine: Engine = "native",
    reader: Reader = read_file,
    *,
    pictures: bool = True,
) -> Game:
    """Raises RuleError, for a mistake in a sheet as for one in the rules."""
    report = Report()
    source = read_source(file, report, overrides, pictures=pictures, reader=reader)
    check_art(report)
    return build_game(source, report, players=players, engine=engine)


def build_with_art(recipe: Recipe) -> Game:
    """As `load_with_art`, for the rules that a save holds."""
    game, report = recipe.build(), Report()
    report.texts = game.source.bundle["files"]
    check_art(report)
    report.raise_errors()
    return game
