"""Hexes, maps and placements, played in a real browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

BOARDS = Path(__file__).parents[1] / "present/boards"
# Presses each arrow key on every place that they reach, and counts those.
_WALK = """() => {
  const reached = new Set([document.querySelector(".cell")]);
  for (const cell of reached) {
    for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
      cell.focus();
      cell.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      reached.add(document.activeElement);
    }
  }
  return reached.size;
}"""


def previewed(sitting):
    names = sitting(".preview").evaluate_all("all => all.map((one) => one.dataset.cell)")
    return sorted(name[-2:] for name in names)


def test_a_placement_is_previewed_turned_and_taken(serve, visit):
    server = serve(BOARDS / "gardens.yaml")
    sitting = visit(server)
    expect(sitting(".aid .shape")).to_have_count(3)
    sitting.cell("Ann's garden c3").click()
    expect(sitting("#toast")).to_have_text("Choose the bed first.")
    sitting.button("Roses").click()
    sitting.cell("Ann's garden c3").hover()
    turns = []
    for _ in range(8):
        sitting.page.keyboard.press("r")
        turns.append(tuple(previewed(sitting)))
    assert len(set(turns)) == 8 and all("c3" in cells and len(cells) == 4 for cells in turns)
    sitting.click_cells("Ann's garden c3")
    assert sorted(server.table.match.state.history[0].split()[-4:]) == list(turns[-1])
    expect(sitting(".overlay .body")).to_have_count(1)
    expect(sitting(".cell .stone")).to_have_count(1)


def test_on_a_phone_the_first_tap_shows_a_placement_and_the_second_takes_it(serve, visit):
    server = serve("battleship", "human,random")
    sitting = visit(server, width=360, height=700, has_touch=True, is_mobile=True)
    assert sitting.page.evaluate("document.documentElement.scrollWidth") == 360
    expect(sitting(".cell.screened")).to_have_count(100)
    sitting.cell("P1's sea e5").tap()
    assert len(previewed(sitting)) == 2 and server.table.match.state.history == ()
    with sitting.moving():
        sitting.cell("P1's sea e5").tap()
    assert "e5" in server.table.match.state.history[0]
    expect(sitting(".board h2", "1 piece unseen")).to_have_count(1)


def test_a_map_is_played_by_click_and_by_key(serve, visit):
    server = serve(BOARDS / "realm.yaml")
    sitting = visit(server)
    expect(sitting(".ground .way")).to_have_count(13)
    expect(sitting(".ground .head")).to_have_count(5)
    sitting.cell("Avon-Brill").click()
    with sitting.moving():
        sitting.button("Build Avon-Brill").click()
    expect(sitting(".ground .laid")).to_have_count(1)
    assert sitting.page.evaluate(_WALK) == 10 + 13


def test_arrow_keys_cross_hexes(serve, visit):
    server = serve("hex", overrides=["size=5"])
    sitting = visit(server)
    expect(sitting(".ground .edge")).to_have_count(38)
    sitting.cell("c3").focus()
    with sitting.moving():
        for key in ("ArrowUp", "ArrowDown", "ArrowRight", "Enter"):
            sitting.page.keyboard.press(key)
    assert server.table.match.state.history == ("play d3",)


# Pairs of names and of links' words that cover one another.
_OVERLAPS = """() => {
  const all = [...document.querySelectorAll(".cells :is(.label, .notes)")];
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return all.flatMap((one, at) => all.slice(0, at)
    .filter((other) => meet(one.getBoundingClientRect(), other.getBoundingClientRect()))
    .map((other) => [one.textContent, other.textContent]));
}"""


def test_no_words_on_a_map_cover_others(serve, visit):
    assert visit(serve(BOARDS / "chase.yaml", "human,random")).page.evaluate(_OVERLAPS) == []
    sitting = visit(serve("towpath"))
    assert sitting.page.evaluate(_OVERLAPS) == []
    expect(sitting.cell("Ashby").locator("small")).to_have_text(["makes timber", "wants pots"])
    assert sitting(".board.named").bounding_box()["width"] > 480


def test_a_wall_is_one_stroke_between_cells_and_is_marked_whole(serve, visit):
    server = serve(BOARDS / "hedges.yaml")
    server.play("plant a1 up")
    sitting = visit(server)
    [wall] = sitting(".overlay .laid").all()
    drawn = wall.evaluate("(one) => [one.getBBox().y, one.getBBox().width]")
    assert drawn == pytest.approx([2.5, 1.72])
    expect(sitting(".latest")).to_have_count(1)
    expect(sitting(".link.last")).to_have_count(2)
    expect(sitting(".link .stone, .way")).to_have_count(0)


def test_each_hex_bears_its_name(serve, visit):
    sitting = visit(serve("hex", overrides=["size=3"]))
    expect(sitting.cell("b3").locator(".cell-name")).to_have_text("b3")
    expect(sitting(".axis")).to_have_text(["1", "2", "3"])


def test_chess_is_castled_and_promoted_by_clicking(serve, visit):
    server = serve("chess")
    opening = "e2 e4,d7 d5,e4 d5,c7 c6,d5 c6,g8 f6,c6 b7,h7 h6,g1 f3,h6 h5,f1 e2,g7 g6"
    server.play(*(f"move {one}" for one in opening.split(",")))
    sitting = visit(server)
    expect(sitting("#tray p")).to_contain_text("Choose the piece.")
    for start, goal in (("e1", "g1"), ("g6", "g5")):
        sitting.cell(start).click()
        expect(sitting("#tray p")).to_contain_text("Choose the destination.")
        sitting.click_cells(goal)
    expect(sitting.cell("f1")).to_have_attribute("aria-label", re.compile("White's Rook"))
    sitting.cell("b7").click()
    sitting.cell("a8").click()
    expect(sitting("#tray p")).to_have_text("b7, a8. Choose the promotion.")
    expect(sitting("#tray .move")).to_have_count(0)
    with sitting.moving():
        sitting.button("Knight").click()
    expect(sitting.cell("a8")).to_have_attribute("aria-label", re.compile("White's Knight"))


def test_a_table_that_is_still_loading_says_so(serve, visit):
    sitting = visit(serve("tic-tac-toe"))
    expect(sitting("#loading")).to_have_count(0)
    held = []
    sitting.page.route("**/api/table*", lambda route: held.append(route))
    sitting.page.reload()
    expect(sitting("#loading")).to_have_text("Setting the table…")
    said = sitting("#log ol").evaluate("(log) => getComputedStyle(log, '::before').content")
    assert said == "none"
    sitting.page.route("**/api/table*", lambda route: route.abort())
    sitting.page.reload()
    expect(sitting("#loading")).to_contain_text("does not answer")
