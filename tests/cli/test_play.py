"""`rulekit play`, with piped moves and at a terminal."""

import random
import signal
import subprocess
from pathlib import Path

import pytest

import rulekit
from tests.terminal.driving import (
    COMMAND,
    EVERYTHING,
    WIPE,
    answer,
    in_empty_folder,  # noqa: F401
    play,
    rest_of,
    run,
    saved_moves,
    terminal,
    uncoloured,
)

WIN = ["play a1", "play a2", "play b1", "play b2", "play c1"]
SWEEP = """
rulekit: 1
name: Sweep
players: 2
board: {columns: 2, rows: 1}
catalogs:
  gems: {ruby: {}}
moves:
  fill:
    do: |
      for cell in board: put new ruby on cell
      show board
      remove pieces
endings:
  Never: {when: false}
"""


def test_duel_is_played_to_a_win_and_each_effect_is_told():
    moves = ["write fire a8", "write air a1", "write fire b8", "write air h1", "write fire c8"]
    text = play("duel", *moves, "cast burn", more=["--set", "start_hp=3", "--set", "burn_damage=3"])
    assert "South's hp: 3 → 0." in text.stdout
    assert "North wins. Defeated" in text.stdout
    assert "\x1b" not in text.output
    assert not list(Path().iterdir())


def test_runebags_is_played_to_its_end_from_a_script():
    state, dice = rulekit.load("runebags", {"point_supply": 1}).new_state(1), random.Random(1)
    while not state.is_over:
        state.apply(dice.choice(state.legal_moves()))
    result = play("runebags", *state.history, more=["--set", "point_supply=1", "--save", "g.json"])
    assert f"The game ends: {state.ending}." in result.stdout
    assert saved_moves("g.json") == list(state.history)


def test_elements_draws_its_maps_and_never_overwrites_one():
    Path("dusk-map.svg").write_text("mine")
    text = play("elements").stdout
    assert "Drew dawn-map-2.svg\nDrew dusk-map-2.svg" in text
    assert Path("dusk-map.svg").read_text() == "mine"
    assert Path("dawn-map-2.svg").read_text().count("data-item") == text.count("on Dawn's map")
    play("elements", more=["--out", "new/maps"])
    assert Path("new/maps/dawn-map.svg").read_text() == Path("dawn-map-2.svg").read_text()


def test_a_person_meets_mcts_by_default_and_the_seed_is_told():
    result = run("play", "tic-tac-toe", typed="play b2\nhint\n")
    assert "Cross: human   Nought: mcts" in result.stdout
    assert "Hint: play " in result.stdout
    assert result.stderr.startswith("Seed: ")
    assert len(saved_moves("tic-tac-toe.save.json")) == 2


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("play b2", "The cell is taken"),
        ("b2", "The cell is taken"),
        ("play z9", "`play z9` is not a move now."),
        ("9", "The moves go from 1 to 8."),
        ("0", "The moves go from 1 to 8."),
        ("udno", "Did you mean `undo`?"),
        ("/", "is not a move now."),
        ("rules mrak", "Did you mean `mark`?"),
        ("look hand", "There is no zone `hand`."),
        ("moves z", "No move now has `z`."),
        ("save no/such/folder", "cannot be written"),
    ],
)
def test_a_mistake_gets_its_reason_and_the_question_again(line, reply):
    text = play("tic-tac-toe", "play b2", line, "1").stdout
    assert reply in text
    assert saved_moves("tic-tac-toe.save.json") == ["play b2", "play a1"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_is_read_as_editors_save_it(encoding):
    script = "# Début\r\n\r\nPLAY  a1 # a corner\r\n" + "\r\n".join(WIN[1:])
    command = [*COMMAND, "play", "tic-tac-toe", "--players", "human,human"]
    done = subprocess.run(command, input=script.encode(encoding), capture_output=True, check=True)
    assert b"Cross wins." in done.stdout
    assert b"not a move" not in done.stdout


def test_a_games_own_verb_wins_over_a_command():
    text = play(EVERYTHING, "help", "save", "/save kept.json").stdout
    assert "/save [FILE]" in text
    assert saved_moves("kept.json") == ["save"]


def test_undo_goes_back_past_the_bot_and_restores_the_dice():
    text = play("pig", "undo", "roll", "undo", "roll", "undo", players="human,random").stdout
    assert "You have no move to undo." in text
    first, second = (part.split("\n")[2] for part in text.split("P1> roll")[1:])
    assert "d6 rolls" in first
    assert first == second
    assert saved_moves("pig.save.json") == []


def test_undo_keeps_to_ones_own_seat_where_there_are_secrets():
    text = play(EVERYTHING, "save", "undo", "save", "save", "undo").stdout
    assert "You have no move to undo." in text
    assert "ruby" not in text.split("P2> undo")[-1]
    assert saved_moves("everything.save.json") == ["save"]


def test_the_test_command_writes_a_test_that_passes():
    text = play(EVERYTHING, "save", "test A rich start", players="human,random").stdout
    test = text[text.index("  A rich start:") : text.index("\nThe game is saved")]
    Path("tested.yaml").write_text(f"{Path(EVERYTHING).read_text('utf-8')}tests:\n{test}", "utf-8")
    assert "moves: [save, " in test
    run("validate", "tested.yaml", "--quick")


def test_a_test_of_secret_moves_goes_into_a_file():
    assert "moves:" not in play(EVERYTHING, "save", "test").stdout
    assert "moves: [save]" in Path("everything.test.txt").read_text()


def test_facts_about_hidden_cards_are_listed_with_them():
    file = Path(__file__).parents[1] / "game/secretive/lanterns.yaml"
    assert "hidden (not red)" in play(file, "colour red").stdout


def test_a_game_resumes_with_its_own_rules_and_players():
    source = Path(EVERYTHING).read_text("utf-8")
    Path("mine.yaml").write_text(source, "utf-8")
    assert "--resume everything.save.json" in play("mine.yaml", "build a1", "quit", "save").stdout
    Path("mine.yaml").write_text("broken")
    text = run("play", "--resume", "everything.save.json", typed="resign\n").stdout
    assert "P1 wins." in text
    assert saved_moves("everything.save.json") == ["build a1", "resign"]


def test_a_save_never_replaces_another_file():
    for name in ("tic-tac-toe.save.json", "notes.txt"):
        Path(name).write_text("mine")
    assert (
        "is not a saved game" in play("tic-tac-toe", more=["--save", "notes.txt"], status=2).stderr
    )
    assert "is not a saved game" in play("tic-tac-toe", "b2", "save notes.txt").stdout
    assert saved_moves("tic-tac-toe-2.save.json") == ["play b2"]
    assert Path("tic-tac-toe.save.json").read_text() == Path("notes.txt").read_text() == "mine"


def test_an_error_in_the_rules_loses_nothing():
    result = play(EVERYTHING, "build a1", "crash", status=1)
    assert "everything.yaml:54:18: error[run-time]: This divides by 0." in result.stderr
    assert "rulekit replay everything.save.json --trace" in result.stdout
    assert "P1 wins." in run("play", "--resume", "everything.save.json", typed="resign").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "Name a rule file"),
        (["duel", "--players", "humna,mcts"], "A person is `human`."),
        (["duel", "--players", "human"], "Duel is for 2 players, not 1."),
        (["duel", "--port", "8000"], "--port goes with --web."),
        (["--resume", "gone.json"], "There is no such saved game."),
        (["--resume", "gone.json", "--seed", "1"], "leave out --set, --decks and --seed"),
    ],
)
def test_an_unusable_command_says_why(arguments, words):
    assert words in run("play", *arguments, status=2).stderr


def test_a_console_without_the_glyphs_gets_letters():
    result = run(
        "play", "tic-tac-toe", "--players", "human,human", typed="b2\na1", charset="cp1252"
    )
    assert "(M) Cross   [M] Nought" in result.stdout
    assert result.stdout.isascii()


def test_tab_completes_and_ctrl_c_saves():
    with terminal("play", "duel", "--players", "human,human") as child:
        table = answer(child, "North>", "wr\tfi\tc7\r")
        child.expect_exact("write fire c7\x1b[0m\r\n")
        answer(child, "South>", "\x03")
        assert "duel.save.json" in rest_of(child)
    assert "\x1b[38;5;" in table
    assert saved_moves("duel.save.json") == ["write fire c7"]


def test_a_hand_over_wipes_the_screen_and_waits():
    with terminal("play", EVERYTHING, "--players", "human,human", NO_COLOR="1") as child:
        assert "ruby" not in answer(child, "only P1 is looking.", "\r")
        assert "ruby" in answer(child, "P1>", "build a1\r")
        between = answer(child, "only P2 is looking.", "\r")
        second = answer(child, "P2>", "\x1b[A\r")  # the last line typed was not theirs
        answer(child, "P2>", "")
        child.kill(signal.SIGHUP)
        last = rest_of(child)
    assert WIPE in between
    assert WIPE in last
    assert "opal" not in between
    assert "opal" in second
    assert "ruby" not in second
    assert "build a1" not in last
    assert "38;5;" not in second
    assert saved_moves("everything.save.json") == ["build a1"]


def test_a_person_turns_each_card_without_learning_the_result_early():
    with terminal("play", "elements", "--seed", 1) as child:
        before = uncoloured(answer(child, "run to the end)", "\r"))
        child.expect_exact("goes from")
        turn = uncoloured(answer(child, "run to the end)", "\r"))
        child.expect_exact("goes from")
        answer(child, "run to the end)", "quit\r")
        left = rest_of(child)
    assert before.count("stack:  35 hidden") == turn.count("stack:  34 hidden") == 2
    assert "Torch is drawn on Dawn's map." in turn
    assert "wins." not in before + turn + left
    with terminal("play", "--resume", "elements.save.json") as child:
        assert "stack:  33 hidden" in uncoloured(answer(child, "run to the end)", "end\r"))
        assert " wins. Majority" in uncoloured(rest_of(child))


def test_a_marked_line_is_shown_before_it_is_swept_away():
    Path("sweep.yaml").write_text(SWEEP)
    with terminal("play", "sweep.yaml", "--players", "random,human", NO_COLOR="1") as child:
        assert "* R  * R" in answer(child, "Go on (Enter", "\r")
        assert "* R" not in answer(child, "P2>", "\x04")
        rest_of(child)


def test_a_broken_sheet_is_located_before_the_game_begins():
    Path("v.yaml").write_text("rulekit: 1\nextends: elements\nart: v.svg\n")
    Path("v.svg").write_text("<svg>\n<g></svg>\n")
    result = play("v.yaml", status=1)
    assert "v.svg:2:6: error[bad-art]" in result.stderr
    assert not result.stdout
