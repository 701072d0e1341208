"""Each kind of board, in characters."""

import io
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest
from prompt_toolkit.document import Document
from rich.console import Console
from rich.text import Text

import rulekit
from rulekit.present.marks import Marks
from rulekit.present.scene import scene
from rulekit.present.text.styles import Styles
from rulekit.present.text.table import show_table
from rulekit.terminal.play.commands import move_phrases
from rulekit.terminal.play.completion import Phrases
from rulekit.terminal.play.options import show_moves, show_offer
from rulekit.terminal.play.rules import show_rules
from tests.terminal.driving import uncoloured

TESTS = Path(__file__).parents[1]
FILES = {file.stem: file for file in sorted(TESTS.glob("*/boards/[!.]*.yaml"))}

HEXES = """
rulekit: 1
name: Hexes
players: [Ann, Bob]
board: {{{}}}
catalogs:
  bugs: [beetle, queen]
moves:
  play: {{choose: cell in board, do: put new beetle owned by me on cell}}
endings:
  Three: {{when: count(pieces) == 3}}
"""


def after(name, *moves, **params):
    state = rulekit.load(FILES.get(name, name), params, engine="interpreter").new_state(1)
    for move in moves:
        state.apply(move)
    return state


def styles_of(state, width=80, height=30, colors=None, encoding="utf-8"):
    file = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    return Styles(state.game, Console(file=file, width=width, height=height, color_system=colors))


def printed(styles):
    return uncoloured(styles.out.file.buffer.getvalue().decode())


def drawn(state, seat=0, **settings):
    styles = styles_of(state, **settings)
    show_table(styles, scene(state, seat, Marks().after(state.log(seat))))
    return printed(styles)


def starts_lines(text, picture):
    """Whether each line of the picture starts one of the text's, in order."""
    lines = iter(text.splitlines())
    return all(any(line.startswith(one) for line in lines) for one in picture.splitlines()[1:])


def test_morris_looks_like_morris():
    picture = """
      a     b     c     d     e     f     g
  7  (●)────────────────○─────────────────○
      │                 │                 │
  6   │     ○─────────*[●]──────────○     │
      │     │           │           │     │
  5   │     │     ○─────○─────○     │     │
      │     │     │           │     │     │
  4   ○─────○─────○           ○─────○─────○"""
    assert starts_lines(drawn(after("nine-mens-morris", "place a7", "place d6")), picture)


def test_hex_has_hexes_and_says_whose_edges_are_whose():
    picture = r"""
           / \ / \ / \
    3   W | : | : | ^ | W
         / \a/ \b/ \c/
  2   W | ~ *(●)| ^ | W
       / \a/ \b/ \c/
1   W | ~ | + | ^ | W
       \a/ \b/ \c/
      B   B   B   B"""
    assert starts_lines(drawn(after("hex", "play b2", size=3)), picture)


def test_a_map_has_its_names_arrows_stats_and_roads():
    text = drawn(after("realm", "build Esk-Ford", "fortify Glen"))
    for words in ("Old Town", "Isle", "(=)", "[♜]", "gold 3: Avon", "toll 2: Avon-Old Town"):
        assert words in text
    assert sum(map(text.count, "→↘↓↙←↖↑↗")) == 5


def test_a_links_words_are_written_on_it_and_places_go_by_their_titles():
    text = drawn(after("chase"), width=120, height=50)
    assert (text.count("taxi"), text.count("bus"), text.count("tube")) == (12, 5, 3)
    assert "King's Cross" in text and "_" not in text and "by taxi" not in text
    for width, words in ((20, "Soho-Bank: taxi, tube"), (12, "Soho (taxi, tube)")):
        assert words in " ".join(drawn(after("chase"), width=width).split())


def test_walls_stand_between_cells_and_each_is_one_stroke():
    picture = """
  3   ·     ·     ·  ┃  ·
                     ┃
  2   ·     ·     ·  ┃  ·
    ━━━━━━━━━━━ ━━━━━━━━━━━
  1  (S)    ·     ·     ·"""
    text = drawn(after("hedges", "plant a1 up", "plant c1 up", "plant c2 right"))
    assert starts_lines(text, picture) and "last move: c2-d2 c3-d3" in text
    assert "Bob's Hedge: c1-c2 d1-d2" in text


@pytest.mark.parametrize("outline", ["rhombus", "rectangle", "hexagon"])
def test_every_hex_can_be_named_however_little_room_there_is(outline, tmp_path):
    size = "side: 3" if outline == "hexagon" else "columns: 5, rows: 5"
    (file := tmp_path / "game.yaml").write_text(HEXES.format(f"hexes: {outline}, {size}"))
    state = after(file)
    first = "b" if outline == "hexagon" else "a"
    letters = "abcde"["abcde".index(first) :]
    lines = drawn(state, height=60).splitlines()
    foot = next(under for line, under in pairwise(lines) if line.split()[:1] == ["4"])
    assert "".join(re.findall(r"\\(\w)/", foot)) == letters
    for width in (80, 20):
        rows = [line.split() for line in drawn(state, width=width, height=10).splitlines()]
        assert [f"{first}4", *letters] in [row[: len(letters) + 1] for row in rows]


def test_a_stack_on_a_hex_keeps_its_brackets_and_the_key_names_no_kind_for_a_seat(tmp_path):
    (file := tmp_path / "game.yaml").write_text(
        HEXES.format("hexes: hexagon, side: 2, stacks: yes")
    )
    state = after(file, "play b2", "play b2")
    assert "*[B]2" in drawn(state, height=10)
    assert "*[B]|" in (tall := drawn(state, height=60)) and "/2\\" in tall
    assert "[ ] Bob" in tall


def test_a_map_with_no_room_is_listed():
    assert "Glen: Holt" in drawn(after("realm"), width=16).replace(" \n", " ")


def test_battleship_shows_ships_as_one_piece_and_only_what_was_shot_of_the_others():
    ships = [f"place a{n} {end}{n}" for n, end in enumerate("bccde", 1) for _ in range(2)]
    text = drawn(after("battleship", *ships, "fire c3", "fire e5", "fire j1"))
    assert " 5 ━━━━━━A1━━━✕━ " in text
    assert " 3 ░  ░ ✕?  ░ " in text and "░  ░ *✕" in text and "5 unseen on P2's sea" in text


def test_stacks_and_facing_are_told():
    assert "a3, from the bottom: (✿)[✿]" in drawn(
        after("hives", "build queue a3 b3 c3", "build queue a3 b3 c3")
    )
    assert "(■)↑" in drawn(after("trucks"))


def test_an_l_shaped_spell_is_drawn_in_the_aid_and_in_the_rules():
    state = after("ambush")
    assert [line[46:].strip() for line in drawn(state, width=100).rstrip().splitlines()[-3:]] == [
        "ambush",
        "▲",
        "▲ ■",
    ]
    show_rules(styles := styles_of(state), "ambush")
    assert [line.strip() for line in printed(styles).splitlines()[-3:]] == [
        "▲", "▲ ■", "(may be turned or mirrored)",
    ]  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_every_board_fits_the_screen_in_colour_and_in_ascii(name):
    state, dice = after(name), random.Random(1)
    while not state.is_over and len(state.history) < 3:
        state.apply(dice.choice(state.legal_moves()))
    for width, height, colors, encoding in (
        (50, 24, None, "ascii"),
        (80, 60, "truecolor", "utf-8"),
    ):
        styles = styles_of(state, width, height, colors, encoding)
        show_table(styles, scene(state, 0, Marks().after(state.log(0))))
        if moves := state.legal_moves():
            show_offer(styles, moves)
            show_moves(styles, moves[:40])
        assert max(Text(line).cell_len for line in printed(styles).splitlines()) <= width


def test_tab_completes_a_cell_without_its_board():
    phrases = Phrases(move_phrases(after("gardens").legal_moves()))
    words = [one.text for one in phrases.get_completions(Document("plant hedge a"), None)]
    assert words[:2] == ["Ann's ", "a1 "]
