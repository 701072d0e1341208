"""The page itself, in headless Chromium."""

import json
import random
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.web.sitting import copy_of, edit, seeds_dealing_the_same_first_card, until

RACE = """
rulekit: 1
name: Race <img src=x onerror="window.ran = 1">
text: <script>window.ran = 1</script>
art: race.svg
players: [Ann, Bob]
track: {spaces: 4}
zones:
  pile: {ordered: true, seen by: nobody}
  hand: {each player: true, seen by: owner}
catalogs:
  things:
    runner:
      text: <b onmouseover="window.ran = 1">Runs</b>
setup: |
  for p in players: put new runner owned by p on track[1]
  repeat 2 times: put new runner in pile
moves:
  run:
    choose: piece in pieces where piece.space is not nothing, n in 1..2
    do: |
      put piece on ahead(piece.space, n)
      me must take card in pile asking "Which card?": put card in me.hand
"""
RACE_ART = """<svg xmlns="http://www.w3.org/2000/svg"><symbol id="runner" viewBox="0 0 9 9">
<script>window.ran = 1</script><circle r="4" cx="4" cy="4" onload="window.ran = 1"/></symbol></svg>
"""


@pytest.mark.parametrize(
    ("game", "players", "overrides"),
    [
        ("duel", "human,human", ["start_hp=2", "board_size=5", "territory_rows=1"]),
        ("runebags", "human,human", ["point_supply=2", "line_length=3"]),
        ("elements", "human,mcts", ["top_rank=4"]),
        ("elements-hands", "human,random", ["top_rank=2"]),
        ("kuhn-poker", "mcts:20,human", []),
    ],
)
def test_a_game_is_played_to_its_end_by_clicking(serve, visit, game, players, overrides):
    server = serve(game, players, overrides=overrides)
    sitting, dice = visit(server), random.Random(1)
    assert not all(sitting.click_something(dice) for _ in range(1000)), "the game never ended"
    state = server.table.match.state
    assert state.ending and server.table.match.is_over
    winners = [state.game.players[seat] for seat in state.winners]
    verdict = f"{winners[0]} wins" if winners else "The game is a draw"
    expect(sitting("#tray h2")).to_have_text(verdict)
    expect(sitting("#log li").last).to_contain_text(state.ending)


def test_clicks_show_targets_reasons_texts_and_sequences(serve, visit):
    server = serve("duel")
    sitting = visit(server)
    sitting.button("Fire").click()
    expect(sitting(".cell.next")).to_have_count(48)
    sitting.cell("a1").click()
    expect(sitting("#toast")).to_have_text("That is your opponent's territory.")
    sitting.click_cells("a5")
    expect(sitting(".cell.last")).to_have_attribute("data-cell", "a5")

    sitting.cell("b5").click()  # the cell first, and then what to write there
    with sitting.moving():
        sitting.button("Fire").click()
    sitting.button("Fire").click()
    with sitting.moving():
        sitting.cell("c5").dblclick()
    assert server.table.match.state.history == ("write fire a5", "write fire b5", "write fire c5")
    expect(sitting(".cell.marked")).to_have_count(3)
    expect(sitting(".line")).to_have_count(1)
    sitting.button("Burn").first.hover()
    expect(sitting("#tip")).to_contain_text("Your opponent loses 1 HP.")
    sitting.button("Burn").last.click()
    expect(sitting('[aria-label="South"] [data-stat="hp"] b')).to_have_text("9")


def test_editing_the_file_in_the_middle_of_a_game(serve, visit, tmp_path):
    file = copy_of("connect-four", tmp_path)
    server = serve(file)
    sitting = visit(server)
    sitting.click_cells("a3", "g1", "a1")

    edit(file, "rows: 6", "rows: 5")
    expect(sitting(".cell")).to_have_count(35)
    expect(sitting(".cell .stone")).to_have_count(3)

    edit(file, "column.top is", "colum.top is")
    expect(sitting("#diagnostics")).to_contain_text(re.compile(r"connect-four.yaml:\d+:\d+: error"))
    expect(sitting("#diagnostics")).to_contain_text("Did you mean column")
    expect(sitting(".cell .stone")).to_have_count(3)
    edit(file, "colum.top is", "column.top is")
    expect(sitting("#diagnostics")).to_be_hidden()

    edit(file, "rows: 5", "rows: 1")
    expect(sitting("#notices")).to_contain_text("stops at move 3, drop a: That column is full.")
    expect(sitting(".cell .stone")).to_have_count(2)
    edit(file, "rows: 1", "rows: 6")
    expect(sitting(".cell .stone")).to_have_count(3)
    expect(sitting("#notices")).to_be_empty()


def test_a_shared_screen_is_handed_over_with_no_hand_showing(serve, visit):
    server = serve("kuhn-poker")
    sitting = visit(server)
    faces = sitting('[aria-label$="s hand"] .card:not(.back)')
    for name in ("P1", "P2"):
        expect(sitting("#tray h2")).to_have_text(f"Hand the screen to {name}")
        expect(faces).to_have_count(0)
        sitting.button(f"I am {name}").click()
        expect(sitting(f"""[aria-label="{name}'s hand"] .card:not(.back)""")).to_have_count(1)
        expect(faces).to_have_count(1)
        sitting.button("Pass").click()
    expect(faces).to_have_count(2)


def test_two_tabs_follow_each_other_through_a_reload_and_a_dropped_connection(serve, visit):
    server = serve("tic-tac-toe")
    cross, nought = visit(server, "?seat=0"), visit(server, "?seat=1")
    expect(nought("#tray h2")).to_have_text("Waiting for Cross…")
    cross.click_cells("b2")
    expect(nought.cell("b2")).to_have_accessible_name(re.compile("Cross's Mark"))

    cross.page.route("**/api/table*", lambda route: route.abort())
    nought.click_cells("a1")
    expect(cross("#notices")).to_contain_text("not answering")
    cross.page.unroute("**/api/table*")
    expect(cross("#notices")).to_be_empty()
    cross.click_cells("c3")
    nought.page.reload()
    expect(nought(".cell .stone")).to_have_count(3)


def test_hint_undo_slider_save_new_game_and_load(serve, visit):
    server = serve("tic-tac-toe")
    server.play("play a1", "play b1", "play b2", "play c1")
    sitting, stones = visit(server), ".cell .stone"
    sitting.button("Hint").click()
    expect(sitting(".cell.hinted")).to_have_attribute("data-cell", "c3")
    sitting.click_cells("c3")
    expect(sitting(".cell.marked")).to_have_count(3)
    sitting.button("Undo").click()
    expect(sitting(stones)).to_have_count(4)

    sitting("#frame").fill("1")
    expect(sitting(stones)).to_have_count(1)
    sitting.button("Back to the game").click()
    expect(sitting(stones)).to_have_count(4)

    sitting.button("Save").click()
    with sitting.page.expect_download() as download:
        sitting("dialog a").click()
    assert len(json.loads(download.value.path().read_text())["moves"]) == 4
    sitting.button("Close").click()

    sitting.button("New game").click()
    sitting('select[aria-label="Cross"]').select_option("random")
    sitting.button("Start").click()
    expect(sitting(stones)).to_have_count(1)
    sitting.button("Load").click()
    sitting.button("tic-tac-toe.save.json").click()
    expect(sitting(stones)).to_have_count(4)


def test_the_keyboard_alone_plays_at_phone_width(serve, visit):
    server = serve("duel")
    sitting = visit(server, width=360, height=700)
    assert sitting.page.evaluate("document.documentElement.scrollWidth") == 360
    with sitting.moving():
        for key in ("n", "n", "Enter", "n", "ArrowDown", "ArrowRight", "Enter"):
            sitting.page.keyboard.press(key)
    assert server.table.match.state.history == ("write water b7",)
    expect(sitting.cell("b7")).to_be_focused()
    with sitting.moving():
        sitting.page.keyboard.press("u")
    assert server.table.match.state.history == ()


def test_cards_turn_by_themselves_and_a_map_can_be_downloaded(serve, visit):
    server = serve("elements")
    sitting = visit(server)
    sitting.page.get_by_label("By itself").check()
    until(lambda: server.table.match.now.passed >= 2)
    sitting.page.get_by_label("By itself").uncheck()
    expect(sitting(".passed .card")).to_have_count(2)
    with sitting.page.expect_download() as download:
        sitting.page.get_by_text("Download dusk-map.svg").click()
    assert "Dusk" in download.value.path().read_text("utf-8")


def test_a_parameter_is_compared_and_then_written(serve, visit, tmp_path):
    file = copy_of("pig", tmp_path)
    before = file.read_text("utf-8")
    sitting = visit(serve(file))
    sitting.page.get_by_role("tab", name="Parameters").click()
    sitting('[data-parameter="goal"]').fill("20")
    expect(sitting(".metric h3")).to_contain_text(["First seat wins", "Decisions"])
    own, tried = map(float, sitting(".metric:has-text('Decisions') b").all_inner_texts())
    assert tried < own / 2
    sitting.button("Write to the file").click()
    expect(sitting("#reference .lead")).to_contain_text("first to bank 20 wins")
    assert file.read_text("utf-8") == before.replace("value: 100", "value: 20")


def test_a_track_and_hidden_pieces_are_clicked_and_a_file_runs_no_script(serve, visit, tmp_path):
    (tmp_path / "race.yaml").write_text(RACE)
    (tmp_path / "race.svg").write_text(RACE_ART)
    server = serve("race.yaml")
    sitting = visit(server, "?seat=0")
    expect(sitting("h1")).to_have_text('Race <img src=x onerror="window.ran = 1">')
    sitting.button("Bob's Runner").hover()
    expect(sitting("#tip")).to_contain_text("<b onmouseover")
    sitting.button("Bob's Runner").click()
    sitting("#tray").get_by_text("2", exact=True).click()
    expect(sitting("#tray h2")).to_have_text("Which card?")
    with sitting.moving():
        sitting('[aria-label="pile"] .piece').last.click()
    assert server.table.match.state.history == ("run their runner on 1 2", "take pile 2")
    assert sitting.page.evaluate("window.ran") is None


def test_a_card_shows_the_stats_that_its_label_names(serve, visit):
    server = serve("hearts", "human,random,random,random")
    sitting, view = visit(server), server.table.match.state.view(0)
    hand = next(zone for zone in view["zones"] if (zone["name"], zone["owner"]) == ("hand", 0))
    glyphs = {entry.name: entry.glyph for entry in server.table.match.state.game.rules.entries}
    ranks = [glyphs[card["stats"]["rank"]] for card in hand["pieces"]]
    expect(sitting("#hand .card .index b")).to_have_text(ranks)


def test_the_page_receives_the_same_bytes_whatever_the_other_seat_holds(serve, visit):
    received = []
    for seed in seeds_dealing_the_same_first_card():
        server = serve("kuhn-poker", seed=seed)
        sitting = visit(server, "?seat=0")
        with sitting.page.expect_response(re.compile("/api/table")) as sent:
            sitting.page.reload()
        expect(sitting("#hand .card")).to_have_count(1)
        received.append((sent.value.body(), sitting("main").inner_html()))
    one, other = received
    assert one == other


SECRETIVE = Path(__file__).parents[1] / "game" / "secretive"


def test_what_was_shown_of_a_hidden_card_is_on_its_back(serve, visit):
    server = serve(SECRETIVE / "lanterns.yaml")
    server.play("colour red")
    backs = visit(server, "?seat=1")(".own .card.back .known")
    expect(backs).to_have_text([re.compile("^(not )?red$")] * 3)


def test_a_private_choice_is_not_put_down_to_anybody(serve, visit):
    server = serve(SECRETIVE / "night.yaml", "human,human,human,human")
    sitting = visit(server, f"?seat={(server.table.match.decider + 1) % 4}")
    expect(sitting("#tray h2")).to_have_text("Somebody is thinking…")
    expect(sitting(".mat .badge")).to_have_count(0)
