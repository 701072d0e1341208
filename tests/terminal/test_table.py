"""The table as it is drawn, for any game, with colour and without."""

import io
import random

import pytest
from rich.console import Console
from rich.text import Text

import rulekit
from rulekit.present.colors import contrast
from rulekit.present.marks import Marks
from rulekit.present.scene import scene
from rulekit.present.text.console import console
from rulekit.present.text.layout import show, two_columns
from rulekit.present.text.styles import Styles
from rulekit.present.text.table import show_table
from rulekit.source import shipped_games
from rulekit.terminal.play.narration import tell
from rulekit.terminal.play.options import show_moves, show_offer
from rulekit.terminal.play.rules import show_rules
from tests.terminal.driving import EVERYTHING, uncoloured


def styles_of(game, width=80, colors=None):
    out = Console(file=io.StringIO(), width=width, height=50, color_system=colors, markup=False)
    return Styles(game, out)


def drawn(game, *moves, seat=0, **settings):
    state, styles = game.new_state(1), styles_of(game, **settings)
    for move in moves:
        state.apply(move)
    show_table(styles, scene(state, seat, Marks().after(state.log(seat))))
    return styles.out.file.getvalue()


@pytest.fixture(scope="module")
def everything():
    return rulekit.load(EVERYTHING, engine="interpreter")


def test_everything_on_the_table_is_told_without_colour(everything):
    text = drawn(everything, "build a4", "build d1")
    for words in (
        "  4  (塔)  ·    ·    ·",
        "  1   7    ·    ✕  *[塔]",
        "✕ frozen",
        "( ) P1   [ ] P2",
        "+  middle",
        "frozen: c1",
        "level 2: d1 a4",
        "2 [♟]P2's pawn",
        "▸P1  coins 3  dazed",
        "hand:  ruby",
        "hand:  1 hidden",
        "(10 in all)",
    ):
        assert words in text
    for unseen in ("opal", "backstage", "backroom"):
        assert unseen not in text


def test_the_largest_board_fits_80_columns_with_eight_owners_told_apart():
    game = rulekit.load(EVERYTHING, {"size": 26}, players=8, engine="interpreter")
    lines = drawn(game, *(f"build {column}26" for column in "stuvwxyz")).splitlines()
    assert max(Text(line).cell_len for line in lines) <= 80
    assert next(one for one in lines if one.startswith("26")).endswith("T1 T2 T3 T4 T5 T6 T7*T8")


@pytest.mark.parametrize("name", ["othello", "duel", "tic-tac-toe"])
def test_pieces_stand_out_from_a_ground_of_their_own(name):
    styles = styles_of(rulekit.load(name, engine="interpreter"), colors="truecolor")
    for color in [*styles.colors, *(entry["color"] for entry in styles.entries.values())]:
        _, ink, _, ground = styles.ink(color, styles.ground).split()
        assert contrast(ink, ground) >= 3


@pytest.mark.parametrize("name", shipped_games())
def test_every_shipped_game_fits_the_screen_and_numbers_all_its_moves(name):
    game, dice = rulekit.load(name, engine="interpreter"), random.Random(1)
    state = game.new_state(1)
    while not state.is_over and len(state.history) < 12:
        state.apply(dice.choice(state.legal_moves()))
    for width in (50, 80, 140):
        styles = styles_of(game, width, "256")
        show_table(styles, scene(state, 0, Marks().after(state.log(0))))
        show_rules(styles)
        if moves := state.legal_moves():
            show_offer(styles, moves)
            show_moves(styles, moves)
        text = uncoloured(styles.out.file.getvalue())
        assert max(Text(line).cell_len for line in text.splitlines()) <= width
        assert all(f"{number}) " in text for number in range(1, len(moves) + 1))


def test_an_open_zone_reads_in_the_order_that_it_was_filled():
    state = rulekit.load("hearts", engine="interpreter").new_state(1)
    while len(state.history) < 14:
        state.apply(state.legal_moves()[0])
    text = drawn(state.game, *state.history)
    (trick,) = (line for line in text.splitlines() if "trick:" in line)
    led, followed = (move.removeprefix("play ") for move in state.history[-2:])
    assert trick.index(led) < trick.index(followed) and "top first" not in trick


def test_a_secret_stack_reads_from_its_top(tmp_path):
    (tmp_path / "stack.yaml").write_text(
        "rulekit: 1\nname: Stack\nplayers: 2\nmoves: {rest: {}}\ncatalogs: {cards: [sun, moon]}\n"
        "zones: {stack: {each player: true, ordered: true, seen by: owner}}\n"
        "setup: |\n  for card in cards: put new card in P1.stack\n"
    )
    game = rulekit.load(tmp_path / "stack.yaml", engine="interpreter")
    assert "stack:  moon  sun  (top first)" in drawn(game)


def test_the_rules_give_the_order_of_play_first_and_the_reasons_for_refusing():
    styles = styles_of(rulekit.load("runebags", engine="interpreter"))
    show_rules(styles)
    text = styles.out.file.getvalue()
    assert text.index("The shop") < text.index("Moves") < text.index("- You have no adds left")


@pytest.mark.parametrize(("encoding", "arrow"), [("utf-8", "→"), ("ascii", "->")])
def test_a_change_has_an_arrow_that_the_console_can_show(encoding, arrow):
    state = rulekit.load("runebags", engine="interpreter").new_state(1)
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    tell(Styles(state.game, Console(file=file)), state.log(0))
    assert f"White's adds: 0 {arrow} 2." in file.buffer.getvalue().decode()


def test_no_text_reaches_the_terminal_as_an_escape_or_as_markup(capsys):
    out, table, words = console(), two_columns(), "[bold]x[/bold]\x1b]0;title\x07\x9b2J"
    table.add_row(words, Text(words))
    out.print(words)
    show(out, table)
    text = capsys.readouterr().out
    assert not {"\x1b", "\x07", "\x9b"} & set(text)
    assert text.count("[bold]x[/bold]") == 3
