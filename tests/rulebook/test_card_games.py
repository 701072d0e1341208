"""What is printed for a game with a spreadsheet, characters and choices of several things."""

import re
import shutil

import pytest

import rulekit
from rulekit.present.components.box import box
from rulekit.present.reference import reference
from rulekit.rulebook import rulebook_html
from tests.game.test_titles import FAIR


@pytest.fixture(scope="module")
def game():
    return rulekit.load(FAIR)


def cards(game):
    return {one["kind"]: one["card"] for one in box(game)["cards"]}


def test_rules_text_has_no_label_and_other_words_follow_it(game):
    lines = cards(game)["powder_keg_goblin"]["lines"]
    assert [(one["label"], one["text"]) for one in lines] == [
        ("", "It goes off."),
        ("", "rarity Rare"),
    ]


def test_a_character_is_printed_as_a_card(game):
    assert cards(game)["Haggler"]["lines"][0]["text"] == "Pays 1 less."
    page = rulebook_html(game)
    assert "<th>character cards</th>" in page and "<h2>Characters</h2>" in page
    assert page.count('data-piece="Banker"') == 1


def test_characters_take_a_face(tmp_path):
    shutil.copy(FAIR.with_suffix(".csv"), tmp_path)
    file = tmp_path / "fair.yaml"
    file.write_text(FAIR.read_text() + "faces: {decks: {size: mini, count: 2}}\n")
    printed = box(rulekit.load(file))["cards"]
    assert [one["card"]["size"] for one in printed if one["kind"] == "Banker"] == ["mini"] * 2


def test_moves_say_what_they_choose_and_from_where(game):
    moves = {one["name"]: one for one in reference(game)["moves"]}
    assert moves["buy"]["chooses"] == ["an item from the stall", "any number from your hand (paid)"]
    assert moves["ship"]["chooses"] == ["a card from your hand", "a dock"]
    assert moves["bury"]["chooses"] == ["2 from your hand (lost), in order"]
    assert moves["done"]["note"] == "Choose this to do nothing more."


def test_the_book_gives_a_type_once(game):
    entry = re.search(r"<h3>2nd Wind</h3>.*?</article>", rulebook_html(game), re.DOTALL)[0]
    assert entry.count("Charm") == 1 and "Common" in entry
