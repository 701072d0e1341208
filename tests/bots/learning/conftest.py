"""Small games whose best play is known, and bots that have practised them."""

from functools import cache
from pathlib import Path

import pytest

import rulekit
from rulekit.bots import Bot, reuse
from rulekit.bots.learning.training import train_model

GAMES = Path(__file__).parent / "games"


@pytest.fixture(scope="session")
def small():
    @cache
    def load(name, engine="native"):
        game = rulekit.load(GAMES / f"{name}.yaml", engine=engine)
        reuse(game)
        return game

    return load


@pytest.fixture(scope="session")
def trained():
    @cache
    def train(game, games):
        return Bot("trained", model=train_model(game, games, jobs=1).checkpoints[-1])

    return train


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEKIT_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "bots"
