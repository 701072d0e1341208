"""Games for the bots to play, each compiled once."""

from functools import cache
from pathlib import Path

import pytest

import rulekit
from rulekit.bots import reuse

GAMES = Path(__file__).parents[2] / "games"


@pytest.fixture(scope="session")
def shipped():
    @cache
    def load(name, engine="native", players=None):
        [file] = GAMES.rglob(f"{name}.yaml")
        game = rulekit.load(file, engine=engine, players=players)
        reuse(game)
        return game

    return load


@pytest.fixture(scope="session")
def written(tmp_path_factory):
    @cache
    def load(text, engine="native"):
        file = path_of(text)
        game = rulekit.load(file, engine=engine)
        reuse(game)
        return game

    @cache
    def path_of(text):
        file = tmp_path_factory.mktemp("rules") / "game.yaml"
        file.write_text(f"rulekit: 1\nname: Test\n{text}")
        return file

    return load
