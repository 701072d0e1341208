"""The page under a real pointer: double clicks, held presses, two tabs and small screens."""

import random
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.project.surface import table
from tests.web.sitting import NIM, copy_of, edit, until

SEALED = """
rulekit: 1
name: Sealed
players: [Ann, Bob]
stats:
  player: {offer: 0}
flow: |
  together:
    me must bid n in 1..3: me.offer = n
  end "Sold"
endings:
  Sold: {highest: me.offer}
"""
BOTS = "human,random,random,random"


def middle(locator):
    locator.hover()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_in_view(locator):
    """Whether a pointer could reach the top left corner of each, with no scrolling."""
    return locator.count() and locator.evaluate_all(
        """all => all.every(one => {
          const {x, y, bottom} = one.getBoundingClientRect();
          const edge = one.closest("#dock") ? innerHeight : dock.getBoundingClientRect().top;
          return bottom <= edge && one.contains(document.elementFromPoint(x + 12, y + 16));
        })"""
    )


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_a_restart_under_save_loses_nothing(serve, visit):
    command = ["tic-tac-toe", "--players", "human,human", "--save", "my.json", "--port"]
    with table(*command, 0) as address:
        sitting = visit(SimpleNamespace(address=address))
        sitting.click_cells("b2", "a1")
    with table(*command, urlsplit(address).port):
        expect(sitting("#notices")).to_contain_text("which is now in my-2.json")
        sitting.button("Load").click()
        expect(sitting(".saves li", "my-2.json")).to_contain_text("2 moves · ")
        sitting.button("my-2.json").click()
        expect(sitting(".cell .stone")).to_have_count(2)


@pytest.mark.parametrize("gap", [60, 300])
def test_a_double_click_does_not_cross_the_hand_over(serve, visit, gap):
    server = serve("runebags")
    server.play("done")
    sitting = visit(server)
    sitting.button("I am Black").click()
    point, mouse = middle(sitting.button("Done")), sitting.page.mouse
    mouse.click(*point)
    sitting.page.wait_for_timeout(gap)
    mouse.down(click_count=2)
    mouse.up(click_count=2)
    expect(sitting.button("I am White")).to_be_enabled()
    expect(sitting("#hand .piece")).to_have_count(0)


def test_a_hint_does_not_stay_up_for_the_next_person(serve, visit):
    sitting = visit(serve("kuhn-poker"))
    sitting.button("I am P1").click()
    sitting.button("Hint").click()
    expect(sitting("#tray")).to_contain_text("Hint, from")
    sitting.button("Pass").click()
    expect(sitting.button("I am P2")).to_be_visible()
    assert "Hint" not in sitting("#tray").inner_text()
    assert not sitting("#toast").inner_text() and not sitting(".hinted").count()


@pytest.fixture
def singly(tmp_path):
    """Hearts, where each card that is passed is a move of its own."""
    file = copy_of("hearts", tmp_path)
    edit(file, "pass 3 cards in me.hand", "pass cards in me.hand")
    edit(file, "me must pass", "repeat 3 times:\n            me must pass")
    return file


def test_a_double_tap_passes_one_card(serve, visit, singly):
    server = serve(singly, BOTS)
    sitting = visit(server, width=390, height=750, has_touch=True)
    point = middle(sitting("#hand .piece").nth(5))
    for _ in range(2):
        sitting.page.touchscreen.tap(*point)
        sitting.page.wait_for_timeout(100)
    expect(sitting(".shield")).to_have_count(0)
    assert len(server.table.match.state.history) == 1


def test_a_double_click_passes_one_card_even_if_the_page_hears_its_second_half_late(
    serve, visit, singly
):
    server = serve(singly, BOTS)
    sitting = visit(server)
    x, y = middle(sitting("#hand .piece").nth(5))
    device, began = sitting.page.context.new_cdp_session(sitting.page), time.time()
    for count in (1, 2):
        click = {"x": x + 20, "y": y, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            when = {"type": kind, "timestamp": began + 0.2 * (count - 1)}
            device.send("Input.dispatchMouseEvent", click | when)
        expect(sitting("#hand .piece")).to_have_count(12)
        sitting.page.wait_for_timeout(700)
    assert len(server.table.match.state.history) == 1


def test_a_held_press_and_a_typed_value_last_while_games_come_in(serve, visit, tmp_path):
    file = copy_of("pig", tmp_path)
    edit(file, "params:\n", "params:\n  spare: 1\n  pace: {value: 2, range: 1..9, step: 2}\n")
    server = serve(file, overrides=["spare=2"])
    sitting = visit(server)
    sitting.page.get_by_role("tab", name="Parameters").click()
    expect(sitting(".parameter", "Pace").locator("output")).to_have_text("2")
    sitting('[data-parameter="spare"]').fill("77")
    server.send("try", {"values": {"goal": 200}})
    expect(sitting(".interval").first).to_contain_text("Table")
    expect(sitting('[data-parameter="spare"]')).to_have_value("77")

    sitting('[data-parameter="spare"]').press("Enter")
    until(lambda: "spare" in server.look()["tuning"]["values"])
    expect(sitting("[data-games]")).to_have_attribute("data-games", "0")
    mouse = sitting.page.mouse
    mouse.move(*middle(sitting.button("Reset")))
    mouse.down()
    expect(sitting("[data-games]")).not_to_have_attribute("data-games", "0")
    mouse.up()
    expect(sitting(".results")).to_contain_text("Move a control")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_tabs_bid_in_either_order(serve, visit, order):
    Path("sealed.yaml").write_text(SEALED)
    server = serve("sealed.yaml")
    tabs = [visit(server, f"?seat={seat}") for seat in (0, 1)]
    for seat in order:
        with tabs[seat].moving():
            tabs[seat].button(str(seat + 1)).click()
    for tab in tabs:
        expect(tab("#tray h2")).to_have_text("Bob wins")
    assert server.table.match.state.history == ("bid 1", "bid 2")

    tabs[0].button("Undo").click()
    expect(tabs[0]("dialog")).to_contain_text("Whatever Bob chose")
    tabs[0].button("Take it back").click()
    expect(tabs[1]("#notices")).to_contain_text("Ann took back a move, and your later choices")


@pytest.mark.parametrize(
    ("width", "height", "tricks"), [(1366, 650, 1), (1280, 800, 8), (390, 750, 6)]
)
def test_the_hand_and_the_trick_stay_in_view(serve, visit, width, height, tricks):
    server = serve("hearts", "human,human,human,human")
    while len(server.table.match.state.history) < 12 + 4 * tricks + 3:
        server.table.match.play(server.table.match.state.legal_moves()[0])
    sitting = visit(server, f"?seat={server.table.match.decider}", width, height)
    expect(sitting("#hand .piece")).to_have_count(13 - tricks)
    assert is_in_view(sitting("#hand .piece")) and is_in_view(sitting(".place .piece"))
    expect(sitting(".place .piece")).to_have_count(3)
    assert is_in_view(sitting(".place:has(.led)"))


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (390, 750)])
def test_full_mats_push_nothing_shared_out_of_view_and_titles_fit(serve, visit, width, height):
    server, dice = serve("saltmarket", "human,human,human,human"), random.Random(2)
    match = server.table.match
    while len(match.state.history) < 120:
        match.play(dice.choice(match.state.legal_moves()))
    sitting = visit(server, f"?seat={match.decider}", width, height)
    assert is_in_view(sitting(".common .stat"))
    titles = sitting(".card .title:visible")
    assert "Shipwright" in titles.all_inner_texts()
    assert titles.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")
    assert {text.split()[0] for text in sitting("#tray .caption").all_inner_texts() if text} == {
        "cost"
    }
    unseen = sitting(".pool").first
    expect(unseen.locator(".card:visible")).to_have_count(0)
    unseen.locator("summary").click()
    expect(unseen.locator(".card").first).to_be_visible()


def test_the_last_screen_has_what_the_rules_said_of_the_scores(serve, visit):
    server = serve("saltmarket", overrides=["last_round=15"])
    while not server.table.match.is_over:
        server.table.match.play(server.table.match.state.legal_moves()[-1])
    expect(visit(server, "?seat=0")("#tray")).to_contain_text("P1 scores 3. P2 scores 3.")


def test_the_offer_shows_on_a_small_laptop_before_and_after_a_buy(serve, visit):
    sitting = visit(serve("runebags"), "?seat=1", 1366, 650)
    offer = sitting('[aria-label="Black\'s offer"] .piece')
    assert is_in_view(offer)
    offer.first.click()
    sitting("#tray .move:not([aria-disabled])").click()
    expect(offer).to_have_count(4)
    assert is_in_view(offer)


def test_a_jump_takes_two_taps_and_arrows_walk_the_columns(serve, visit):
    server = serve("draughts")
    server.play("move c3 d4", "move f6 e5")
    sitting = visit(server)
    sitting.cell("d4").click()
    sitting.click_cells("f6")
    server = serve("connect-four")
    sitting = visit(server)
    with sitting.moving():
        for key in ("n", "ArrowRight", "ArrowRight", "Enter"):
            sitting.page.keyboard.press(key)
    assert server.table.match.state.history == ("drop c",)


def test_an_easy_opponent_is_trained_and_the_slider_shows_where_the_game_turned(serve, visit):
    Path("nim.yaml").write_text(NIM)
    server = serve("nim.yaml")
    sitting, dice = visit(server), random.Random(1)
    sitting.button("New game").click()
    sitting('select[aria-label="Bob"]').select_option("easy")
    sitting.button("Start").click()
    expect(sitting("#notices progress")).to_be_visible()
    while sitting.click_something(dice):
        pass
    expect(sitting(".chart .band")).to_have_count(2)
    server.send("new", {"players": ["human", "human"]})
    server.play("take 1", "take 2", "take 1", "take 3", "take 1", "take 3")
    sitting.page.get_by_label("Move 1, Ann: take 1.").click()
    expect(sitting("#tray")).to_contain_text("Ann's chances went from")


def test_a_long_log_is_sent_from_its_end_and_can_be_read_back(serve, visit):
    server = serve("pig")
    for _ in range(250):
        server.table.match.play("stop")
    sitting, moves = visit(server), '#log [data-kind="move"]'
    with sitting.moving():
        sitting.button("Stop").click()
    assert sitting(moves).count() <= 200
    sitting.button("Show earlier").click()
    expect(sitting(moves)).to_have_count(251)
