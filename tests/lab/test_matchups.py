"""Matchups, on small games whose answers can be worked out by hand."""

import csv
import io
import json

import pytest
from click.testing import CliRunner

import rulekit
from rulekit.cli import cli

# Each player turns up three cards and rolls a die. The highest total wins.
SHOWDOWN = """
rulekit: 1
name: Showdown
players: 2..3
params: {head_start: 0}
zones: {deck: {each player: true, ordered: true}}
stats: {player: {total: 0}}
catalogs:
  cards:
    defaults: {power: 3}
    ant:
    bee:
    cat:
    dog:
    giant: {power: 6}
    dud: {power: 0}
setup: |
  P1.total = head_start
  for p in players:
    deal deck_of(p) into p.deck
    shuffle p.deck
moves:
  reveal:
    do: |
      repeat 3 times:
        me.total += top(me.deck).power
        remove top(me.deck)
      me.total += roll(6) + bonus
flow: |
  for p in players:
    turn of p: me takes reveal
  end "Totals"
endings:
  Totals: {highest: me.total}
"""
ALIKE = "decks: {defaults: {ant: 2, bee: 2, cat: 2}, one: {}, two: {}, three: {}}"
PLANTED = """
decks:
  plain: {ant: 2, bee: 2, cat: 2, dog: 2}
  mixed: {ant: 2, bee: 2, cat: 2, giant: 1, dud: 1}
"""
CIRCLE = """
decks:
  defaults: {ant: 3}
  rock: {beats: scissors}
  paper: {beats: rock}
  scissors: {beats: paper}
"""
# A die with 2 added beats another in 26 throws of 36, and ties in 4.
TWO_AHEAD = 28 / 36


@pytest.fixture
def showdown(tmp_path):
    def write(decks, bonus="0", text=SHOWDOWN):
        path = tmp_path / "showdown.yaml"
        path.write_text(f"{text}definitions:\n  bonus: {bonus}\n{decks}\n")
        return path

    return write


def play(path, games=600, params=None, seats=None, **more):
    game = rulekit.load(path, params, players=seats)
    return rulekit.matchups(game, games, **{"players": "random", "seed": 1, "jobs": 1} | more)


def holds(found, truth, name="value"):
    return found["low"] <= truth <= found["high"] and abs(found[name] - truth) < 0.05


def findings(report):
    return {(one["kind"], one["subject"]) for one in report["findings"]}


def test_rock_paper_scissors_is_lopsided_in_a_circle_and_even_overall(showdown):
    report = play(showdown(CIRCLE, "2 if me.next is me.beats else 0"))
    assert report["decks"] == ["rock", "paper", "scissors"]
    for winner, loser in ((0, 2), (1, 0), (2, 1)):
        assert holds(report["scores"][winner][loser], TWO_AHEAD)
        assert holds(report["scores"][loser][winner], 1 - TWO_AHEAD)
    assert all(holds(one, 0.5) for one in (*report["overall"], *report["seats"]))
    assert findings(report) == {("lopsided", name) for name in report["decks"]}


def test_a_seats_edge_is_no_decks(showdown):
    report = play(showdown(ALIKE), 1000, {"head_start": 2})
    assert findings(report) == {("seat-advantage", "P1")}
    assert holds(report["seats"][0], TWO_AHEAD)
    assert all(holds(cell, 0.5) for row in report["scores"] for cell in row)
    first, second = report["scores"][0][1]["by_seat"]
    assert holds(first, TWO_AHEAD)
    assert holds(second, 1 - TWO_AHEAD)


def test_a_decks_edge_is_no_seats(showdown):
    report = play(showdown(ALIKE, "2 if me is two else 0"), decks=["one", "Two"])
    assert report["decks"] == ["one", "two"]
    assert findings(report) == {("deck-advantage", "two")}
    assert holds(report["scores"][1][0], TWO_AHEAD)
    assert all(holds(one, TWO_AHEAD) for one in report["scores"][1][0]["by_seat"])


def test_nothing_is_found_among_identical_decks(showdown):
    report = play(showdown(ALIKE), 200)
    assert not report["findings"]
    assert len(report["cards"]) == 9
    assert not any(one["verdict"] for one in report["cards"])


def test_it_names_the_card_that_carries_a_deck_and_the_dead_one(showdown):
    report = play(showdown(PLANTED), 2000)
    named = [(one["carried_by"], one["better_without"]) for one in report["overall"]]
    assert named == [([], []), (["giant"], ["dud"])]


def test_among_three_seats_a_pair_shares_out_its_own_wins(showdown):
    report = play(showdown(ALIKE, "9 if me is one else 0"), 300, seats=3)
    assert [cell["value"] for cell in report["scores"][0]] == pytest.approx([0.5, 1, 1])
    # These two never win, since the third seat has the other deck: that says nothing of them.
    assert (report["scores"][1][2]["low"], report["scores"][1][2]["high"]) == (0, 1)
    assert all(holds(one, 1 / 3) for one in report["seats"])


def test_stakes_are_scored_by_their_size(showdown):
    text = SHOWDOWN.replace("{highest: me.total}", "{stakes: me.total - me.next.total}")
    report = play(showdown(ALIKE, "2 if me is two else 0", text), decks="one,two")
    gain = (report["scores"][1][0]["value"] - 0.5) * 2 * report["stake"]
    assert gain == pytest.approx(2)


def test_decks_that_the_file_seats_still_change_places(showdown):
    report = play(showdown(f"{ALIKE}\nseat decks: [one, two]", "9 if me is three else 0"), 40)
    assert report["overall"][2]["value"] == 1


def test_a_rule_that_picks_another_deck_is_pointed_out(showdown):
    text = SHOWDOWN.replace("    deal deck_of", "    deck_of(p) = one\n    deal deck_of")
    assert findings(play(showdown(ALIKE, text=text), 8)) == {("deck-changed", "Showdown")}


def test_seating_for_one_batch_does_not_outlast_it(showdown):
    game = rulekit.load(showdown(ALIKE, "9 if me is three else 0"))
    before = rulekit.simulate(game, 60, "greedy", seed=1, jobs=1)["wins"]
    rulekit.matchups(game, 8, players="greedy", seed=1, jobs=1)
    assert rulekit.simulate(game, 60, "greedy", seed=1, jobs=1)["wins"] == before


def test_balance_judges_a_card_in_the_games_of_its_own_deck(showdown):
    path = showdown(f"{PLANTED}  third: {{ant: 8}}\n  fourth: {{bee: 8}}")
    options = {"players": "random", "seed": 1, "jobs": 1}
    drawn = rulekit.balance(rulekit.load(path), 1000, **options)
    seated = rulekit.balance(rulekit.load(path, decks="plain,mixed"), 1000, **options)
    for report in (drawn, seated):
        [dud] = [one for one in report["entries"] if one["name"] == "dud"]
        # It is among the three cards 3 times in 8, and then costs about 35 points.
        assert dud["weak"]
        assert -0.17 < dud["worth"]["value"] < -0.09


@pytest.mark.parametrize(("kinds", "weak"), [(9, set()), (13, {("weak", "dud")})])
def test_a_card_among_many_is_weak_at_a_smaller_loss(showdown, kinds, weak):
    # One card in 27 or 28 is among the three 1 time in 9, and so costs about 4 points.
    names = [f"plain{number}" for number in range(kinds)]
    text = SHOWDOWN.replace("    ant:\n", "".join(f"    {name}:\n" for name in names))
    deck = "".join(f"{name}: {27 // kinds}, " for name in names)
    path = showdown(f"decks: {{only: {{{deck}dud: 1}}}}", text=text)
    report = rulekit.balance(rulekit.load(path), 8000, players="random", seed=1, jobs=1)
    assert {one for one in findings(report) if one[0] == "weak"} == weak
    for finding in (one for one in report["findings"] if one["kind"] == "weak"):
        assert "worth of dud=-3%..5%" in finding["command"]


def test_a_card_stays_weak_under_weak_bots_only_if_better_ones_agree(showdown):
    knife = "knife: {effect: me may fumble then me.total -= 9}"
    text = SHOWDOWN.replace("giant: {power: 6}", knife) + "standing: me.total\n"
    text = text.replace("        remove top", "        top(me.deck).effect()\n        remove top")
    path = showdown("decks: {only: {ant: 2, bee: 2, cat: 2, knife: 1, dud: 1}}", text=text)
    report = rulekit.balance(rulekit.load(path), 3000, players="random", seed=1, jobs=1)
    kinds = {one["kind"] for one in report["findings"]}
    assert "weak-bots" in kinds
    assert {name for kind, name in findings(report) if kind == "weak"} == {"dud"}
    assert any("only: Being dealt Knife is weak" in one["message"] for one in report["questions"])


def test_balance_does_not_call_the_cards_of_an_absent_deck_unused(showdown):
    text = SHOWDOWN.replace("dud: {power: 0}", "dud: {when removed: me.total += 1}")
    game = rulekit.load(showdown(PLANTED, text=text), decks="plain")
    report = rulekit.balance(game, 40, players="random", seed=1, jobs=1)
    assert "unused" not in {one["kind"] for one in report["findings"]}


def test_the_command_gives_one_report_in_every_form(showdown, tmp_path):
    page = tmp_path / "page.html"
    words = ["matchups", str(showdown(PLANTED)), "--games=100", "--players=random", "--seed=2"]
    report = json.loads(CliRunner().invoke(cli, [*words, "--json", "--jobs=1"]).stdout)
    table = CliRunner().invoke(cli, [*words, "--csv", "--jobs=2"]).stdout
    shown = CliRunner().invoke(cli, [*words, "--html", str(page), "--jobs=1"]).stdout
    cell = report["scores"][0][1]
    row = next(one for one in csv.DictReader(io.StringIO(table)) if one["against"] == "mixed")
    assert [float(row[key]) for key in ("value", "low", "high")] == pytest.approx(
        [cell["value"], cell["low"], cell["high"]], abs=1e-5
    )
    text = "{} ({} to {})".format(*(round(100 * cell[key]) for key in ("value", "low", "high")))
    assert text in shown
    assert text in page.read_text()


@pytest.mark.parametrize(
    ("decks", "words", "said"),
    [
        ("decks: {one: {ant: 3}}", [], "does not have two decks"),
        (ALIKE, ["--decks", "one,tow"], "Did you mean `two`?"),
        (ALIKE, ["--decks", "one,one"], "needs two decks"),
        (ALIKE, ["--set", "players=1"], "no seat plays against another"),
    ],
)
def test_what_cannot_be_played_is_refused(showdown, decks, words, said):
    found = CliRunner().invoke(cli, ["matchups", str(showdown(decks)), *words])
    assert found.exit_code == 2
    assert said in found.output
