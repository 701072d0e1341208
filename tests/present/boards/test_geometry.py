"""Where cells, links and edges are drawn, on every kind of board."""

import json
import math
import subprocess
import sys
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulekit
from rulekit.check.board import Cell, Link
from rulekit.check.parts import named_map
from rulekit.present.boards.outlines import paths
from rulekit.present.boards.positions import gap_to, positions
from rulekit.present.geometry import boards
from rulekit.present.marks import Marks
from rulekit.present.options import options
from rulekit.present.reference import reference
from rulekit.present.scene import scene

HERE = Path(__file__).parent


@cache
def load(name, *overrides):
    file = HERE / f"{name}.yaml"
    return rulekit.load(file if file.exists() else name, overrides=overrides, engine="interpreter")


def after(name, *moves):
    state = load(name).new_state(1)
    for move in moves:
        state.apply(move)
    return state


def at(place):
    return place["x"], place["y"]


def map_of(spots, pairs):
    cells = {number: Cell(f"P{number}", at=spot) for number, spot in enumerate(spots, 1)}
    return named_map(cells, [Link(*pair) for pair in pairs])


def test_a_plain_grid_keeps_its_released_keys():
    plain = reference(load("tic-tac-toe"))["board"]
    assert (plain["column_names"], plain["row_names"]) == (["a", "b", "c"], ["3", "2", "1"])
    cell = '{"x": 1, "y": 2, "keys": ["cell:b1", "column:b"], "regions": []}'
    assert json.dumps(plain["cells"]["b1"]) == cell
    drawn = scene(after("tic-tac-toe"), 0)["view"]["board"]["cells"]["b1"]
    assert drawn.items() >= json.loads(cell).items()


@pytest.mark.parametrize("game", [("hex", "size=4"), ("hives",), ("othello",)])
def test_cells_touch_just_where_they_share_a_side(game):
    model = load(*game).rules.board
    [board] = boards(load(*game).rules)
    for one, other in combinations(model.cells, 2):
        gap = math.dist(*(at(board["cells"][model.cell_name(n)]) for n in (one, other)))
        is_diagonal = board["kind"] == "squares" and gap > 1.01
        assert gap > 0.99
        assert (gap < 1.01) == (other in model.neighbours(one) and not is_diagonal)


def test_each_side_of_hex_is_edged_in_its_owners_colour():
    game = load("hex", "size=4")
    [board], regions = boards(game.rules), reference(game)["regions"]
    assert len(board["edges"]) == len(board["rim"]) == 4 * 8 - 2
    for edge in board["edges"]:
        region, is_level = regions[edge["region"]], not 0 <= edge["beyond"][1] < 2.7
        assert region["color"] == game.rules.players[region["owner"]].color
        assert is_level or region["owner"] == 1
    assert [sum(edge["region"] == n for edge in board["edges"]) for n in range(4)] == [8, 8, 7, 7]


def test_a_deep_region_is_no_edge():
    assert boards(load("duel").rules)[0]["edges"] == []


def test_morris_has_its_lines_and_none_across_the_middle():
    [board] = boards(load("nine-mens-morris").rules)
    assert len(board["links"]) == 32 and not board["is_tiled"]
    for link in board["links"].values():
        (x, y), (far_x, far_y) = link["path"]
        assert x == far_x or y == far_y
        assert [list(at(board["cells"][end])) for end in link["ends"]] == link["path"]


def test_links_both_ways_between_two_places_lie_apart_and_have_arrows():
    links = boards(load("realm").rules)[0]["links"]
    there, back = links["Glen-Holt"], links["Holt-Glen"]
    assert math.dist(at(there), at(back)) > 0.7
    assert there["arrow"] and back["arrow"] and not links["Avon-Brill"]["arrow"]


def test_a_link_bends_round_a_place_in_its_way():
    part = map_of([(0, 0), (1, 0), (2, 0)], [(1, 3)])
    found = positions(part)
    [(path, _)] = paths(part.links, found)
    assert min(gap_to(found[2], *pair) for pair in pairwise(path)) > 0.7


@settings(max_examples=12, deadline=None)
@given(st.data())
def test_any_map_is_laid_out_with_room_for_each_place_and_keeps_given_positions(data):
    count = data.draw(st.integers(1, 9))
    pairs = data.draw(st.sets(st.sampled_from([*combinations(range(1, count + 1), 2)] or [()])))
    given_spots = [(0, 0), (3, 0), (0, 2)][: min(data.draw(st.integers(0, 3)), count)]
    found = positions(map_of((given_spots + [None] * count)[:count], sorted(filter(None, pairs))))
    assert all(abs(one - other) > 1.2 for one, other in combinations(found.values(), 2))
    if len(given_spots) == 3:
        assert (found[3] - found[1]) / (found[2] - found[1]) == pytest.approx(-2j / 3)
        assert (found[2] - found[1]).real > 0


def test_a_layout_is_the_same_in_every_process_and_only_it_needs_networkx():
    code = (
        "import json, sys, rulekit; from rulekit.present.geometry import boards\n"
        "boards(rulekit.load('nine-mens-morris', engine='interpreter').rules)\n"
        "assert 'networkx' not in sys.modules\n"
        "print(json.dumps(boards(rulekit.load(sys.argv[1], engine='interpreter').rules)))"
    )
    command = [sys.executable, "-c", code, HERE / "realm.yaml"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert json.loads(printed) == boards(load("realm").rules)


def test_a_growing_table_is_cropped_to_what_is_laid_and_the_cells_around_it():
    def shown(*moves):
        seen = scene(after("meadows", *moves), None)
        assert seen["boards"][0]["cells"].keys() == seen["view"]["board"]["cells"].keys()
        return "".join(axis["text"] + " " for axis in seen["boards"][0]["axes"])

    assert shown() == "l m n 12 13 14 "
    assert shown("lay wood n13", "lay wood n14") == "l m n o 12 13 14 15 "


def test_a_placement_is_one_thing_to_click_and_its_piece_is_drawn_once():
    state = after("gardens", "plant herbs a1 b1 a2")
    bed, spot = options(state)["legal"][0]["parts"]
    assert (bed["sort"], spot["sort"]) == ("entry", "placement")
    assert spot["cells"] == [f"Bob's garden {cell}" for cell in spot["text"].split()[2:]]
    seen = scene(state, 1, Marks().after(state.log(1)))
    cells = {name[-2:]: one for name, one in seen["view"]["board"]["cells"].items() if one["piece"]}
    assert {name: len(one["joins"]) for name, one in cells.items()} == {"a1": 2, "b1": 1, "a2": 1}
    assert [name for name, one in cells.items() if one["is_head"]] == ["a1"]
    assert len(seen["changed"]) == 3


def test_shapes_are_drawn_for_entries_and_under_their_own_heading():
    rules = reference(load("hives"))
    [comb] = rules["entries"]["comb"]["faces"][0]["drawings"]
    assert [(spot["half"], spot["row"]) for spot in comb["spots"]] == [(0, 0), (2, 0), (1, 1)]
    assert (comb["cell"], comb["note"]) == ("hex", "may be turned")
    assert rules["entries"]["comb"]["faces"][0]["fields"] == []
    [[swarm]] = (one["topics"] for one in rules["sections"] if one["name"] == "shapes")
    assert [spot["kind"] or spot["wants"] for spot in swarm["drawing"]["spots"]] == [
        "bee", "bee", "empty",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("keys", "words"), [("fences", "`walls`"), ("walls, adjacent: all", "A wall needs a side")]
)
def test_walls_that_cannot_be_drawn_are_refused(keys, words, tmp_path):
    text = (HERE / "hedges.yaml").read_text().replace("links: walls", f"links: {keys}")
    (tmp_path / "game.yaml").write_text(text)
    with pytest.raises(rulekit.RuleError, match=words):
        rulekit.load(tmp_path / "game.yaml")
