"""Sheets of cards: their numbers, their millimetres, their backs, and what changed."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulekit
from rulekit.cli import cli
from rulekit.present.components.box import box
from rulekit.present.pictures.loading import load_with_art
from rulekit.rulebook import Printing, cards_html, rulebook_html
from tests.present.faces.pond import CARDS, paint, pond
from tests.web.conftest import browser  # noqa: F401

SHOP = """rulekit: 1
name: Shop
players: 2
zones: {bag: {each player: true}}
stats: {game: {gems: 9, turns: 0}, player: {keys: 7}}
catalogs: {cards: {gem: {cost: 9}, key: {cost: 9}, pebble: {cost: 0}, guide: {cost: 9}}}
moves:
  buy:
    choose: card in [gem, key, pebble] where card.cost < turns - 30 or card is pebble
    do: |
      if card is gem: gems -= 1
      if card is key: me.keys -= 1
      put new card owned by me in me.bag
      turns += 1
endings: {Dusk: {when: turns == 13, winners: me}}
"""
BOXES = """selector => [...document.querySelectorAll(selector)].map((one) => {
  const [box, page] = [one, one.closest("section")].map((part) => part.getBoundingClientRect());
  const sides = [box.left - page.left, page.right - box.right, box.top - page.top];
  return [...sides, box.width, box.height].map((pixels) => (pixels * 25.4) / 96);
})"""
SPILLING = """[
  ...document.querySelectorAll(".card :is(h4, .type-line, .says p, .badge b)"),
].filter((one) => {
  const words = document.createRange();
  words.selectNodeContents(one);
  const frame = one.closest("header, footer, .says, .type-line").getBoundingClientRect();
  const box = words.getBoundingClientRect();
  return Math.max(frame.top - box.top, box.bottom - frame.bottom, box.width - frame.width) > 1;
}).map((one) => one.textContent)"""


def counts(file):
    return Counter(one["kind"] for one in box(rulekit.load(file))["cards"])


def sheets(file, **printing):
    game = load_with_art(str(file), (), None)
    return cards_html(game, box(game)["cards"], Printing(**printing))


def run(*arguments):
    return CliRunner().invoke(cli, ["cards", *map(str, arguments)])


def printed(path):
    return Counter(re.findall(r'data-piece="(\w+)"', path.read_text(encoding="utf-8")))


def test_saltmarket_has_every_beacon_and_barnacle():
    found = counts("saltmarket")
    assert (found["beacon"], found["barnacle"]) == (8, 8)


def test_a_stat_counts_out_a_stock_and_trial_games_the_rest(tmp_path):
    (file := tmp_path / "shop.yaml").write_text(SHOP)
    assert counts(file) == {"gem": 9, "key": 14, "pebble": 13}
    assert {one["owner"] for one in box(rulekit.load(file))["cards"]} == {None}
    file.write_text(SHOP + "faces: {cards: {count: cost / 3}}")
    assert counts(file) == {"gem": 3, "key": 3, "pebble": 13, "guide": 3}


def test_each_deck_is_printed_whole_so_that_any_two_can_meet(tmp_path):
    decks = (
        "decks:\n  wet: {otter: 3, flood: 1}\n  dry: {otter: 1, drought: 2}\n"
        "  all: {cards: stock}\n"
        "setup: |\n  for p in players:\n    deal deck_of(p) into p.hand\n"
        "    if p is dry: put new dam owned by p in p.bank\n"
    )
    file = pond(tmp_path)
    file.write_text(re.sub(r"setup: .*\n(  .*\n)*", lambda _: decks, file.read_text()))

    def by_deck(**seating):
        found = box(rulekit.load(file, **seating))["cards"]
        assert "stock" not in str([one["card"] for one in found])
        return Counter(f"{one['deck']} {one['kind']}" for one in found)

    assert by_deck() == {
        "wet otter": 3, "wet flood": 1, "dry otter": 1, "dry drought": 2,
        "all otter": 2, "all dam": 1, "all flood": 1, "all drought": 1, "None dam": 2,
    }  # fmt: skip
    assert by_deck(decks="wet") == {"wet otter": 6, "wet flood": 2}


def test_a_card_that_changes_hands_is_printed_once(tmp_path):
    file = pond(tmp_path)
    file.write_text(file.read_text().replace("put card in me.bank", "card.owner = opponent"))
    assert counts(file) == {"otter": 4, "dam": 2, "flood": 2, "drought": 2}


def test_a_token_with_a_face_is_a_card_too(tmp_path):
    (file := tmp_path / "a.yaml").write_text("rulekit: 1\nextends: runebags\nfaces: {runes: {}}")
    contents = box(rulekit.load(file))
    assert contents["cards"] == contents["tokens"] != []


def test_stats_that_play_fills_in_are_not_printed_as_0(tmp_path):
    cards = CARDS.replace("Attack,Health", "Atk,Life").replace("{health}", "many")
    for label in ("", 'label: "{kind} {attack}/{health}"'):
        found = box(rulekit.load(pond(tmp_path, label, cards)))["cards"]
        assert {one["card"]["title"] for one in found} == {"Otter", "Dam", "Flood", "Drought"}
        assert "attack" not in str(
            [one["card"][key] for one in found for key in ("lines", "printed")]
        )


def test_a_keyword_is_explained_where_there_is_room(tmp_path):
    assert sheets(pond(tmp_path)).count("Acts on the turn") == 4
    crowded = CARDS.replace("Just here.", "It was here a moment ago. " * 6)
    assert "Acts on the turn" not in sheets(pond(tmp_path, cards=crowded))


def test_a_book_holds_each_picture_once(tmp_path):
    page = rulebook_html(load_with_art(str(pond(tmp_path)), (), None))
    assert Counter(re.findall(r'(?:href|src)="([^#].{9})', page)) == {"data:image": 2}


@pytest.mark.parametrize(
    ("size", "paper", "across", "down", "each"),
    [
        ("poker", "letter", 63, 88, 9),
        ("bridge", "a4", 57, 88, 9),
        ("mini", None, 44, 63, 16),
        ("square", "a4", 63, 63, 12),
    ],
)
def test_each_back_lies_behind_its_front(browser, tmp_path, size, paper, across, down, each):  # noqa: F811
    page = browser.new_page()
    page.set_content(sheets(pond(tmp_path), size=size, paper=paper, backs=True))
    fronts, backs = (page.evaluate(BOXES, side) for side in (".card", ".back"))
    assert len(fronts) == 10
    for (left, right, top, *sides), back in zip(fronts, backs, strict=True):
        assert back == pytest.approx([right, left, top, across, down], abs=0.05)
        assert sides == pytest.approx([across, down], abs=0.05) and min(left, right, top) > 7
    pages = re.findall(rb"/MediaBox \[0 0 (\d+)", page.pdf(prefer_css_page_size=True))
    assert pages == [b"594" if paper == "a4" else b"612"] * 2 * -(-10 // each)


def test_words_of_any_length_stay_in_their_place(browser, tmp_path):  # noqa: F811
    words = "Whenever a WOODWORM moves you may draw 2 cards and summon an unaccommodating ox. " * 20
    rows = (
        f"c{n},{words[n : n + 3 + n]}!,{n**3},{n},1,{words[: 2 * n]},swift,{words[: 25 * n]},"
        f"{words[: n % 7 * 9]},{'art/otter.png' * (n % 2)},1\n"
        for n in range(0, 40, 3)
    )
    file = pond(
        tmp_path, cards=CARDS.split("\n")[0].replace(",", ",Name,", 1) + "\n" + "".join(rows)
    )
    page = browser.new_page()
    for size in ("poker", "bridge", "mini", "square"):
        page.set_content(sheets(file, size=size))
        assert page.locator(".card").count() == 28 and page.evaluate(SPILLING) == []


@pytest.fixture
def committed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pond(tmp_path)
    for command in ("init -q", "add .", "-c user.name=A -c user.email=a@b commit -q -m First"):
        subprocess.run(["git", *command.split()], check=True)
    return lambda: run("pond.yaml", "--html", "new.html", "--since", "HEAD")


def test_since_prints_what_looks_different_and_further_copies(committed, tmp_path):
    assert "No card needs printing" in committed().output and not Path("new.html").exists()
    pond(tmp_path, cards=CARDS.replace("Flood,4", "Flood,5").replace("otter.png,2", "otter.png,3"))
    assert "Take out: 2 Flood.\nPut in: 2 Otter, 2 Flood." in committed().output
    assert printed(Path("new.html")) == {"otter": 2, "flood": 2}
    pond(tmp_path)
    paint(tmp_path / "art/dam.jpg", "green")
    assert committed().exit_code == 0 and printed(Path("new.html")) == {"dam": 2}


def test_since_says_when_git_lacks_a_picture_or_a_revision(committed):
    for command in ("rm -q --cached art/dam.jpg", "-c user.name=A -c user.email=a@b commit -qm B"):
        subprocess.run(["git", *command.split()], check=True)
    assert "not in HEAD, so count as new: art/dam.jpg" in committed().output
    result = run("pond.yaml", "--html", "new.html", "--since", "never")
    assert result.exit_code == 2 and "--since" in result.stderr and "`never`" in result.stderr


def test_the_command_refuses_a_game_without_cards_and_the_games_own_files(tmp_path):
    assert "has no cards" in run("tic-tac-toe", "--html", tmp_path / "a.html").stderr
    assert "game's own files" in run(pond(tmp_path), "--html", tmp_path / "art/otter.png").stderr
