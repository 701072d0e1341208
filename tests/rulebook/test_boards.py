"""Each kind of board in the rulebook: its figure, its sheets and its pieces."""

import re
from pathlib import Path

import pytest

import rulekit
from rulekit.present.components.box import box
from rulekit.present.reference import reference
from rulekit.rulebook.book import rulebook_html

BOARDS = Path(__file__).parents[1] / "present/boards"


def book(name):
    file = BOARDS / f"{name}.yaml"
    return rulebook_html(rulekit.load(file if file.exists() else name, engine="interpreter"))


def sheets(page):
    return re.findall(r"<header><b>[^<]*</b> ([^<]*)", page)


def test_hex_is_printed_whole_on_two_sheets_with_a_stone_for_each_cell():
    page = book("hex")
    assert sheets(page)[:2] == ["The board, sheet 1 of 2", "The board, sheet 2 of 2"]
    assert len(set(re.findall(r'class="cell-name[^>]*>(\w+)<', page))) == 121
    assert page.count('data-piece="stone"') == 2 * 61


def test_morris_has_its_lines_and_no_men_for_them():
    page = book("nine-mens-morris")
    assert page.count('<polyline class="way"') == 2 * 32
    assert "24 places and 32 links" in page and page.count('data-piece="man"') == 18


def test_a_map_has_its_names_stats_and_texts():
    page = book("realm")
    for words in (">Old Town<", ">gold 3<", ">toll 2<", "The first town.", "leads one way"):
        assert words in page


def test_each_player_has_a_board_to_print_and_pieces_at_their_full_size():
    page = book("gardens")
    assert page.count('<svg class="board"') == 1 and "Each player&#39;s garden" in page
    assert sheets(page)[:2] == ["Ann&#39;s garden", "Bob&#39;s garden"]
    assert sheets(page)[2].startswith("Large pieces")


def test_a_growing_table_has_no_board_to_print():
    assert not any("board" in title for title in sheets(book("meadows")))


def test_a_shape_is_drawn_in_the_book_and_on_each_card():
    page = book("hives")
    assert page.count('<svg class="shape"') == 1 + 2 + 8


def for_play(name, *overrides):
    file = BOARDS / f"{name}.yaml"
    game = rulekit.load(file if file.exists() else name, overrides=overrides, engine="interpreter")
    contents = box(game)
    parts = [dict(group["parts"]).get("for play", "") for group in contents["groups"]]
    return [
        " ".join(part.replace("\N{MULTIPLICATION SIGN}", "").split()) for part in parts
    ], contents["notes"]


def test_a_stat_counts_out_each_players_pieces_for_a_board():
    assert for_play("hedges") == (["3 Hedge", "4 Hedge"], [])


def test_a_stat_counts_nothing_if_play_makes_the_piece_another_way_too():
    parts, notes = for_play("hedges", "moves.step.do=put new hedge owned by me on link(a1, a2)")
    assert parts == ["12 Hedge", "12 Hedge"] and "not a limit" in notes[-1]


def test_pieces_for_links_and_for_cells_are_counted_apart():
    assert for_play("towpath")[0][0].endswith("5 Pots, 6 Canal")


def test_the_rules_say_what_a_board_hides_and_from_whom():
    def note(name):
        file = BOARDS / f"{name}.yaml"
        rules = reference(rulekit.load(file if file.exists() else name, engine="interpreter"))
        return next(one for one in rules["sections"] if one["name"] == "places")["topics"][0][
            "note"
        ]

    assert note("chase") == (
        "A place holds a stack of any number of pieces. "
        "Where Fox's pieces stand is seen by Fox only, unless the rules show it."
    )
    assert "the pieces stand is seen by the board's owner only" in note("battleship")
    assert book("chase").count("pieces stand is seen by Fox only") == 1


def test_a_stat_that_is_printed_on_the_map_for_good_is_not_kept_track_of():
    def kept(name):
        section = book(name).partition("Keep track of")[2].partition("</section>")[0]
        return re.findall("<dt>(.*?)</dt>", section)

    assert kept("chase") == ["Round"]
    assert kept("towpath") == ["Year", "Coins"]
    assert all(words in book("towpath") for words in ("takes to dig a canal", ">fair 2<"))


def test_a_wall_on_two_links_is_printed_as_a_stick_two_cells_long():
    assert re.findall(r'class="stick" width="(\d+)', book("hedges")) == ["184"] * 7


@pytest.mark.parametrize("name", ["chase", "towpath"])
def test_a_map_that_nearly_fits_a_sheet_is_printed_on_one(name):
    assert sheets(book(name))[0] == "The board"
