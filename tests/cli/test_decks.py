"""`--decks` seats the same decks in every command, and a save keeps them."""

import json
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulekit
from rulekit.cli import cli
from rulekit.game import Saved, read_save
from rulekit.play.rulefile import RuleFile
from rulekit.play.saving import Saver
from rulekit.play.table import Table

LANGUAGE = Path(__file__).parents[1] / "language" / "decks.yaml"
RACE = """
rulekit: 1
name: Race
players: 2
params: {bonus: 0}
stats: {player: {speed: 0}}
decks: {hare: {speed: 3}, fox: {speed: 2}, snail: {speed: 1}}
moves: {run: {do: me.speed += bonus}}
endings: {Done: {when: true, highest: me.speed}}
"""


@pytest.fixture
def race(tmp_path):
    (tmp_path / "race.yaml").write_text(RACE)
    return str(tmp_path / "race.yaml")


def run(*words, typed=""):
    return CliRunner().invoke(cli, words, input=typed)


def decks_in(state):
    return tuple(player["stats"]["deck"] for player in state.view(0)["players"])


def test_every_command_that_takes_set_takes_decks():
    for name in cli.list_commands(None):
        flags = {flag for option in cli.get_command(None, name).params for flag in option.opts}
        assert ("--decks" in flags) == ("--set" in flags), name


@pytest.mark.parametrize(("decks", "wins"), [("hare,fox", [20, 0]), ("Snail, Fox", [0, 20])])
def test_simulate_seats_them_in_order(race, decks, wins):
    found = run("simulate", race, "--decks", decks, "--games", "20", "--seed", "1", "--json")
    assert json.loads(found.stdout)["wins"] == wins


def test_compare_seats_them_on_both_sides(race):
    options = ("--decks", "snail,hare", "--players", "random", "--games", "8", "--jobs", "1")
    found = run("compare", race, "--set", "bonus=5", *options, "--seed", "1", "--json")
    [seat] = [one for one in json.loads(found.stdout)["metrics"] if "first seat" in one["name"]]
    assert (seat["before"], seat["after"]) == (0, 1)
    assert "with what?" in run("compare", race, *options).output


def test_a_save_keeps_them(race, tmp_path):
    save = str(tmp_path / "save.json")
    run("play", race, "--decks", "snail,hare", "--players", "human,human", "--save", save)
    assert decks_in(next(read_save(save).states())) == ("snail", "hare")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (("--decks", "hair,fox"), "Did you mean `hare`?"),
        (("--decks", "hare,fox,snail"), "3 decks are named, for 2 seats."),
        (("--decks", "hare,fox,snail", "--players", "random,random"), "and --players 2 seats"),
    ],
)
def test_a_slip_is_the_commands(race, words, said):
    found = run("simulate", race, *words)
    assert found.exit_code == 2
    assert said in found.output
    assert "--decks" in found.output


def test_a_game_without_decks_says_so():
    assert "has no `decks`" in run("simulate", "pig", "--decks", "a,b").output


def test_left_to_chance_every_pair_of_different_decks_comes_up(race):
    game = rulekit.load(race)
    pairs = Counter(decks_in(game.new_state(seed)) for seed in range(300))
    assert len(pairs) == 6
    assert all(one != other and count > 25 for (one, other), count in pairs.items())


def test_the_count_of_decks_sets_the_count_of_seats():
    game = rulekit.load(LANGUAGE, decks=["monk", "tides", "monk"])
    assert decks_in(game.new_state(0)) == ("monk", "tides", "monk")


def test_tune_writes_a_decks_own_number(race):
    Path(race).write_text(f"{RACE}targets: {{draws: 90%..}}\n")
    options = ("--decks", "hare,snail", "--players", "random", "--games", "100", "--jobs", "1")
    run("tune", race, "--vary", "decks.snail.speed", *options, "--seed", "1", "--write")
    assert "snail: {speed: 3}" in Path(race).read_text()


def test_the_rules_list_a_decks_cards():
    words = ("play", str(LANGUAGE), "--players", "human,human", "--seed", "1")
    assert "3 Imp, 2 Fire bolt." in " ".join(run(*words, typed="rules\n").stdout.split())


def test_a_saved_game_keeps_its_decks_under_an_edited_file(race):
    saved = Saved.of(rulekit.load(race, decks=["snail", "fox"]).new_state(0))
    table = Table(RuleFile(race), Saver(None), ["human", "human"], 0)
    table.put(table.open(saved), is_new=False)
    assert table.match.game is table.game
    Path(race).write_text(RACE.replace("bonus: 0", "bonus: 1"))
    table.follow(table.file.reload(2))
    assert decks_in(table.match.state) == ("snail", "fox")
