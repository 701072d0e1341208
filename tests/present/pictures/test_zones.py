"""Zones drawn as pictures."""

from xml.etree import ElementTree

import rulekit
from rulekit.present.pictures.zones import zone_pictures


def test_each_piece_is_drawn_in_its_own_band_of_its_owners_picture():
    game = rulekit.load("elements", engine="interpreter")
    view = game.new_state(1).view(None)
    pictures = zone_pictures(game.rules, game.source.art, view)
    assert list(pictures) == ["dawn-map.svg", "dusk-map.svg"]
    bands = {
        item.get("data-item"): band.get("data-band")
        for band in ElementTree.fromstring(pictures["dawn-map.svg"]).iterfind(".//*[@data-band]")
        for item in band.iterfind("*[@data-item]")
    }
    dawn = next(zone for zone in view["zones"] if zone["name"] == "map")
    assert set(bands) == {piece["kind"] for piece in dawn["pieces"]}
    assert (bands["torch"], bands["cavern"]) == ("middle_world", "underworld")
