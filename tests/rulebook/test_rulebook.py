"""The rulebook says what the rule file says, and its sheets hold the right pieces."""

import html
import re
from collections import Counter
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import pytest
from click.testing import CliRunner

import rulekit
from rulekit.cli import cli
from rulekit.rulebook import rulebook_html
from rulekit.source import shipped_games
from tests.web.conftest import browser  # noqa: F401

ODDMENTS = Path(__file__).with_name("oddments.yaml")
TAGS = "<script>alert(1)</script><img src=x onerror=alert(1)>{{ 7 * 7 }}"
SMALL = """
rulekit: 1
name: Small
players: 2
zones: {deck: {seen by: nobody}}
catalogs:
  cards: {sun: {}, moon: {}}
moves:
  rest: {}
setup: SETUP
"""


@cache
def book(file, *overrides):
    game = rulekit.load(file, overrides=overrides)
    return game.rules, rulebook_html(game)


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def pieces(page):
    return Counter(re.findall(r'data-piece="(\w+)"', page))


def run(*arguments):
    return CliRunner().invoke(cli, ["rulebook", *map(str, arguments)])


def small(tmp_path, setup):
    (tmp_path / "small.yaml").write_text(SMALL.replace("SETUP", f"|\n  {setup}"))
    return tmp_path / "small.yaml"


@pytest.mark.parametrize("name", [*shipped_games(), ODDMENTS], ids=lambda name: Path(name).stem)
def test_every_text_of_a_game_is_in_its_book(name):
    rules, page = book(name)
    texts = [
        rules.name,
        rules.text,
        *(one.text for one in (*rules.moves, *rules.endings, *rules.statuses.values())),
        *rules.keywords.values(),
        *rules.house_rules.values(),
        *(text for one in rules.entries for face in one.faces for text in face.texts.values()),
    ]
    said = words(page)
    assert [text for text in texts if " ".join(text.split()) not in said] == []
    assert set(re.findall(r'(?:href|src)="(.)', page)) <= {"#"}
    assert "url(" not in page


def test_runebags_has_its_runes_in_both_colours_and_at_both_levels():
    rules, page = book("runebags")
    expected = {"neutral": 20}
    for entry in rules.entries[1:]:
        fields = entry.faces[0].fields
        each = fields["in_bag"][1] + fields["in_shop"][1]
        expected[entry.name] = 2 * (each + each // 2 * (entry.top_level - 1))  # a pair makes one
    assert pieces(page) == expected
    said = words(page)
    assert said.count("White Gebo level 2") == said.count("Black Gebo level 2") == 1
    assert "“You have no adds left”" in said


def test_elements_has_a_card_of_each_rank_with_its_art_and_its_key():
    rules, page = book("elements", "top_rank=6")
    said = words(page)
    assert {pieces(page)[entry.name] for entry in rules.entries[:7]} == {6}
    assert re.findall(r"(\d+) Fire \1", said) == list("123456")
    assert page.count("<symbol") == len(rules.entries)
    assert "Earth \N{EN DASH} Mountaintop Cavern Crystal formations" in said
    assert "21 dealt at random" in said


@pytest.mark.parametrize(
    ("name", "count"), [("connect-four", 42), ("tic-tac-toe", 10), ("othello", 128), ("pig", 0)]
)
def test_pieces_made_in_play_fill_the_board(name, count):
    assert pieces(book(name)[1]).total() == count


def test_cards_are_named_by_their_label_and_lists_of_values_take_a_line():
    page = book("hearts")[1]
    assert page.count("<h4>Two of Clubs</h4>") == 1
    assert "52 cards to set up 13\N{MULTIPLICATION SIGN} Clubs (Two to Ace)," in words(page)
    assert "Ranks Two, Three, Four," in words(page)
    assert "<h2>Suits</h2>" in page and "<h2>Ranks</h2>" not in page


def test_stats_that_a_name_leaves_unclear_are_spelt_out(tmp_path):
    setup = "put new sun with heat = 3, size = 2 in deck\nstats: {piece: {heat: 0, size: 0}}"
    assert "Sun Su heat 3 size 2" in words(book(small(tmp_path, setup))[1])


def test_stats_that_change_in_play_are_no_part_of_a_cards_title(tmp_path):
    setup = (
        "put new sun in deck\nstats: {piece: {attack: 0, health: 0, ready: true}}\n"
        "turn: |\n  me takes rest\n  for c in deck:\n    c.attack += 1\n    c.health = 2\n"
        "    c is not ready"
    )
    page = book(small(tmp_path, setup))[1]
    assert re.findall("<h4>(.*)</h4>", page) == ["Sun"]


@pytest.mark.parametrize(
    ("name", "changes", "sentence"),
    [
        ("runebags", [], "Every point comes out of the supply, bonuses too."),
        ("runebags", [], "A neutral one goes back to its supply."),
        ("runebags", [], "is worth 1 more, however many you have."),
        ("runebags", [], "unless that is a Kenaz."),
        ("elements", [], "A pass is once through the stacks."),
        ("elements", [], "three equal bands"),
        ("elements", [], "Are equal suits one too? In this edition: yes."),
        ("elements", ["same_suit_stalemates=false"], "In this edition: no."),
        ("elements-hands", [], "The higher rank takes both"),
    ],
)
def test_the_words_say_what_the_rules_do(name, changes, sentence):
    assert sentence in words(book(name, *changes)[1])


def test_a_pdf_needs_no_runic_font(browser, monkeypatch):  # noqa: F811
    """With only the font that comes with rulekit, which has a diamond and no runes."""
    monkeypatch.setattr("rulekit.rulebook.glyphs._FONT_FOLDERS", ())
    page = browser.new_page()
    page.set_content(rulebook_html(rulekit.load("runebags")))
    signs = set(page.locator("svg text.sign").all_text_contents())
    assert "Ge" in signs and all(sign.isascii() for sign in signs)
    assert not re.search("[\u16a0-\u16ff]", page.locator("body").text_content())
    diamond = page.locator('[aria-label="Neutral"] use').first
    assert diamond.evaluate("one => one.getBBox().width") == pytest.approx(60, abs=1)
    assert page.pdf().startswith(b"%PDF")


def test_what_is_drawn_in_a_picture_is_not_cut_out():
    assert pieces(book("elements")[1]).total() == 70


def test_a_large_region_is_tinted_and_seldom_numbered():
    page = book("draughts")[1]
    assert "24 tokens for Black" in words(page) and 'class="region"' not in page
    assert book("duel")[1].count('class="region"') == 2 * 2 * 2  # regions, ends, boards


def test_dice_are_components():
    assert "1 die with 6 sides" in words(book("pig")[1])


def test_only_what_can_change_gets_a_piece_to_swap_in():
    found = pieces(book(ODDMENTS)[1])
    assert (found["pawn"], found["queen"], found["runner"]) == (6, 6, 3)
    assert (found["sun"], found["moon"]) == (4 * 2, 4 * 2 * 2)  # tapped or not, at each level


def test_set_changes_the_numbers_the_patterns_and_the_board():
    changes = "burn_damage=4", "spells.burn.sequence=[fire, air, earth, air]", "board_size=10"
    page = book("duel", *changes)[1]
    assert "Burn Your opponent loses 4 HP. sequence Fire Air Earth Air" in words(page)
    assert "North's territory" in words(page)
    assert len(set(re.findall(r'class="cell-name"[^>]*>(\w+)<', page))) == 100


def test_a_random_setup_gets_the_most_of_each(tmp_path):
    page = book(small(tmp_path, "put new random(cards) in deck"))[1]
    assert pieces(page) == {"sun": 1, "moon": 1}
    assert "the most of each in 20 deals" in words(page)


def test_a_huge_supply_is_cut_short_and_says_so(tmp_path):
    page = book(small(tmp_path, "repeat 2100 times: put new sun in deck"))[1]
    assert pieces(page) == {"sun": 2000}
    assert "only the first 2,000 pieces" in words(page)


def test_text_and_art_stay_inert(tmp_path):
    (tmp_path / "art.svg").write_text(
        '<svg><symbol id="sun" viewBox="0 0 9 9"><script>alert(1)</script>'
        '<circle r="4" onclick="alert(1)"/></symbol></svg>'
    )
    prose = '"' + TAGS.partition("{")[0] + '"'
    file = small(tmp_path, "put new sun in deck")
    text = file.read_text().replace("Small", f"'{TAGS}'\nart: art.svg\ntext: {prose}")
    file.write_text(text.replace("sun: {}", f"sun: {{glyph: '<\"', name: {prose}, text: {prose}}}"))
    page, tags = book(file)[1], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.feed(page)
    assert not {"script", "img", "onerror", "onclick"} & set(tags)
    assert "circle" in tags
    assert TAGS in words(page)


@pytest.mark.parametrize("seats", [4, "human,mcts,mcts,mcts"])
def test_the_command_writes_the_file(tmp_path, seats):
    result = run("pig", "--html", tmp_path / "pig.html", "--set", "goal=50", "--players", seats)
    assert result.exit_code == 0
    said = words((tmp_path / "pig.html").read_text(encoding="utf-8"))
    assert "The first to bank 50 wins" in said and "this copy is for 4" in said


def test_the_command_will_not_write_over_the_rules(tmp_path):
    file = small(tmp_path, "put new sun in deck")
    before = file.read_text()
    assert run(file, "--html", file).exit_code == 2
    assert file.read_text() == before


@pytest.mark.parametrize(
    ("setup", "place"),
    [("put new sun in deck\nart: art.svg", "art.svg:1:"), ("let n = roll(0)", "small.yaml:11:")],
)
def test_broken_art_or_setup_is_located_and_writes_nothing(tmp_path, setup, place):
    (tmp_path / "art.svg").write_text("<svg><symbol></svg>")
    result = run(small(tmp_path, setup), "--html", tmp_path / "book.html")
    assert (result.exit_code, place in result.stderr) == (1, True), result.stderr
    assert not (tmp_path / "book.html").exists()
