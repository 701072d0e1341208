"""Writing changes only what it must, and never half of a file."""

from pathlib import Path

import pytest

from rulekit.source import InputError, write_atomically, write_parameters
from tests.source.trees import SAMPLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_values_change(tmp_path, encoding, newline):
    path, text = tmp_path / "a.yaml", SAMPLE.replace("\n", f" {newline}")
    path.write_bytes(text.encode(encoding))
    write_parameters(path, {"start hp": "7", "heal": "-12"})
    changed = text.replace("value: 10", "value: 7").replace("heal: 1", "heal: -12")
    assert path.read_bytes() == changed.encode(encoding)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "\nparams:\n  heal: 7"),
        ("\nparams:  # c\n", "\nparams:  # c\n  heal: 7\n"),
        ("\nparams:\n    # c\n    b: 1\n", "\nparams:\n    heal: 7\n    # c\n    b: 1\n"),
        ("\nparams: {}", "\nparams: {heal: 7}"),
        ("\nparams: {e\u0301: 1, heal: '2'}", "\nparams: {e\u0301: 1, heal: 7}"),
        ("\nparams:\n  heal: {range: 1..9}", "\nparams:\n  heal: {value: 7, range: 1..9}"),
        ("\nparams:\n  heal:\n    step: 1", "\nparams:\n  heal:\n    value: 7\n    step: 1"),
        ("\nparams:\n  heal:  # c", "\nparams:\n  heal: 7  # c"),
    ],
)
def test_a_variant_gets_the_value_and_its_base_is_left_alone(tmp_path, before, after):
    base, path, head = tmp_path / "b.yaml", tmp_path / "a.yaml", "rulekit: 1\nextends: b.yaml"
    base.write_bytes(SAMPLE.encode())
    path.write_bytes((head + before).encode())
    write_parameters(path, {"heal": "7"})
    assert (path.read_bytes().decode(), base.read_bytes().decode()) == (head + after, SAMPLE)


GAME = """\
rulekit: 1
players: [Ann, Bob]
params:
  gain: 1  # a turn
  purse: {value: 3, range: 1..9}
  pace:
    value: {Ann: 1, Bob: 2}
stats:
  player:
    hp: max(gain, 2)
    mana:
      start: 4
      range: 0..9
catalogs:
  cards:
    defaults:
      cost: 1
      level 3: {cost: 9}
    giant:  # big
      power: 8
      level 2:
        power: 9
    elf: {cost: 2}
    imp:
  coins: {penny: , pound: {worth: 100}}
"""
CHANGES = [
    ("gain.Bob", "gain: 1  #", "gain: {value: 1, Bob: 7}  #"),
    ("purse.Bob", "{value: 3,", "{Bob: 7, value: 3,"),
    ("pace.Bob", "Bob: 2}", "Bob: 7}"),
    ("hp", "hp: max(gain, 2)", "hp: 7"),
    ("hp.Bob", "hp: max(gain, 2)", 'hp: {start: "max(gain, 2)", Bob: 7}'),
    ("mana", "start: 4", "start: 7"),
    ("stats.player.mana.start.Ann", "mana:\n", "mana:\n      Ann: 7\n"),
    ("cards.elf.cost", "cost: 2", "cost: 7"),
    ("cards.giant.cost", "# big\n", "# big\n      cost: 7\n"),
    ("cards.imp.cost", "imp:\n", "imp:\n      cost: 7\n"),
    ("cards.giant.level 2.power", "power: 9", "power: 7"),
    ("cards.giant.level_2.cost", "level 2:\n", "level 2:\n        cost: 7\n"),
    ("cards.elf.level 3.cost", "{cost: 2}", "{level 3: {cost: 7}, cost: 2}"),
    ("coins.penny.worth", "penny: ,", "penny: {worth: 7} ,"),
]


@pytest.mark.parametrize(("name", "old", "new"), CHANGES)
def test_whatever_can_be_set_can_be_written(tmp_path, name, old, new):
    path = tmp_path / "a.yaml"
    path.write_text(GAME)
    write_parameters(path, {name: "7"})
    assert path.read_text() == GAME.replace(old, new)


def test_a_variant_is_given_only_what_differs(tmp_path):
    path, head = tmp_path / "a.yaml", "rulekit: 1\nextends: b.yaml\n"
    (tmp_path / "b.yaml").write_text(GAME)
    path.write_text(head)
    write_parameters(path, {"cards.giant.level 2.cost": "5", "mana": "6", "gain.Bob": "7"})
    assert path.read_text() == head + (
        "params:\n  gain:\n    Bob: 7\n"
        "stats:\n  player:\n    mana:\n      start: 6\n"
        "catalogs:\n  cards:\n    giant:\n      level 2:\n        cost: 5\n"
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [("gain.Bobb", "Did you mean `Bob`"), ("pace", "change nothing"), ("cards.giant", "by hand")],
)
def test_what_cannot_be_written_says_why(tmp_path, name, words):
    path = tmp_path / "a.yaml"
    path.write_text(GAME)
    with pytest.raises(InputError, match=words):
        write_parameters(path, {"purse": "4", name: "7"})
    assert path.read_text() == GAME


@pytest.mark.parametrize(
    ("values", "words"),
    [({"a": "2", "heel": "2"}, "Did you mean `heal`"), ({"a": "2", "heal": "2"}, "by hand")],
)
def test_a_refusal_changes_nothing(tmp_path, values, words):
    path, text = tmp_path / "a.yaml", "rulekit: 1\nparams:\n  a: 1\n  heal: [1, 2]\n"
    path.write_text(text)
    with pytest.raises(InputError, match=words):
        write_parameters(path, values)
    assert path.read_text() == text


def test_a_game_named_as_shipped_is_not_changed():
    with pytest.raises(InputError, match="--from duel"):
        write_parameters("duel", {})


def test_a_link_is_followed_and_permissions_stay(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    write_atomically(real, b"old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o640)
    assert link.is_symlink()


def test_a_failed_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "a"
    path.write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", fail)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(path, b"new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")
