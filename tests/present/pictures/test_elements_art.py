"""The sheet of Elements draws everything that the game can put on a map."""

from pathlib import Path
from xml.etree import ElementTree

from rulekit.present.pictures import read_art

SHEET = (Path(__file__).parents[3] / "games" / "elements.svg").read_text(encoding="utf-8")
OUTCOMES = """
    dust_cloud gusting_wind hot_air_balloon cloud moon tornado shooting_star rainbow asteroid
    fireball aurora rainstorm airplane meteor mountaintop mudslide windmill fallen_tree hollow_tree
    volcano steam_plume smoldering_ashes ocean geyser wishing_well bridge torch axe forest tall_tree
    crate sacrificial_pyre reeds vine_covered_statue cavern crystal_formations buried_treasure
    planted_seed forge underwater_grotto shipwreck chalice
"""
SUITS = "earth air space fire water metal wood"
BANDS = "upper_world middle_world underworld"


def test_every_outcome_suit_and_band_has_a_drawing_of_its_own():
    art = read_art([SHEET])
    assert {name: drawing.view_box for name, drawing in art.items()} == {
        **dict.fromkeys(OUTCOMES.split() + SUITS.split(), "0 0 100 100"),
        **dict.fromkeys(BANDS.split(), "0 0 1200 300"),
    }
    assert len({drawing.markup for drawing in art.values()}) == 42 + 7 + 3


def test_reading_the_sheet_loses_nothing():
    art = read_art([SHEET])
    for symbol in ElementTree.fromstring(SHEET):
        kept = ElementTree.fromstring(art[symbol.get("id")].markup)
        assert [node.attrib for node in kept.iter()][1:] == [n.attrib for n in symbol.iter()][1:]
