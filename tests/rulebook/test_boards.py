"""Each kind of board in the rulebook: its figure, its sheets and its pieces."""

import re
from pathlib import Path

import rulekit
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
    assert len(set(re.findall(r'class="cell-name"[^>]*>(\w+)<', page))) == 121
    assert page.count('data-piece="stone"') == 2 * 61


def test_morris_has_its_lines_and_no_men_for_them():
    page = book("nine-mens-morris")
    assert page.count('<polyline class="way"') == 2 * 32
    assert "24 places and 32 links" in page and page.count('data-piece="man"') == 24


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
