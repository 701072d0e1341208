"""Weights are kept for the rules that they were learned for, and never trusted for others."""

import pytest

import rulekit
from rulekit.bots import choose_move, parse_bot, simulate
from rulekit.bots.learning import cache
from tests.bots.learning.conftest import GAMES

WAGER = (GAMES / "wager.yaml").read_text()


@pytest.fixture
def trainings(monkeypatch):
    """Counts them, and keeps each short."""
    made, train = [], cache.train_model

    def counted(game, games, *rest):
        made.append(game)
        return train(game, 400, *rest)

    monkeypatch.setattr(cache, "train_model", counted)
    return made


@pytest.fixture
def play(tmp_path, empty_cache, trainings):
    def run(text=WAGER, **options):
        (tmp_path / "game.yaml").write_text(text)
        game = rulekit.load(tmp_path / "game.yaml", **options)
        return simulate(game, 30, "trained", seed=1, jobs=1) | {"seconds": 0}

    return run


def test_it_trains_once_and_plays_alike_with_the_cache_and_without(play, trainings):
    assert play() == play() == play(engine="interpreter")
    assert len(trainings) == 1


def test_the_interpreter_leaves_training_to_the_native_engine(play, trainings):
    play(engine="interpreter")
    assert [game.engine for game in trainings] == ["native"]


def test_choose_move_trains_first(small, empty_cache, trainings):
    state = small("nim").new_state(0)
    assert choose_move(state, parse_bot("trained:5"), 1) in state.legal_moves()
    assert len(trainings) == len(list(empty_cache.iterdir())) == 1


@pytest.mark.parametrize(
    "edited",
    [
        "# A comment.\n\n" + WAGER,
        WAGER + "targets:\n  draws: ..10%\n",
        WAGER + "strategies:\n  timid: settle\n",
    ],
)
def test_an_edit_that_changes_nothing_in_play_keeps_the_bot(play, trainings, edited):
    assert play() == play(edited)
    assert len(trainings) == 1


def test_other_rules_get_another_bot(play, trainings):
    assert play()["moves"] == {"gamble": 1}
    assert play(WAGER.replace("won = 3", "won = 30"))["moves"] == {"settle": 1}
    assert play(overrides=["moves.settle.do=won = 31"])["moves"] == {"settle": 1}
    assert len(trainings) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
        lambda data: b"not weights" * 9,
    ],
    ids=["empty", "cut", "one bit", "other"],
)
def test_a_damaged_file_is_trained_again(play, trainings, empty_cache, damage):
    first = play()
    [file] = empty_cache.iterdir()
    whole = file.read_bytes()
    file.write_bytes(damage(whole))
    assert play() == first
    assert (len(trainings), file.read_bytes()) == (2, whole)


def test_the_file_of_other_rules_is_not_trusted(play, trainings, empty_cache):
    play()
    [first] = empty_cache.iterdir()
    other = WAGER.replace("won = 3", "won = 30")
    play(other)
    [second] = set(empty_cache.iterdir()) - {first}
    second.write_bytes(first.read_bytes())
    assert play(other)["moves"] == {"settle": 1}
    assert len(trainings) == 3


def test_a_cache_that_cannot_be_written_costs_only_time(play, trainings, empty_cache):
    empty_cache.parent.write_text("a file where the folder should be")
    assert play() == play()
    assert len(trainings) == 2


def test_the_files_unused_for_longest_make_room(play, empty_cache, monkeypatch):
    play()
    [first] = empty_cache.iterdir()
    monkeypatch.setattr(cache, "_MOST_BYTES", first.stat().st_size * 3 // 2)
    play(WAGER.replace("won = 3", "won = 4"))
    [kept] = empty_cache.iterdir()
    assert kept != first
