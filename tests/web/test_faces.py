"""Cards at the table: their corners as they are now, and pictures that give nothing away."""

from playwright.sync_api import expect

from tests.present.faces.pond import paint, pond

SECRET = """rulekit: 1
name: Secret
players: 2
zones: {hand: {each player: true, seen by: owner}, pile: {seen by: nobody}}
catalogs:
  beasts: {otter: {art: art/otter.png}}
  works: {dam: {art: art/dam.jpg}}
faces:
  beasts: {back: art/otter.png}
  works: {back: art/dam.jpg}
moves: {rest: {}}
setup: |
  put new otter in pile
  put new random([otter, dam]) in P2.hand
"""


def test_a_card_shows_its_picture_and_how_its_numbers_have_changed(serve, visit, tmp_path):
    server = serve(pond(tmp_path))
    server.play("play otter", "play flood")
    sitting = visit(server, "?seat=0")
    otter = sitting(".mats .card.pictured")
    expect(otter.locator(".figure")).to_have_text(["1", "3▲", "0▼"])
    expect(sitting(".mats .card.full:not(.pictured) .figure")).to_have_text(["4"])
    expect(otter.locator("img")).to_have_js_property("naturalWidth", 30)
    otter.hover()
    expect(sitting("#tip")).to_contain_text("attack 3 (printed 2)")
    paint(tmp_path / "art/otter.png", size=(40, 20))
    expect(otter.locator("img")).to_have_js_property("naturalWidth", 40)


def test_neither_picture_nor_back_tells_of_a_hidden_card(serve, tmp_path):
    file = pond(tmp_path)
    file.write_text(SECRET)
    servers = [serve(file, seed=seed) for seed in range(4)]
    assert len({server.raw(seat=1) for server in servers}) == 2
    assert len({server.raw(seat=0) for server in servers}) == 1
    assert servers[0].look(seat=0)["rules"]["backs"] == {"pile": "art/otter.png"}
    assert servers[0].request("/api/pictures/cards.csv")[0] == 404
