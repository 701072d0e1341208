"""What goes where on a card, and what the terminal and the table make of it."""

import io

import pytest
from rich.console import Console

import rulekit
from rulekit.present.scene import scene
from rulekit.present.text.styles import Styles
from rulekit.present.text.table import show_table, show_zones
from rulekit.validate.validation import validate
from tests.present.faces.pond import CARDS, cards_of, pond

INLINE = """rulekit: 1
name: Inline
players: 2
zones: {pile: }
moves: {rest: {}}
setup: put new imp in pile
"""


def corners(card):
    return {one["at"]: f"{one['label']} {one['value']}" for one in card["printed"]}


def inline(folder, text):
    (folder / "inline.yaml").write_text(INLINE + text, encoding="utf-8")
    return folder / "inline.yaml"


def test_a_usual_sheet_needs_no_faces(tmp_path):
    otter = cards_of(pond(tmp_path))["otter"]
    assert corners(otter) == {
        "top left": "cost 1",
        "bottom left": "attack 2",
        "bottom right": "health 1",
    }
    assert (otter["type_line"], otter["picture"]) == ("Beast - Swimmer", "art/otter.png")
    lines = [(one["style"], one["text"]) for one in otter["lines"]]
    assert lines == [("keywords", "Swift"), ("flavour", "Just here.")]


def test_a_0_is_printed_only_where_it_says_something(tmp_path):
    cards = cards_of(pond(tmp_path))
    assert list(corners(cards["dam"]).values()) == ["cost 0", "attack 0", "health 5"]
    assert corners(cards["flood"]) == {"top left": "cost 4"}
    assert corners(cards["drought"]) == {"top left": "cost 3"}


def test_a_line_break_starts_a_paragraph(tmp_path):
    cards = CARDS.replace("All get wet.", '"Rain\n\nAll get\nwet.\n2: Dry off."')
    lines = cards_of(pond(tmp_path, cards=cards))["flood"]["lines"]
    assert [one["text"] for one in lines] == ["Rain", "All get wet.", "2: Dry off."]


def test_a_file_places_its_fields(tmp_path):
    face = (
        "faces:\n  cards:\n    title: [type, name]\n    top right: [cost, stock]\n"
        "    type line: keywords\n    text: [attack, text]\n    picture: nothing\n    size: mini\n"
    )
    cards = cards_of(pond(tmp_path, face))
    dam = cards["dam"]
    assert [(one["at"], one["value"]) for one in dam["printed"]] == [
        ("top right", "0"),
        ("top right", "1"),
    ]
    assert (dam["title"], dam["picture"], dam["size"]) == ("Structure Dam", None, "mini")
    assert [(one["label"], one["text"]) for one in dam["lines"]] == [
        ("Attack", "0"),
        ("", "Holds 5 logs."),
    ]
    assert cards["otter"]["type_line"] == "Swift"


def test_printed_fields_of_a_rule_file_may_be_plain_words(tmp_path):
    text = (
        "params: {base: 2}\nfaces: {cards: {top left: [pay, power], text: lore}}\ncatalogs:\n"
        "  cards:\n    imp:\n      type: Fiend - Imp\n      pay: X\n      power: base * 2\n"
        "      lore: Small, and it bites.\n      level 2: {type: Fiend}\n"
    )
    imp = cards_of(inline(tmp_path, text))["imp"]
    assert [one["value"] for one in imp["printed"]] == ["X", "4"]
    assert (imp["type_line"], imp["lines"][0]["text"]) == ("Fiend - Imp", "Small, and it bites.")


def test_entries_and_fields_keep_names_that_faces_use(tmp_path):
    text = (
        "catalogs:\n  faces: {face: {png: 3}, picture: , type: }\n"
        "  cards: {imp: {face: face, type: face, picture: face.png}}\n"
        "invariants: {Own: imp.picture == 3 and imp.type != picture and imp.face == face}\n"
    )
    file = inline(tmp_path, text)
    rulekit.load(file).new_state(1, check=True)
    imp = cards_of(file)["imp"]
    assert (imp["type_line"], imp["picture"]) == ("Face", None)


@pytest.mark.parametrize(
    ("face", "words"),
    [
        ("crads: {top left: cost}", "Did you mean `cards`?"),
        ("cards: {top left: cots}", "Did you mean `cost`?"),
        ("cards: {top-left: cost}", "Did you mean `top left`?"),
        ("cards: {picture: cost}", "`1` names no PNG or JPEG file"),
        ("cards: {picture: drawing}", "gives a picture's file under `drawing`"),
        ("cards: {size: tarot}", "poker, bridge, mini, square"),
        ("cards: {count: -1}", "A count"),
        ("cards: {back: ../back.png}", "not a path inside the game's folder"),
    ],
)
def test_a_mistake_in_a_face_is_told(tmp_path, face, words):
    found = validate(pond(tmp_path, f"faces:\n  {face}\n"), quick=True).findings
    assert any(words in str(one.diagnostic) for one in found), found


def test_a_text_that_must_be_tiny_is_warned_of_in_its_cell(tmp_path):
    cards = CARDS.replace("All get wet.", "Everyone gets wet. " * 32)
    assert not validate(pond(tmp_path, cards=cards), quick=True).findings
    [one] = validate(pond(tmp_path, "faces: {cards: {size: mini}}", cards), quick=True).findings
    assert one.diagnostic.code == "long-text"
    assert (one.diagnostic.place.line, one.diagnostic.place.header) == (4, "Text")


def test_the_terminal_shows_values_as_they_are_now(tmp_path):
    game = rulekit.load(pond(tmp_path))
    state = game.new_state(1).after("play otter")
    out = Console(file=io.StringIO(), width=100, color_system=None)
    show_table(Styles(game, out), scene(state, 0))
    show_zones(Styles(game, out), scene(state, 0)["view"], "bank")
    shown = " ".join(out.file.getvalue().split())
    assert "hand: Otter [1] 2/1 Dam [0] 0/5 Flood [4] Drought [3] bank: Otter [1] 3↑/0↓" in shown
    assert "│ Beast - Swimmer │" in shown and "│ attack 3↑ health 0↓ │" in shown
