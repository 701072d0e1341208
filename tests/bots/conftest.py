"""Games for the bots to play, each compiled once."""

from functools import cache

import pytest

import rulekit
from rulekit.bots import reuse
from tests.games.shipped import FILES


@pytest.fixture(scope="session")
def shipped():
    @cache
    def load(name, engine="native", players=None):
        game = rulekit.load(FILES[name], engine=engine, players=players)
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
