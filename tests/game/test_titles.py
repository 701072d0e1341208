"""Cards are typed and shown by the names in their spreadsheet."""

from pathlib import Path

import pytest

import rulekit
from rulekit.play.match import Match
from rulekit.play.saving import Saver
from rulekit.present.options import wanted
from rulekit.present.story import condense
from rulekit.present.text.console import console
from rulekit.present.text.styles import Styles
from rulekit.terminal.play.commands import Commands
from tests.terminal.driving import in_empty_folder, play, run  # noqa: F401

FAIR = Path(__file__).parent / "cards" / "fair.yaml"


@pytest.fixture(scope="module")
def game():
    return rulekit.load(FAIR, decks=["Banker"])


def told(state):
    return [line["text"] for line in condense(state.log(0))]


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        ("play Powder-Keg Goblin", "play powder_keg_goblin"),
        ("play 2nd wind", "play card_2nd_wind"),
        ("play Ka\u2019tha", "play katha"),
        ("ship Kraken, the Old One dock 2", "ship kraken_the_old_one dock 2"),
        ("bury Kraken, the Old One, 2nd Wind", "bury kraken_the_old_one, card_2nd_wind"),
        ("buy 2nd Wind, paid: Ka'tha, Play", "buy card_2nd_wind katha, play"),
    ],
)
def test_a_title_may_be_typed_and_the_save_keeps_the_name(game, typed, made):
    assert game.new_state(1).after(typed).history == (made,)


def test_a_move_that_is_typed_by_title_is_refused_with_its_reason(game):
    with pytest.raises(rulekit.IllegalMove, match="Too dear"):
        game.new_state(1).apply("play Kraken, the Old One")


def test_the_log_has_titles_and_sets_a_payment_apart(game):
    state = game.new_state(1).after("play play").after("buy card_2nd_wind katha")
    assert told(state)[-3:] == [
        "Ann: play Play",
        "Ann: buy 2nd Wind, paid: Ka'tha",
        "2nd Wind goes from the stall to Ann's hand.",
    ]
    moves = [event["move"] for event in state.log(0) if event["kind"] == "move"]
    assert moves == list(state.history)


def test_a_flag_is_told_once(game):
    assert told(game.new_state(1).after("play katha"))[-1] == "Ann's Ka'tha is tired."


@pytest.mark.parametrize(
    ("move", "picks", "where", "end"),
    [
        ("peek", "stack play, katha, 2nd Wind", "on top", -1),
        ("bury ...", "bury katha, 2nd Wind", "at the bottom", 0),
    ],
)
def test_a_choice_in_order_says_truly_where_the_last_goes(game, move, picks, where, end):
    state = game.new_state(1).after(move)
    assert wanted(state.selection(), game.wording.titles).endswith(f"The last goes {where}.")
    pile = next(one for one in state.after(picks).view(0)["zones"] if one["name"] == "pile")
    assert pile["pieces"][end]["kind"] == "card_2nd_wind"


def test_the_terminal_takes_titles_and_shows_them():
    lines = ["Powder-Keg Goblin", "bury Kraken, the Old One, 2nd Wind"]
    text = play(FAIR, *lines, players="human,random").output
    assert "Ann: play Powder-Keg Goblin" in text and "field:  Powder-Keg Goblin tired" in text
    assert "Ann: bury Kraken, the Old One, 2nd Wind" in text
    assert "2) 2nd Wind" in text and "card_2nd" not in text
    assert "play 2nd Wind" in run("simulate", FAIR, "--games", 5, "--jobs", 1).output


def test_enter_says_what_it_takes_of_several(game):
    match = Match(game, 1, ["human", "human"])
    for move in ("bury play, katha", "bury 2nd Wind, Kraken, the Old One", "buy play ..."):
        match.play(move)
    commands = Commands(Styles(game, console()), match, Saver(None), 0, is_guarded=False)
    assert commands.on_enter() == "Enter picks Powder-Keg Goblin."
