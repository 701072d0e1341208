"""How the shipped games' pieces are written."""

import rulekit


def test_a_sketch_has_no_rank_though_cards_do():
    zones = rulekit.load("elements").new_state(1).view(None)["zones"]
    for name, has_rank in (("map", False), ("discards", True)):
        pieces = [piece for zone in zones if zone["name"] == name for piece in zone["pieces"]]
        assert {piece["label"] != piece["kind"] for piece in pieces} == {has_rank}
