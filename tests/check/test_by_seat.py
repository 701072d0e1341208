"""Parameters and stats' starts that differ by seat, from `--set` to what people are shown."""

import pytest

import rulekit
from rulekit.game import Saved, read_save, write_save
from rulekit.lab.changes import rule_changes
from rulekit.rulebook import rulebook_html
from rulekit.validate.validation import validate

PLAIN = """\
rulekit: 1
name: Plain
players: 2..3
params: {bonus: 1}
stats: {player: {hp: 10}}
setup: "for p in players: p.hp += p.bonus - 1"
moves: {rest: {do: me.hp -= 1}}
endings: {Tired: {when: me.hp == 0}}
"""


def hit_points(game):
    return [player["stats"]["hp"] for player in game.new_state(0).view(None)["players"]]


@pytest.fixture
def write(tmp_path):
    def saved(text, name="rules.yaml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return saved


@pytest.mark.parametrize(
    "params",
    [
        {"start_hp.South": 8},
        {"params.start hp.value.South": 8},
        {"start_hp": "{North: 10, South: 8}"},
        {"start_hp": {"South": 8}},
        {"start_hp.North": 10, "start_hp": 8},
    ],
)
def test_a_handicap_is_one_setting(params):
    game = rulekit.load("duel", params)
    parameter = game.rules.parameters["start_hp"]
    assert (parameter.by_seat, parameter.low, parameter.high) == ((10, 8), 3, 10)
    assert hit_points(game) == [10, 8]
    assert "from 10 (North) or 8 (South) HP" in game.rules.text


@pytest.mark.parametrize(
    "override", ["stats.player.hp.P2=12", "stats.player.hp.start.P2=12", "hp.P2=12", "hp={P2: 12}"]
)
def test_a_plain_stat_keeps_its_start_for_the_others(write, override):
    game = rulekit.load(write(PLAIN), overrides=[override], players=3)
    assert hit_points(game) == [10, 12, 10]
    assert game.rules.stats[0].by_seat == (10, 12, 10)


def test_a_comparison_lists_only_the_seats_value_as_changed(write):
    games = (rulekit.load(write(PLAIN), params) for params in ({}, {"hp.P2": 9, "bonus.P1": 2}))
    assert [one["path"] for one in rule_changes(*games)] == ["bonus.P1", "stats.player.hp.P2"]


def test_a_stat_set_by_its_name_keeps_its_range():
    (hp, *_) = rulekit.load("duel", {"hp": 7, "hp.South": 5}).rules.stats
    assert (hp.by_seat, hp.low, hp.high) == ((7, 5), 0, 10)


@pytest.mark.parametrize(
    "change",
    [
        "params: {start_hp: {South: 8}}",
        "stats: {player: {hp: {South: 8}}}",
        "stats: {player: {hp: {start: {South: 8}}}}",
    ],
)
def test_a_variant_gives_one_seat_a_value(write, change):
    assert hit_points(rulekit.load(write(f"rulekit: 1\nextends: duel\n{change}"))) == [10, 8]


def test_without_a_seat_a_variant_still_replaces_a_plain_stat(write):
    write(PLAIN, "base.yaml")
    variant = write("rulekit: 1\nextends: base.yaml\nstats: {player: {hp: {range: 0..5}}}")
    assert hit_points(rulekit.load(variant)) == [0, 0]


def test_a_seat_that_is_not_taken_makes_no_difference(write):
    rules = rulekit.load(write(PLAIN), {"bonus.P3": 4, "hp.P3": 1}).rules
    bonus = rules.parameters["bonus"]
    assert (bonus.value, bonus.by_seat, bonus.own_seats, rules.stats[0].by_seat) == (1, (), (), ())


def test_seats_that_are_given_the_same_value_share_a_constant():
    rules = rulekit.load("duel", {"board_size": {"North": 6, "South": 6}}).rules
    assert (rules.board.columns, rules.parameters["board_size"].value) == (6, 6)


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        (["start_hp.Soth=8"], "Did you mean `South`?"),
        (["start_hp={Soth: 8}"], "Did you mean `South`?"),
        (["start_hp.South.x=8"], "has no `South`"),
        (["stats.game.turns.South=8"], "`turns` has no `South`"),
        (["hp.South=12"], "`hp` starts at 12, outside its range"),
        (["board_size.South=6"], "`North.board_size`"),
        (["start_hp={North: 9, South: 8}", "start_hp=5"], "would change nothing"),
    ],
)
def test_a_setting_that_cannot_work_says_why(overrides, words):
    with pytest.raises(rulekit.RuleError) as error:
        rulekit.load("duel", overrides=overrides)
    assert words in str(error.value)


def test_a_parameter_that_is_only_read_for_a_player_is_used(write):
    assert not validate(write(PLAIN), quick=True).findings


def test_a_handicap_does_not_fail_tests_that_pin_the_parameter():
    assert not validate("duel", overrides=["start_hp={North: 9, South: 8}"], quick=True).findings


def test_a_save_keeps_the_handicap(tmp_path):
    state = rulekit.load("duel", {"start_hp.South": 8}).new_state(0)
    write_save(tmp_path / "a.json", Saved.of(state))
    (start,) = read_save(tmp_path / "a.json").states()
    assert start.view(0) == state.view(0)


def test_the_rulebook_gives_each_seats_value():
    page = rulebook_html(rulekit.load("duel", {"start_hp.South": 8, "burn_damage.North": 2}))
    assert "starts at 10 (North) or 8 (South)" in page
    assert "<b>10 (North) or 8 (South)</b>" in page
    assert "loses 2 (North) or 1 (South) HP" in page


def test_observations_stay_in_their_bounds(write):
    from rulekit.pettingzoo import env

    table = env(write(PLAIN), {"hp.P2": 500})
    table.reset(seed=0)
    for agent in table.agents:
        assert table.observation_space(agent).contains(table.observe(agent))
