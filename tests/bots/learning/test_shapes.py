"""The shapes that the learner looks at follow the board."""

from functools import cache
from pathlib import Path

import rulekit
from rulekit.bots.learning.shapes import shapes_of

BOARDS = Path(__file__).parents[2] / "present/boards"


@cache
def rules_of(name, *overrides):
    return rulekit.load(name, overrides=overrides, engine="interpreter").rules


def counted(*game):
    """For each shape: its cells, its placements and its mirror images."""
    shapes = shapes_of(rules_of(*game), 3)
    return [(one.size, len(one.placements), len(one.mirrors)) for one in shapes]


def test_a_plain_grid_has_its_lines_and_blocks():
    assert counted("connect-four") == [(4, 69, 1), (6, 5 * 5 + 6 * 4, 3)]


def test_hexes_have_diamonds_and_flowers_whose_mirror_images_keep_neighbours_together():
    rules = rules_of("hex", "size=7")
    assert counted("hex", "size=7")[2:] == [(4, 36 + 2 * 30, 3), (7, 25, 12)]
    for shape in shapes_of(rules, 3):
        touching = {
            frozenset(
                (a, b)
                for a, one in enumerate(order)
                for b, other in enumerate(order)
                if cells[one] in rules.board.neighbours(cells[other])
            )
            for _, cells in shape.placements
            for order in (range(shape.size), *shape.mirrors)
        }
        assert len(touching) == 1


def test_a_map_has_its_mills_and_its_forks():
    assert counted("nine-mens-morris") == [(3, 16, 1), (3, 12 * 1 + 8 * 3 + 4 * 6, 1)]


def test_links_that_hold_pieces_are_read_with_their_ends():
    assert counted(BOARDS / "realm.yaml")[:2] == [(3, 8, 1), (3, 5, 0)]


def test_the_rules_own_shapes_are_read_on_each_board():
    assert (3, 2 * 100, 2) in counted(BOARDS / "gardens.yaml")
