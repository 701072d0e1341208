"""Hexes, maps and placements, played in a real browser."""

from pathlib import Path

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
